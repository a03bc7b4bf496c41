/* nsys.c: Nsight Systems' SQLite exports.
 *
 * A database can be read only once it is all there, so the reader lives on as the timeline's
 * backlog. It also reads its own extracts, which hold just the rows that it asks a database for:
 * after their magic, a cell with a table's number and a cell with some of its rows, again and
 * again. So an exported page has nothing else of the file, and needs no SQLite. */
#include "timeline/formats.h"
#include "timeline/read/nsys_queries.h"
#include "timeline/settle/builder.h"
#include "trace/expansion.h"

#define EXTRACT_MAGIC STR("Fermata nsys rows 1\0")

typedef struct Reader {
    Backlog backlog;
    Opening opening;
    NsysQueries queries;
    NsysRows rows;
    Buffer pending; /* of an extract, being read or written */
    uint64_t fed_size;
    uint64_t fetched_size; /* of rows, in which each name is spelt out */
    bool has_begun;
    bool is_backlog;
} Reader;

static Status add_to_extract(Reader *reader, Str cells)
{
    Buffer *batch = &reader->pending;
    batch->size = 0;
    cell_append(batch, (Cell){CELL_INTEGER, .integer = (int64_t)reader->queries.table});
    cell_append(batch, (Cell){CELL_TEXT, .text = cells});
    TRY(buffer_status(batch));
    return extract_add(reader->opening.extract, buffer_str(batch));
}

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
    if (!cells.size)
        return STATUS_OK;
    reader->fetched_size += cells.size;
    TRY(expansion_check_names(reader->fetched_size, MAX(reader->fed_size, reader->opening.size),
                              queries->error));
    if (reader->opening.extract)
        TRY(add_to_extract(reader, cells));
    return nsys_add_rows(&reader->rows, &nsys_tables[queries->table], &cells);
}

static void destroy(Backlog *backlog)
{
    Reader *reader = (Reader *)backlog;
    nsys_queries_close(&reader->queries);
    buffer_free(&reader->rows.text);
    buffer_free(&reader->pending);
    memory_free(reader->rows.timeline->workspace.host, reader);
}

static Status feed_extract(Reader *reader, Str chunk)
{
    Buffer *pending = &reader->pending;
    TRY(extract_add(reader->opening.extract, chunk));
    buffer_append(pending, chunk);
    TRY(buffer_status(pending));
    Str unread = buffer_str(pending);
    Cell table;
    Cell cells;
    for (Str rest = unread; cell_take(&rest, &table) && cell_take(&rest, &cells); unread = rest) {
        if ((uint64_t)table.integer >= NSYS_TABLE_COUNT)
            break;
        TRY(nsys_add_rows(&reader->rows, &nsys_tables[table.integer], &cells.text));
    }
    if (unread.size < pending->size)
        memmove(pending->data, unread.data, unread.size);
    pending->size = unread.size;
    return STATUS_OK;
}

/* The first chunk is the head that was sniffed. */
static Status feed(void *opened, Str chunk)
{
    Reader *reader = opened;
    Workspace workspace = reader->rows.timeline->workspace;
    reader->fed_size += chunk.size;
    if (!reader->has_begun) {
        reader->has_begun = true;
        TRY(extract_add(reader->opening.extract, EXTRACT_MAGIC));
        if (!str_take_prefix(&chunk, EXTRACT_MAGIC))
            TRY(nsys_queries_open(&reader->queries, workspace.host, reader->opening.path,
                                  workspace.error));
    }
    return reader->queries.database ? nsys_queries_feed(&reader->queries, chunk)
                                    : feed_extract(reader, chunk);
}

/* An extract must be whole when its file ends, so then nothing is left for later. */
static Status finish(void *opened, bool was_cut)
{
    Reader *reader = opened;
    if (was_cut || reader->pending.size)
        return FAIL(reader->rows.timeline->workspace.error, STATUS_UNREADABLE,
                    "only a part of the database was read, and nothing can be saved of that");
    bool done = !reader->queries.database;
    while (!done && reader->opening.extract)
        TRY(step(&reader->backlog, &done));
    reader->is_backlog = !done;
    if (reader->is_backlog)
        timeline_leave_backlog(reader->rows.timeline, &reader->backlog);
    return STATUS_OK;
}

static Sniff sniff(Head head)
{
    bool is_ours = str_starts_with(head.bytes, STR(SQLITE_MAGIC)) ||
                   str_starts_with(head.bytes, EXTRACT_MAGIC);
    return (Sniff){is_ours ? LIKENESS_CERTAIN : LIKENESS_NONE, 0};
}

static Status open_reader(void *model, Opening opening, void **opened)
{
    Timeline *timeline = model;
    Host *host = timeline->workspace.host;
    Reader *reader = MEMORY_NEW(host, Reader);
    if (!reader)
        return STATUS_NO_MEMORY;
    *reader = (Reader){{step, destroy},
                       opening,
                       .rows = {timeline, buffer_make(host)},
                       .pending = buffer_make(host)};
    *opened = reader;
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
    .makes_extract = true,
    .sniff = sniff,
    .open = open_reader,
    .feed = feed,
    .finish = finish,
    .close = close_reader,
};
