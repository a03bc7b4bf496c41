/* search.h: the ranges and marks whose name, or whose arguments, match a pattern; by time. */
#ifndef FERMATA_TIMELINE_SEARCH_H
#define FERMATA_TIMELINE_SEARCH_H

#include "timeline/sieve.h"

Status timeline_start_search(void *model, Params *params, Search **search);

/* What matches, in any span. NULL until that is known. */
const Sieve *search_matches(const Search *search);

#endif
