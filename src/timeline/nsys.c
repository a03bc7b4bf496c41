/* nsys.c: Nsight Systems' SQLite exports. A database can be read only once it is all there, so
 * the reader lives on as the timeline's backlog. */
#include "timeline/builder.h"
#include "timeline/formats.h"
#include "timeline/nsys_queries.h"

typedef struct Reader {
    Backlog backlog;
    NsysQueries queries;
    NsysRows rows;
    bool is_backlog;
} Reader;

static Status step(Backlog *backlog, bool *done)
{
    Reader *reader = (Reader *)backlog;
    NsysQueries *queries = &reader->queries;
    TRY(nsys_queries_next(queries));
    *done = queries->table == NSYS_TABLE_COUNT;
    if (*done && !nsys_queries_know_any_table(queries))
        warnings_add(reader->rows.timeline->workspace.warnings, "no-known-table",
                     "this database has none of the tables of an Nsight Systems export");
    Str cells = buffer_str(&queries->cells);
    return *done ? STATUS_OK : nsys_add_rows(&reader->rows, &nsys_tables[queries->table], &cells);
}

static void destroy(Backlog *backlog)
{
    Reader *reader = (Reader *)backlog;
    nsys_queries_close(&reader->queries);
    buffer_free(&reader->rows.text);
    memory_free(reader->queries.host, reader);
}

static Sniff sniff(Head head)
{
    bool is_database = str_starts_with(head.bytes, STR(SQLITE_MAGIC));
    return (Sniff){is_database ? LIKENESS_CERTAIN : LIKENESS_NONE, 0};
}

static Status open_reader(void *model, Opening opening, void **opened)
{
    Timeline *timeline = model;
    Host *host = timeline->workspace.host;
    Reader *reader = MEMORY_NEW(host, Reader);
    if (!reader)
        return STATUS_NO_MEMORY;
    reader->backlog = (Backlog){step, destroy};
    reader->rows = (NsysRows){timeline, buffer_make(host)};
    *opened = reader;
    return nsys_queries_open(&reader->queries, host, opening.path, timeline->workspace.error);
}

static Status feed(void *opened, Str chunk)
{
    return nsys_queries_feed(&((Reader *)opened)->queries, chunk);
}

static Status finish(void *opened, bool was_cut)
{
    Reader *reader = opened;
    if (was_cut)
        return FAIL(reader->queries.error, STATUS_UNREADABLE,
                    "only a part of the database was read, and nothing can be saved of that");
    reader->is_backlog = true;
    timeline_leave_backlog(reader->rows.timeline, &reader->backlog);
    return STATUS_OK;
}

static void close_reader(void *opened)
{
    Reader *reader = opened;
    if (!reader->is_backlog)
        destroy(&reader->backlog);
}

const Format nsys_format = {
    .name = "nsys",
    .title = "Nsight Systems SQLite",
    .kind = &timeline_kind,
    .is_binary = true,
    .sniff = sniff,
    .open = open_reader,
    .feed = feed,
    .finish = finish,
    .close = close_reader,
};
