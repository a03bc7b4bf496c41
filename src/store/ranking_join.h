/* ranking_join.h: what changed between two rankings, name by name. */
#ifndef FERMATA_STORE_RANKING_JOIN_H
#define FERMATA_STORE_RANKING_JOIN_H

#include "store/table.h"

/* Both need the columns `name` and `cost`, and may have `anchor`. Rows of one name add up, and a
 * name that one side lacks costs 0 there.
 *
 * The result stands alone, in memory. It has `name`, `before`, `after`, `change`, `relative`,
 * `before_anchor` and `after_anchor`, in the unit of `cost`; and `accuracy` if a side has it. The
 * largest change, up or down, comes first, and ties stay in the order they were met. */
Status ranking_join(Host *host, Table *before, Table *after, Table **joined);

#endif
