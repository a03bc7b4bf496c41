#include "wasm/wasm_host.h"

#include "base/arena.h"

#include <stdlib.h>

/* A blob's position is its address. */
struct Spill {
    Arena blobs;
    size_t size;
};

__attribute__((import_module("host"), import_name("milliseconds"))) double host_milliseconds(void);

static void *reallocate(Host *host, void *block, size_t size)
{
    (void)host;
    if (size)
        return realloc(block, size);
    free(block);
    return NULL;
}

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

static uint64_t nanoseconds(Host *host)
{
    (void)host;
    return (uint64_t)(host_milliseconds() * 1e6);
}

WasmHost wasm_host_make(size_t spill_limit)
{
    Host host = {
        .reallocate = reallocate,
        .open_spill = open_spill,
        .write_spill = write_spill,
        .read_spill = read_spill,
        .close_spill = close_spill,
        .start_task = start_task,
        .wait_task = wait_task,
        .nanoseconds = nanoseconds,
    };
    return (WasmHost){host, spill_limit, 0};
}
