/* spelling.h: the ops and costs of a comparison, as the values of a row. */
#ifndef FERMATA_PIPELINE_COMPARE_SPELLING_H
#define FERMATA_PIPELINE_COMPARE_SPELLING_H

#include "pipeline/compare/comparison.h"

/* Each array of values has a place for each side. */
typedef struct SpeltOps {
    Value ids[SIDE_COUNT];
    Value cycles[SIDE_COUNT]; /* of retirement */
    Value labels[SIDE_COUNT];
    Value links[SIDE_COUNT];
} SpeltOps;

/* Unknown for NO_ROW. The text is in `arena`. */
Status spell_ops(const Comparison *comparison, const uint64_t rows[SIDE_COUNT], Arena *arena,
                 SpeltOps *ops);

/* `before`, `after`, `change` and `relative`. */
#define CHANGE_COLUMNS                                                                             \
    {"before", "Before", VALUE_AMOUNT, "cycles"}, {"after", "After", VALUE_AMOUNT, "cycles"},      \
        {"change", "Change", VALUE_CHANGE, "cycles"},                                              \
    {                                                                                              \
        "relative", "Relative", VALUE_SHARE, NULL                                                  \
    }

enum {
    CHANGE_COLUMN_COUNT = 4
};

void spell_change(const double cycles[SIDE_COUNT], Value values[CHANGE_COLUMN_COUNT]);
void spell_amounts(const Comparison *comparison, const uint64_t amounts[SIDE_COUNT],
                   Value values[CHANGE_COLUMN_COUNT]);

#endif
