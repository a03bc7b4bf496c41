#include "pipeline/threads.h"

#include <inttypes.h>

void threads_free(Threads *threads)
{
    memory_free(threads->indexes.host, threads->numbers.items);
    id_map_free(&threads->indexes);
}

bool threads_find(const Threads *threads, uint64_t number, uint16_t *index)
{
    uint64_t found = id_map_get(&threads->indexes, number);
    if (found)
        *index = (uint16_t)(found - 1);
    return found;
}

Status threads_add(Threads *threads, uint64_t number, Warnings *warnings, uint16_t *index)
{
    /* Threads are mostly numbered as they come, and a hash of so few is slower to guess. */
    if (number < threads->numbers.count && threads->numbers.items[number] == number) {
        *index = (uint16_t)number;
        return STATUS_OK;
    }
    if (threads_find(threads, number, index))
        return STATUS_OK;
    if (threads->numbers.count == THREAD_LIMIT) {
        *index = THREAD_LIMIT - 1;
        return SKIP(warnings, "too-many-threads",
                    "past %d threads, thread %" PRIu64 " is counted with thread %" PRIu64,
                    THREAD_LIMIT, number, threads->numbers.items[*index]);
    }
    *index = (uint16_t)threads->numbers.count;
    TRY(ARRAY_APPEND(threads->indexes.host, &threads->numbers, number));
    return id_map_set(&threads->indexes, number, threads->numbers.count);
}
