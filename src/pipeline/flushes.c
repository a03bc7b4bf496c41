#include "pipeline/flushes.h"

enum {
    PAGES_PER_STEP = 256
};

void flushes_free(Flushes *flushes, Host *host)
{
    memory_free(host, flushes->by_thread);
}

static void count_flushed(FlushCounts *counts)
{
    unsigned causes = counts->last_classes ? counts->last_classes : 1U << CAUSE_OTHER;
    if (!counts->in_flush) {
        counts->flushes++;
        for (unsigned cause = 0; cause < CAUSE_COUNT; cause++)
            counts->misses[cause] += causes >> cause & 1;
    }
    counts->flushed_ops[__builtin_ctz(causes)]++;
    counts->in_flush = true;
}

static void count_row(FlushCounts *counts, OpStatus status, unsigned classes)
{
    counts->by_status[status]++;
    if (status == OP_FLUSHED) {
        count_flushed(counts);
        return;
    }
    counts->in_flush = false;
    counts->last_classes = (uint8_t)classes;
    for (unsigned bit = 0; status == OP_RETIRED && bit < CLASS_COUNT; bit++)
        counts->retired[bit] += classes >> bit & 1;
}

static Status walk_page(Flushes *flushes, Pages *pages, size_t index)
{
    const void *pinned;
    TRY(pages_read_part(pages, index, PART_FACTS, &pinned));
    const RowFacts *facts = pinned;
    size_t count = pages->list.items[index].info.row_count;
    for (size_t i = 0; index == 0 && i < count; i++)
        flushes->x86 |= label_looks_x86(facts[i].classes);
    for (size_t i = 0; i < count; i++) {
        unsigned classes = label_class_bits(facts[i].classes, flushes->x86);
        count_row(&flushes->whole, (OpStatus)facts[i].status, classes);
        count_row(&flushes->by_thread[facts[i].thread], (OpStatus)facts[i].status, classes);
    }
    cache_release(pages->cache, pinned);
    pages_forget_part(pages, index, PART_FACTS);
    return STATUS_OK;
}

Status flushes_step(Flushes *flushes, Pages *pages, size_t thread_count)
{
    if (!flushes->by_thread)
        flushes->by_thread =
            memory_allocate_zeroed(pages->cache->host, thread_count, sizeof(FlushCounts));
    if (!flushes->by_thread)
        return STATUS_NO_MEMORY;
    size_t end = MIN(flushes->next_page + PAGES_PER_STEP, pages->list.count);
    for (; flushes->next_page < end; flushes->next_page++)
        TRY(walk_page(flushes, pages, flushes->next_page));
    flushes->done = end == pages->list.count;
    return STATUS_OK;
}
