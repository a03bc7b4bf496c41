#include "pipeline/explain/medians.h"

#include "pipeline/censuses.h"
#include "pipeline/explain/page_stream.h"

#include <stdlib.h>

enum {
    STAY_BITS = 45 /* below the stage, in one key */
};
_Static_assert(STAGE_LIMIT < UINT64_C(1) << (64 - STAY_BITS), "every stage fits");

#define LONGEST_STAY ((UINT64_C(1) << STAY_BITS) - 1)

struct Medians {
    Job job;
    Pipeline *pipeline;
    PageStream *stream;
    uint64_t execution_count;
    IdMap stays;    /* of one op */
    IdMap counts;   /* by stage and stay */
    IdMap by_stage; /* the median plus 1 */
};

Status op_sum_stays(const Op *op, int64_t horizon, IdMap *stays)
{
    for (const Phase *phase = op->phases; phase < op->phases + op->phase_count; phase++) {
        uint64_t sum = MAX(id_map_get(stays, phase->stage), 1);
        uint64_t length = number_distance(phase->start, phase_end(phase, horizon));
        TRY(id_map_set(stays, phase->stage, number_sum_saturating(sum, length)));
    }
    return STATUS_OK;
}

static Status count_op(Medians *medians, const Op *op)
{
    medians->execution_count++;
    TRY(op_sum_stays(op, medians->pipeline->census.horizon, &medians->stays));
    for (const Phase *phase = op->phases; phase < op->phases + op->phase_count; phase++) {
        uint64_t stay = id_map_get(&medians->stays, phase->stage);
        if (!stay)
            continue;
        id_map_remove(&medians->stays, phase->stage);
        uint64_t key = (uint64_t)phase->stage << STAY_BITS | MIN(stay - 1, LONGEST_STAY);
        TRY(id_map_set(&medians->counts, key, id_map_get(&medians->counts, key) + 1));
    }
    return STATUS_OK;
}

static int compare_slots(const void *left, const void *right)
{
    return ORDER(((const IdMapSlot *)left)->key, ((const IdMapSlot *)right)->key);
}

/* `slots` are sorted. Those of the first stage are taken. */
static Status take_median(Medians *medians, const IdMapSlot **slots, const IdMapSlot *end)
{
    const IdMapSlot *middle = *slots;
    uint64_t stage = middle->key >> STAY_BITS;
    uint64_t count = 0;
    for (; *slots < end && (*slots)->key >> STAY_BITS == stage; ++*slots)
        count += (*slots)->value;
    for (uint64_t rank = (count - 1) / 2; rank >= middle->value; middle++)
        rank -= middle->value;
    return id_map_set(&medians->by_stage, stage, (middle->key & LONGEST_STAY) + 1);
}

/* Sorts the counts where they lie, after which their map can only be freed. */
static Status finish(Medians *medians)
{
    IdMapSlot *slots = medians->counts.slots;
    size_t count = 0;
    for (size_t i = 0; i < medians->counts.capacity; i++) {
        if (slots[i].value)
            slots[count++] = slots[i];
    }
    if (count)
        qsort(slots, count, sizeof *slots, compare_slots);
    for (const IdMapSlot *next = slots; count && next < slots + count;)
        TRY(take_median(medians, &next, slots + count));
    page_stream_destroy(medians->stream);
    medians->stream = NULL;
    medians->job.done = true;
    return STATUS_OK;
}

static Status step(Job *job)
{
    Medians *medians = (Medians *)job;
    const StreamedPage *page;
    TRY(page_stream_next(medians->stream, &page));
    if (!page)
        return finish(medians);
    for (size_t i = 0; i < page->count; i++) {
        if (page->keys[i] == job->key.numbers[0] && page->ops[i].status == OP_RETIRED)
            TRY(count_op(medians, &page->ops[i]));
    }
    return STATUS_OK;
}

static void destroy(Job *job)
{
    Medians *medians = (Medians *)job;
    page_stream_destroy(medians->stream);
    id_map_free(&medians->stays);
    id_map_free(&medians->counts);
    id_map_free(&medians->by_stage);
    memory_free(medians->pipeline->workspace.host, medians);
}

static Status start(void *context, JobKey key, Job **job)
{
    (void)key;
    Pipeline *pipeline = context;
    Medians *medians = MEMORY_NEW(pipeline->workspace.host, Medians);
    if (!medians)
        return STATUS_NO_MEMORY;
    medians->job = (Job){.step = step, .destroy = destroy};
    medians->pipeline = pipeline;
    medians->stays = medians->counts = medians->by_stage = id_map_make(pipeline->workspace.host);
    medians->stream = page_stream_create(&pipeline->pages);
    *job = &medians->job;
    return medians->stream ? STATUS_OK : STATUS_NO_MEMORY;
}

Status medians_get(Pipeline *pipeline, const Op *op, Params *params, const Medians **medians)
{
    TRY(pipeline_require_loaded(pipeline, params->error));
    Job *job;
    JobKey key = {JOB_MEDIANS, .numbers = {instruction_key(op->label)}};
    TRY(jobs_get(&pipeline->jobs, key, params, start, pipeline, &job));
    *medians = (const Medians *)job;
    return STATUS_OK;
}

Value medians_of_stage(const Medians *medians, uint32_t stage)
{
    uint64_t median = id_map_get(&medians->by_stage, stage);
    return value_if(median, value_whole(median - 1));
}

uint64_t medians_execution_count(const Medians *medians)
{
    return medians->execution_count;
}
