#include "wasm/wasm_host.h"

#include "base/arena.h"
#include "base/memory.h"
#include "wasm/imports.h"

#include <stdlib.h>

/* A blob's position is its address. */
struct Spill {
    Arena blobs;
    size_t size;
};

static Status open_spill(Host *host, Spill **spill)
{
    *spill = malloc(sizeof **spill);
    if (!*spill)
        return STATUS_NO_MEMORY;
    **spill = (Spill){arena_make(host), 0};
    return STATUS_OK;
}

static Status write_spill(Host *host, Spill *spill, const void *bytes, uint32_t size, Blob *blob)
{
    WasmHost *wasm = (WasmHost *)host;
    if (size > wasm->spill_limit - wasm->spill_size)
        return STATUS_SPILL_LIMIT;
    Str copy = arena_copy(&spill->blobs, (Str){bytes, size});
    TRY(arena_status(&spill->blobs));
    spill->size += size;
    wasm->spill_size += size;
    *blob = (Blob){(uintptr_t)copy.data, size, size};
    return STATUS_OK;
}

static Status read_spill(Host *host, Spill *spill, Blob blob, void *bytes)
{
    (void)host;
    (void)spill;
    memcpy(bytes, (const void *)(uintptr_t)blob.position, /* NOLINT(performance-no-int-to-ptr) */
           blob.size);
    return STATUS_OK;
}

static void close_spill(Host *host, Spill *spill)
{
    ((WasmHost *)host)->spill_size -= spill->size;
    arena_free(&spill->blobs);
    free(spill);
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

static Status visit_notes(Host *host, NotesVisit *visit)
{
    (void)host;
    Str key = visit->fingerprint;
    if (!key.size)
        return FAIL(visit->error, STATUS_BUSY, "notes can be kept once more has been read");
    int32_t size = host_read_notes(key.data, key.size, NULL);
    char *room = size >= 0 ? malloc((size_t)size + 1) : NULL;
    if (size >= 0 && !room)
        return STATUS_NO_MEMORY;
    Str stored = {room, room ? (size_t)host_read_notes(key.data, key.size, room) : 0};
    Str replacement = {0};
    Status status = visit->use(visit, room ? &stored : NULL, "the browser's storage", &replacement);
    free(room);
    if (status == STATUS_OK && visit->changes &&
        !host_write_notes(key.data, key.size, replacement.data, replacement.size))
        return FAIL(visit->error, STATUS_NOTES_FAILED, "the browser's storage is full");
    return status;
}

static uint64_t nanoseconds(Host *host)
{
    (void)host;
    return (uint64_t)(host_milliseconds() * 1e6);
}

WasmHost wasm_host_make(size_t spill_limit)
{
    Host host = {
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
        .visit_notes = visit_notes,
        .nanoseconds = nanoseconds,
    };
    return (WasmHost){host, spill_limit, 0};
}
