/* matches.h: what a search or a query has found, as a few numbers each, in row order.
 *
 * The matches themselves spill. What stays in memory is the reach of each block of them, so that
 * drawing reads only the blocks that are in sight and large enough to tell apart. */
#ifndef FERMATA_PIPELINE_SEARCH_MATCHES_H
#define FERMATA_PIPELINE_SEARCH_MATCHES_H

#include "pipeline/search/match_blocks.h"
#include "pipeline/search/scan.h"
#include "store/stored_table.h"
#include "trace/search.h"

/* Which rows the drawing of an interval covers. */
typedef enum Span {
    SPAN_BOTH,
    SPAN_SOURCE,
    SPAN_TARGET,
    SPAN_ALL,
} Span;

typedef struct DrawOptions {
    Str label;
    Span span;
    uint64_t row_pad;
    bool is_of_phases; /* and not of intervals or ops: each then covers its lane's slab */
} DrawOptions;

typedef struct FiledBlock {
    Reach reach;
    uint64_t first; /* the index of its first match */
    size_t count;
} FiledBlock;

/* The start of every search that finds rows. */
typedef struct Matches {
    Search search;
    Pipeline *pipeline;
    Table found;
    ARRAY_OF(FiledBlock) blocks;
    StoredTable *packed; /* a block's matches in the place of each row */
    StoredTable *lengths;
    DrawOptions drawing;
    Scan scan;
} Matches;

/* `matches` must be zeroed. It must be freed also after a failure. */
Status matches_init(Matches *matches, Pipeline *pipeline, bool are_measured);
void matches_free(Matches *matches);

/* Starts the scan, for a RowScanner that appends a Match for each. Its context is `matches`. */
void matches_scan(Matches *matches, RowScanner *scanner);

/* Adds what match_blocks_pack wrote. */
Status matches_file(Matches *matches, Str packed);

/* A Search's step, for one that is done when its scan is. */
Status matches_step(Search *search);

/* A row of search.found. Numbers count from 1. */
Match match_from_row(const Value *row, uint64_t *number);

/* The shown rows that the drawings of some matches cover. */
Range matches_drawn_rows(const Matches *matches, const Reach *reach, bool hides_flushed);

/* A Search's gather_drawn. */
Status matches_gather_drawn(const Search *search, Params *params, Drawn *drawn);

/* A table whose rows are made from those of search.found, or of a sorted copy. */
typedef struct MatchTable MatchTable;
typedef Status MatchSpeller(MatchTable *table, uint64_t number, const Match *match);

struct MatchTable {
    Table table;
    Matches *matches;
    Table *rows;
    MatchSpeller *speller; /* gives a row to `visitor` */
    RowVisitor *visitor;
    void *context;
    Scratch scratch;
    Buffer cells[4]; /* for the speller, and empty when it is called */
};

/* NULL when memory runs out. */
Table *match_table_create(Matches *matches, Table *rows, const Column *columns, size_t column_count,
                          MatchSpeller *speller);

/* Gives the speller's row to the visitor, unless making it has failed. */
Status match_table_emit(MatchTable *table, const Value *row);

#endif
