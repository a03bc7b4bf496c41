/* task_pool.h: threads that run Tasks in the order they were started.
 *
 * Whoever waits for a task runs queued ones meanwhile. So no core idles while there is work, and
 * a pool of no threads works too. */
#ifndef FERMATA_NATIVE_TASK_POOL_H
#define FERMATA_NATIVE_TASK_POOL_H

#include "base/host.h"

#include <pthread.h>
#include <stdbool.h>

enum {
    POOL_THREAD_LIMIT = 15
};

typedef struct TaskPool {
    pthread_mutex_t lock;
    pthread_cond_t task_was_queued;
    pthread_cond_t task_was_done;
    Task *first;
    Task *last;
    bool is_closing;
    size_t thread_count;
    pthread_t threads[POOL_THREAD_LIMIT];
} TaskPool;

/* Goes on with fewer threads if the system refuses some. */
void task_pool_init(TaskPool *pool, size_t thread_count);

/* Every task must have been waited for. */
void task_pool_free(TaskPool *pool);

void task_pool_start(TaskPool *pool, Task *task);
void task_pool_wait(TaskPool *pool, Task *task);

#endif
