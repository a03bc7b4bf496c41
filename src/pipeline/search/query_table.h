/* query_table.h: a query's results, spelt out. */
#ifndef FERMATA_PIPELINE_SEARCH_QUERY_TABLE_H
#define FERMATA_PIPELINE_SEARCH_QUERY_TABLE_H

#include "pipeline/search/query.h"

/* The start of a query's Search. */
typedef struct QueryMatches {
    Matches matches;
    Query query;
} QueryMatches;

/* For Search.present. */
Table *query_present(Search *search, Table *rows, bool is_brief);

#endif
