#include "trace/ranking.h"

#include "base/memory.h"
#include "store/ranking_join.h"

#include <assert.h>

typedef struct Ranking {
    Search search;
    Table numbered;
    Column columns[TABLE_COLUMN_LIMIT];
    Host *host;
    Table *rows;
} Ranking;

typedef struct Numbering {
    size_t column_count; /* without the number */
    uint64_t last;
    RowVisitor *visitor;
    void *context;
} Numbering;

static Status number_row(void *context, const Value *row)
{
    Numbering *numbering = context;
    Value numbered[TABLE_COLUMN_LIMIT];
    numbered[0] = value_whole(++numbering->last);
    memcpy(numbered + 1, row, numbering->column_count * sizeof *row);
    return numbering->visitor(numbering->context, numbered);
}

static Status visit(Table *table, uint64_t first, uint64_t end, RowVisitor *visitor, void *context)
{
    Table *rows = ((Ranking *)((char *)table - offsetof(Ranking, numbered)))->rows;
    Numbering numbering = {rows->column_count, first, visitor, context};
    return rows->visit(rows, first, end, number_row, &numbering);
}

static void destroy(Search *search)
{
    Ranking *ranking = (Ranking *)search;
    table_destroy(ranking->rows);
    memory_free(ranking->host, ranking);
}

/* Takes `rows`, also when it fails. */
static Status start(Host *host, Table *rows, Str measured, Search **search)
{
    assert(rows->column_count < TABLE_COLUMN_LIMIT);
    Ranking *ranking = MEMORY_NEW(host, Ranking);
    if (!ranking) {
        table_destroy(rows);
        return STATUS_NO_MEMORY;
    }
    ranking->host = host;
    ranking->rows = rows;
    ranking->columns[0] = (Column){"number", "#", VALUE_COUNT, NULL};
    memcpy(ranking->columns + 1, rows->columns, rows->column_count * sizeof(Column));
    ranking->numbered =
        (Table){ranking->columns, rows->column_count + 1, rows->row_count, .visit = visit};
    ranking->search = (Search){.found = &ranking->numbered, .done = true, .destroy = destroy};
    size_t column;
    if (table_find_column(rows, measured, &column))
        ranking->search.unit = rows->columns[column].unit;
    *search = &ranking->search;
    return STATUS_OK;
}

Status ranking_start_top(Host *host, Ranker *rank, void *model, Params *params, Search **search)
{
    Table *rows;
    TRY(rank(model, params, &rows));
    return start(host, rows, STR("cost"), search);
}

Status ranking_start_diff(Host *host, Ranker *rank, void *before, void *after, Params *params,
                          Search **search)
{
    Table *earlier = NULL;
    Table *later = NULL;
    Table *joined = NULL;
    TRY(rank(before, params, &earlier));
    Status status = rank(after, params, &later);
    if (status == STATUS_OK) {
        status = ranking_join(host, earlier, later, &joined);
        table_destroy(later);
    }
    table_destroy(earlier);
    TRY(status);
    return start(host, joined, STR("change"), search);
}
