/* ranking.h: the searchers "top" and "diff", for a kind that can rank its trace at once.
 *
 *     static Status start_top(void *model, Params *params, Search **search)
 *     {
 *         return ranking_start_top(host_of(model), rank, model, params, search);
 *     }
 *
 * The engine then keeps, sorts and pages the rows as it does those of any search. */
#ifndef FERMATA_TRACE_RANKING_H
#define FERMATA_TRACE_RANKING_H

#include "trace/search.h"

/* Makes a table, largest first, that has at least `name`, `cost` with a unit, and `share`; and
 * `anchor` if its rows are places. It may refer to the model. Titles and units are constants. */
typedef Status Ranker(void *model, Params *params, Table **rows);

/* For Searcher.start. The rows get a `number`, from 1, in front. */
Status ranking_start_top(Host *host, Ranker *rank, void *model, Params *params, Search **search);

/* For Searcher.compare: ranks both, and joins them as store/ranking_join.h says. */
Status ranking_start_diff(Host *host, Ranker *rank, void *before, void *after, Params *params,
                          Search **search);

#endif
