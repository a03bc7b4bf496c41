/* host.h: everything the core needs from outside.
 *
 * The core opens no file, prints nothing and starts no thread: it asks the Host. All calls are
 * synchronous. A host embeds this struct as its first member; tests wrap one to inject faults. */
#ifndef FERMATA_BASE_HOST_H
#define FERMATA_BASE_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/status.h"

/* Space for bytes that do not stay in memory. It is given back whole, on closing. */
typedef struct Spill Spill;

/* Where one run of bytes went. Only `size` means anything to the core. */
typedef struct Blob {
    uint64_t position;
    uint32_t stored_size;
    uint32_t size;
} Blob;

/* Work on input that no one else changes until the task has been waited for. */
typedef struct Task {
    void (*run)(struct Task *task);
    struct Task *next; /* the host's */
    int progress;      /* the host's */
} Task;

typedef struct Host Host;
struct Host {
    /* As realloc, except that a size of 0 frees. Tasks may call it. */
    void *(*reallocate)(Host *host, void *block, size_t size);

    Status (*open_spill)(Host *host, Spill **spill);
    /* Tasks may call these two. `bytes` of a read has room for blob.size. */
    Status (*write_spill)(Host *host, Spill *spill, const void *bytes, uint32_t size, Blob *blob);
    Status (*read_spill)(Host *host, Spill *spill, Blob blob, void *bytes);
    void (*close_spill)(Host *host, Spill *spill);

    /* A task runs at some time between the start and the end of its wait. */
    void (*start_task)(Host *host, Task *task);
    void (*wait_task)(Host *host, Task *task);

    /* Monotonic, from any origin. */
    uint64_t (*nanoseconds)(Host *host);
};

#endif
