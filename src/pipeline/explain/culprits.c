#include "pipeline/explain/culprits.h"

#include "pipeline/stage_roles.h"

enum {
    FLUSH_PAGE_LIMIT = 64, /* no wrong path is that long */
    PRODUCER_LIMIT = 32,   /* of one op: each may cost a page */
};

/* Sets `found` to the page's last row before `end` that could be the cause, if it has one. */
static Status find_in_page(Pages *pages, size_t page, uint16_t thread, uint64_t end,
                           uint64_t *found)
{
    const void *pinned;
    TRY(pages_read_part(pages, page, PART_FACTS, &pinned));
    const RowFacts *facts = pinned;
    uint64_t first = pages_before(pages, page).all;
    for (uint64_t row = first; row < MIN(end, pages_before(pages, page + 1).all); row++) {
        if (facts[row - first].thread == thread && facts[row - first].status != OP_FLUSHED)
            *found = row;
    }
    cache_release(pages->cache, pinned);
    return STATUS_OK;
}

Status row_of_flusher(Pipeline *pipeline, const Row *flushed, Row *culprit)
{
    Pages *pages = &pipeline->pages;
    uint64_t found = UINT64_MAX;
    for (size_t back = 0; back <= MIN(flushed->page, FLUSH_PAGE_LIMIT) && found == UINT64_MAX;
         back++)
        TRY(find_in_page(pages, flushed->page - back, flushed->op->thread, flushed->row, &found));
    return row_at(pages, found, false, culprit);
}

/* `latest` is to be released, also after a failure. Only older rows count, so a chain ends. */
static Status find_link(Pipeline *pipeline, uint32_t dispatch, ChainLink *link, Row *latest)
{
    Pages *pages = &pipeline->pages;
    const Op *op = link->consumer->op;
    uint32_t phase = op_dispatch_phase(op, &pipeline->stages, dispatch);
    int64_t ready = phase < op->phase_count ? op->phases[phase].start : op->fetch;
    int64_t horizon = pipeline_cycles(pipeline).end;
    link->result_cycle = ready;
    for (uint32_t i = 0; i < MIN(op->dependency_count, PRODUCER_LIMIT); i++) {
        Row producer;
        TRY(row_of_producer(pages, &op->dependencies[i], &producer));
        bool is_older = producer.op && producer.row < link->consumer->row;
        int64_t cycle = is_older ? op_result_cycle(producer.op, &pipeline->stages, horizon) : ready;
        if (cycle <= link->result_cycle) {
            row_release(pages, &producer);
            continue;
        }
        row_release(pages, latest);
        *latest = producer;
        link->result_cycle = cycle;
    }
    link->wait = number_distance(ready, MIN(link->result_cycle, op_end(op, horizon)));
    return STATUS_OK;
}

Status chain_visit(Pipeline *pipeline, const Row *row, ChainVisitor *visitor, void *context)
{
    if (!row->op->dependency_count)
        return STATUS_OK;
    uint32_t dispatch = dispatch_stage_of(pipeline);
    Row consumer = {0};
    Status status = STATUS_OK;
    for (int count = 0; status == STATUS_OK && count < CHAIN_LIMIT && (!count || consumer.op);
         count++) {
        Row producer = {0};
        ChainLink link = {.consumer = count ? &consumer : row, .producer = &producer};
        status = find_link(pipeline, dispatch, &link, &producer);
        if (status == STATUS_OK && producer.op)
            status = visitor(context, &link);
        row_release(&pipeline->pages, &consumer);
        consumer = producer;
    }
    row_release(&pipeline->pages, &consumer);
    return status;
}
