/* threads.h: the thread numbers of a trace, which need be neither small nor dense, as indexes. */
#ifndef FERMATA_PIPELINE_THREADS_H
#define FERMATA_PIPELINE_THREADS_H

#include "base/id_map.h"
#include "base/memory.h"
#include "base/warnings.h"

enum {
    THREAD_LIMIT = 1 << 16
}; /* further threads are counted with the last */

typedef struct Threads {
    IdMap indexes;
    ARRAY_OF(uint64_t) numbers; /* in order of first appearance */
} Threads;

void threads_free(Threads *threads);
bool threads_find(const Threads *threads, uint64_t number, uint16_t *index);
Status threads_add(Threads *threads, uint64_t number, Warnings *warnings, uint16_t *index);

#endif
