/* exclusions.h: the cycles of a query's excluded boundaries, in row order.
 *
 * The cycles spill. The lowest and highest of each run of them stay, in a zoom index. Time grows
 * with the rows, so few runs straddle any interval, and asking costs O(log n). */
#ifndef FERMATA_PIPELINE_SEARCH_EXCLUSIONS_H
#define FERMATA_PIPELINE_SEARCH_EXCLUSIONS_H

#include "store/records.h"
#include "store/spread.h"
#include "store/zoom_index.h"

typedef struct Exclusions {
    Records cycles;
    ZoomIndex runs;
    Interval newest_run;
} Exclusions;

void exclusions_init(Exclusions *exclusions, Cache *cache);
void exclusions_free(Exclusions *exclusions);
Status exclusions_add(Exclusions *exclusions, int64_t cycle);

/* Whether any, from number `first` up to `end`, lies strictly inside `between`. */
Status exclusions_any(Exclusions *exclusions, uint64_t first, uint64_t end, Interval between,
                      bool *found);

#endif
