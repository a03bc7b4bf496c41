#include "wasm/wasm_host.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "wasm/imports.h"

#include <stdlib.h>

enum {
    LOCATION_SIZE = 128
};

static Status open_spill(Host *host, Spill **spill)
{
    (void)host;
    *spill = host_open_spill();
    return STATUS_OK;
}

/* Pages are not compressed: that would cost more time than writing them does. */
static Status write_spill(Host *host, Spill *spill, const void *bytes, uint32_t size, Blob *blob)
{
    (void)host;
    double position = host_write_spill(spill, bytes, size);
    if (position < 0)
        return position == SPILL_IS_FULL ? STATUS_SPILL_LIMIT : STATUS_SPILL_FAILED;
    *blob = (Blob){(uint64_t)position, size, size};
    return STATUS_OK;
}

static Status read_spill(Host *host, Spill *spill, Blob blob, void *bytes)
{
    (void)host;
    bool is_read = host_read_spill(spill, (double)blob.position, bytes, blob.size);
    return is_read ? STATUS_OK : STATUS_SPILL_FAILED;
}

static void close_spill(Host *host, Spill *spill)
{
    (void)host;
    host_close_spill(spill);
}

static void start_task(Host *host, Task *task)
{
    (void)host;
    task->run(task);
}

static void wait_task(Host *host, Task *task)
{
    (void)host;
    (void)task;
}

static Status compile_regex(Host *host, Str pattern, bool ignore_case, Regex **regex,
                            RegexFault *fault)
{
    (void)host;
    *regex = host_compile_regex(pattern.data, pattern.size, ignore_case, fault->reason,
                                fault->fragment, REGEX_FAULT_SIZE);
    return *regex ? STATUS_OK : STATUS_BAD_REQUEST;
}

static bool match_regex(Host *host, const Regex *regex, Str text, Str *match)
{
    (void)host;
    uint32_t span[2] = {0};
    bool is_found = host_match_regex(regex, text.data, text.size, match ? span : NULL);
    if (match)
        *match = str_between(text.data + span[0], text.data + span[1]);
    return is_found;
}

static void free_regex(Host *host, Regex *regex)
{
    (void)host;
    host_free_regex(regex);
}

static Status open_database(Host *host, const char *path, Database **database, bool *is_whole)
{
    (void)host;
    (void)path;
    *database = host_open_database();
    *is_whole = false;
    return STATUS_OK;
}

static Status extend_database(Host *host, Database *database, Str bytes)
{
    (void)host;
    host_extend_database(database, bytes.data, bytes.size);
    return STATUS_OK;
}

static Status query_database(Host *host, Database *database, Str query, Buffer *cells, Error *error)
{
    (void)host;
    int32_t size = host_query_database(database, query.data, query.size, error->message,
                                       sizeof error->message);
    if (size < 0)
        return STATUS_UNREADABLE;
    char *room = buffer_reserve(cells, (size_t)size);
    if (!room)
        return STATUS_NO_MEMORY;
    host_take_cells(database, room);
    cells->size += (size_t)size;
    return STATUS_OK;
}

static void close_database(Host *host, Database *database)
{
    (void)host;
    host_close_database(database);
}

/* A trace's path, which only an exported page gives it, is a key of its own. */
static Status visit_notes(Host *host, NotesVisit *visit)
{
    (void)host;
    Str key = visit->path ? str_from_c(visit->path) : visit->fingerprint;
    int32_t size = key.size ? host_read_notes(key.data, key.size, NULL) : NOTES_ARE_NOT_AT_HAND;
    if (size == NOTES_ARE_NOT_AT_HAND)
        return FAIL(visit->error, STATUS_BUSY, "notes can be kept once more has been read");
    char *room = size == NOTES_ARE_ABSENT ? NULL : malloc((size_t)size + 1);
    if (size != NOTES_ARE_ABSENT && !room)
        return STATUS_NO_MEMORY;
    Str stored = {room, room ? (size_t)host_read_notes(key.data, key.size, room) : 0};
    char location[LOCATION_SIZE];
    host_locate_notes(location, sizeof location);
    Str replacement = {0};
    Status status = visit->use(visit, room ? &stored : NULL, location, &replacement);
    free(room);
    if (status == STATUS_OK && visit->changes)
        host_write_notes(replacement.data, replacement.size);
    return status;
}

static uint64_t nanoseconds(Host *host)
{
    (void)host;
    return (uint64_t)(host_milliseconds() * 1e6);
}

Host wasm_host_make(void)
{
    return (Host){
        .reallocate = memory_reallocate_on_heap,
        .open_spill = open_spill,
        .write_spill = write_spill,
        .read_spill = read_spill,
        .close_spill = close_spill,
        .start_task = start_task,
        .wait_task = wait_task,
        .compile_regex = compile_regex,
        .match_regex = match_regex,
        .free_regex = free_regex,
        .open_database = open_database,
        .extend_database = extend_database,
        .query_database = query_database,
        .close_database = close_database,
        .visit_notes = visit_notes,
        .nanoseconds = nanoseconds,
    };
}
