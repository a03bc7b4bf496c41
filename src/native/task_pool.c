#include "native/task_pool.h"

#include "base/number.h"

enum {
    TASK_DONE,
    TASK_PENDING
};

/* Needs the lock and a queued task. Lets go of the lock while the task runs. */
static void run_first(TaskPool *pool)
{
    Task *task = pool->first;
    pool->first = task->next;
    pthread_mutex_unlock(&pool->lock);
    task->run(task);
    pthread_mutex_lock(&pool->lock);
    task->progress = TASK_DONE;
    pthread_cond_broadcast(&pool->task_was_done);
}

static void *work(void *argument)
{
    TaskPool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_closing) {
        if (pool->first)
            run_first(pool);
        else
            pthread_cond_wait(&pool->task_was_queued, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

void task_pool_init(TaskPool *pool, size_t thread_count)
{
    *pool = (TaskPool){0};
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->task_was_queued, NULL);
    pthread_cond_init(&pool->task_was_done, NULL);
    while (pool->thread_count < MIN(thread_count, POOL_THREAD_LIMIT) &&
           pthread_create(&pool->threads[pool->thread_count], NULL, work, pool) == 0)
        pool->thread_count++;
}

void task_pool_free(TaskPool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->is_closing = true;
    pthread_cond_broadcast(&pool->task_was_queued);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->task_was_done);
    pthread_cond_destroy(&pool->task_was_queued);
    pthread_mutex_destroy(&pool->lock);
}

void task_pool_start(TaskPool *pool, Task *task)
{
    pthread_mutex_lock(&pool->lock);
    task->progress = TASK_PENDING;
    task->next = NULL;
    if (pool->first)
        pool->last->next = task;
    else
        pool->first = task;
    pool->last = task;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&pool->task_was_queued);
}

void task_pool_wait(TaskPool *pool, Task *task)
{
    pthread_mutex_lock(&pool->lock);
    while (task->progress != TASK_DONE) {
        if (pool->first)
            run_first(pool);
        else
            pthread_cond_wait(&pool->task_was_done, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}
