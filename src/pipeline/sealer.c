#include "pipeline/sealer.h"

static void run_job(Task *task)
{
    SealJob *job = (SealJob *)task;
    job->status =
        page_encode(&job->draft, job->ops, job->op_count, job->first_row, job->pages->escaped);
    for (size_t i = 0; i < job->op_count; i++)
        live_op_free_parts(job->ops[i]);
    if (job->status == STATUS_OK)
        job->status = pages_spill(job->pages, &job->draft, job->blobs);
}

void sealer_init(Sealer *sealer, Pages *pages, OpPool *pool)
{
    sealer->pages = pages;
    sealer->pool = pool;
    for (SealJob *job = sealer->jobs; job < sealer->jobs + SEAL_JOB_COUNT; job++) {
        job->task.run = run_job;
        job->pages = pages;
        page_draft_init(&job->draft, pages->cache->host);
    }
}

static void collect_oldest(Sealer *sealer)
{
    Pages *pages = sealer->pages;
    SealJob *job = &sealer->jobs[sealer->oldest];
    pages->cache->host->wait_task(pages->cache->host, &job->task);
    sealer->oldest = (sealer->oldest + 1) % SEAL_JOB_COUNT;
    sealer->busy_count--;
    /* Backwards, so that they are taken again in the order they lie in memory. */
    while (job->op_count)
        op_pool_return_emptied(sealer->pool, job->ops[--job->op_count]);
    if (sealer->status == STATUS_OK)
        sealer->status = job->status;
    if (sealer->status == STATUS_OK)
        sealer->status = pages_set_sealed(pages, pages->sealed_count, &job->draft, job->blobs);
}

Status sealer_drain(Sealer *sealer)
{
    while (sealer->busy_count)
        collect_oldest(sealer);
    return sealer->status;
}

void sealer_free(Sealer *sealer)
{
    sealer_drain(sealer);
    for (size_t i = 0; i < SEAL_JOB_COUNT; i++)
        page_draft_free(&sealer->jobs[i].draft);
}

Status sealer_submit(Sealer *sealer, LiveOp *const *ops, size_t count)
{
    if (sealer->busy_count == SEAL_JOB_COUNT)
        collect_oldest(sealer);
    if (sealer->status == STATUS_OK)
        sealer->status = pages_open_spill(sealer->pages);
    if (sealer->status != STATUS_OK) {
        while (count)
            op_pool_return(ops[--count]);
        return sealer->status;
    }
    SealJob *job = &sealer->jobs[(sealer->oldest + sealer->busy_count++) % SEAL_JOB_COUNT];
    memcpy(job->ops, ops, count * sizeof *ops);
    job->op_count = count;
    job->first_row = sealer->row_count;
    sealer->row_count += count;
    Host *host = sealer->pages->cache->host;
    host->start_task(host, &job->task);
    return STATUS_OK;
}
