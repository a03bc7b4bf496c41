/* native_host.h: the Host on an operating system. */
#ifndef FERMATA_NATIVE_NATIVE_HOST_H
#define FERMATA_NATIVE_NATIVE_HOST_H

#include "native/spill_file.h"
#include "native/task_pool.h"

/* Zeroed means the defaults. */
typedef struct HostOptions {
    const char *spill_folder;
    uint64_t spill_limit; /* in bytes */
    size_t thread_count;  /* that run tasks, the engine's own included */
} HostOptions;

typedef struct NativeHost {
    Host host;
    SpillSpace spill_space;
    TaskPool pool;
} NativeHost;

size_t native_host_usual_threads(void);

void native_host_init(NativeHost *native, HostOptions options);
void native_host_free(NativeHost *native);

#endif
