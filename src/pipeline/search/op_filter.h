/* op_filter.h: the conditions, other than its text, that a search puts on an op. */
#ifndef FERMATA_PIPELINE_SEARCH_OP_FILTER_H
#define FERMATA_PIPELINE_SEARCH_OP_FILTER_H

#include "pipeline/pipeline.h"
#include "text/pattern.h"

/* The numbers that an op has. */
typedef enum OpNumber {
    NUMBER_OP,
    NUMBER_GLOBAL,
    NUMBER_THREAD,
    NUMBER_RID,
    OP_NUMBER_COUNT
} OpNumber;

extern const char *const op_number_names[OP_NUMBER_COUNT];

/* Unknown where the op has none, which fails every test. */
Value op_number(const Pipeline *pipeline, const Op *op, OpNumber which);

/* A bit for each OpStatus that "all", "retired" and so on stand for; 0 for any other word. */
unsigned statuses_named(Str name);

/* "A", or "A:B" without B. Every number, where the parameter is absent. */
NumberRange number_range_from_params(Params *params, const char *name);

typedef struct OpFilter {
    bool has_range[OP_NUMBER_COUNT];
    NumberRange ranges[OP_NUMBER_COUNT];
    unsigned statuses;
    Range cycles;
    int64_t horizon;
    bool *wanted_stages; /* or NULL for any */
} OpFilter;

/* Reads `op`, `global`, `thread`, `rid`, `status`, `stage` and `cycles`. The caller frees
 * wanted_stages, also after a failure. */
Status op_filter_from_params(OpFilter *filter, const Pipeline *pipeline, Params *params);
bool op_filter_passes(const OpFilter *filter, const Pipeline *pipeline, const Op *op);

/* A flag for each stage, cleared where its name, or its lane's, does not match. `*stages` is
 * allocated, with every flag set, if it is NULL. */
Status stages_narrow(const Pipeline *pipeline, const Pattern *pattern, bool by_lane, bool **stages);

#endif
