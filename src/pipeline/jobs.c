#include "pipeline/jobs.h"

enum {
    FIRST_STEP_COUNT = 24
};

void jobs_free(Jobs *jobs)
{
    for (; jobs->count; jobs->count--)
        jobs->list[jobs->count - 1]->destroy(jobs->list[jobs->count - 1]);
}

static bool keys_equal(const JobKey *left, const JobKey *right)
{
    return left->type == right->type && left->cycles.first == right->cycles.first &&
           left->cycles.end == right->cycles.end &&
           memcmp(left->numbers, right->numbers, sizeof left->numbers) == 0;
}

static bool is_running(const Job *job)
{
    return !job->done && job->status == STATUS_OK;
}

static bool step(Job *job)
{
    if (!is_running(job))
        return false;
    job->status = job->step(job);
    return true;
}

static Job *take_out(Jobs *jobs, size_t place)
{
    Job *job = jobs->list[place];
    for (jobs->count--; place < jobs->count; place++)
        jobs->list[place] = jobs->list[place + 1];
    return job;
}

static void put_first(Jobs *jobs, Job *job)
{
    if (jobs->count == JOB_LIMIT) {
        Job *oldest = take_out(jobs, JOB_LIMIT - 1);
        oldest->destroy(oldest);
    }
    for (size_t place = jobs->count++; place; place--)
        jobs->list[place] = jobs->list[place - 1];
    jobs->list[0] = job;
}

/* More waiting requests than there are places would otherwise keep replacing each other's jobs. */
static bool must_await_turn(const Jobs *jobs, Params *params)
{
    return jobs->count == JOB_LIMIT && is_running(jobs->list[JOB_LIMIT - 1]) &&
           params_bool(params, "wait", true);
}

static Status take_or_start(Jobs *jobs, JobKey key, Params *params, JobMaker *make, void *context,
                            Job **job)
{
    for (size_t place = 0; place < jobs->count; place++) {
        if (keys_equal(&jobs->list[place]->key, &key)) {
            *job = take_out(jobs, place);
            return (*job)->status;
        }
    }
    if (must_await_turn(jobs, params))
        return STATUS_BUSY;
    TRY(make(context, key, job));
    (*job)->key = key;
    for (int i = 0; i < FIRST_STEP_COUNT; i++)
        step(*job);
    return (*job)->status;
}

Status jobs_get(Jobs *jobs, JobKey key, Params *params, JobMaker *make, void *context, Job **job)
{
    *job = NULL;
    Status status = take_or_start(jobs, key, params, make, context, job);
    if (status == STATUS_OK) {
        put_first(jobs, *job);
        return (*job)->done ? STATUS_OK : STATUS_BUSY;
    }
    if (*job)
        (*job)->destroy(*job);
    *job = NULL;
    return status;
}

/* Only the latest goes on: while a span is being dragged, the others are out of date. */
bool jobs_step(Jobs *jobs)
{
    for (size_t place = 0; place < jobs->count; place++) {
        if (step(jobs->list[place]))
            return true;
    }
    return false;
}
