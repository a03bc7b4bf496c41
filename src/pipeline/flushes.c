#include "pipeline/flushes.h"

static void count_flushed(FlushCounts *counts)
{
    unsigned causes = counts->last_classes ? counts->last_classes : 1U << CAUSE_OTHER;
    if (!counts->in_flush) {
        counts->flushes++;
        for (unsigned cause = 0; cause < CAUSE_COUNT; cause++)
            counts->misses[cause] += causes >> cause & 1;
    }
    counts->flushed_ops[__builtin_ctz(causes)]++;
}

static void count_row(FlushCounts *counts, OpStatus status, unsigned classes)
{
    counts->by_status[status]++;
    if (status == OP_FLUSHED)
        count_flushed(counts);
    for (unsigned bit = 0; status == OP_RETIRED && bit < CLASS_COUNT; bit++)
        counts->retired[bit] += classes >> bit & 1;
}

static void take_row(FlushCounts *counts, OpStatus status, unsigned classes, bool is_counted)
{
    if (is_counted)
        count_row(counts, status, classes);
    counts->in_flush = status == OP_FLUSHED;
    if (!counts->in_flush)
        counts->last_classes = (uint8_t)classes;
}

bool flushes_take_row(Flushes *flushes, RowFacts facts, bool is_counted)
{
    unsigned classes = label_class_bits(facts.classes, flushes->x86);
    FlushCounts *thread = &flushes->by_thread[facts.thread];
    uint64_t flushes_before = thread->flushes;
    take_row(&flushes->whole, (OpStatus)facts.status, classes, is_counted);
    take_row(thread, (OpStatus)facts.status, classes, is_counted);
    return thread->flushes > flushes_before;
}
