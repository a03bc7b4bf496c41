/* searchers.h: the functions that kind.c gathers into the pipeline's Searchers. */
#ifndef FERMATA_PIPELINE_SEARCH_SEARCHERS_H
#define FERMATA_PIPELINE_SEARCH_SEARCHERS_H

#include "trace/search.h"

/* text_search.c */
Status pipeline_start_search(void *model, Params *params, Search **started);

/* query_search.c */
Status pipeline_start_query(void *model, Params *params, Search **started);
Status pipeline_take_query_apart(void *model, Params *params, Buffer *out);

/* suggestions.c */
Status pipeline_start_suggesting(void *model, Params *params, Search **started);

/* explain/top.c, compare/diff.c */
Status pipeline_start_top(void *model, Params *params, Search **search);
Status pipeline_start_diff(void *before, void *after, Params *params, Search **search);

#endif
