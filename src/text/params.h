/* params.h: the named parameters of a request, read with their types checked.
 *
 * A getter returns its fallback when the parameter is absent, null or wrong. The first wrong one
 * is worded and remembered, so a handler reads them all and then asks params_status once.
 * Integers may be numbers or strings, since ids and times are strings in our JSON. */
#ifndef FERMATA_TEXT_PARAMS_H
#define FERMATA_TEXT_PARAMS_H

#include "text/json.h"

typedef struct Params {
    const Json *object; /* may be NULL */
    Error *error;       /* for the handler's own failures too */
    bool failed;
} Params;

/* From `first` up to, and without, `end`. */
typedef struct Range {
    int64_t first;
    int64_t end;
} Range;

/* A list of names that ends with NULL. */
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Whether the private parameter `ui` is true. The page sends a view's whole state with each
 * request, so none of its parameters is refused for its name. */
bool params_are_from_page(const Params *params);

/* The parameters that a request takes. Any list may be NULL. */
typedef struct Accepted {
    const char *subject;       /* what takes them, such as "the table ops of a pipeline" */
    const char *const *own;    /* the subject's */
    const char *const *method; /* those of its method, whatever the subject */
    const char *const *common; /* which a refusal does not list */
} Accepted;

/* Refuses the first parameter of another name: "NAME does not apply to SUBJECT; it takes A, B", or
 * "...; did you mean A?". */
Status params_check_names(Params *params, Accepted accepted);

/* Marks a parameter as wrong if it is given, where only the trace or other parameters rule it out.
 */
void params_exclude(Params *params, const char *name, const char *subject);

bool params_has(const Params *params, const char *name);
bool params_bool(Params *params, const char *name, bool fallback);
uint64_t params_u64(Params *params, const char *name, uint64_t fallback);
int64_t params_i64(Params *params, const char *name, int64_t fallback);
/* Text is hex, with or without 0x; a JSON number is itself. */
uint64_t params_address(Params *params, const char *name, uint64_t fallback);
Str params_text(Params *params, const char *name, Str fallback);

/* Its first element. NULL when it is empty or absent. */
const Json *params_array(Params *params, const char *name);

/* Must lie in [low, high]. */
double params_real(Params *params, const char *name, double fallback, double low, double high);

/* Text "A:B" with A < B; a side left out keeps the fallback's. */
Range params_range(Params *params, const char *name, Range fallback);

/* The index of the parameter's text in `choices`, which ends with NULL; 0 when absent. */
size_t params_choice(Params *params, const char *name, const char *const *choices);

/* Marks a parameter as wrong: "NAME must be WANTED". */
void params_refuse(Params *params, const char *name, const char *wanted);

static inline Status params_status(const Params *params)
{
    return params->failed ? STATUS_BAD_REQUEST : STATUS_OK;
}

#endif
