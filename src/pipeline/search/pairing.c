#include "pipeline/search/pairing.h"

enum {
    TARGETS_PER_BLOCK = 16,
    SOURCES_PER_STEP = 2048,
};

typedef struct TargetRecord {
    Boundary boundary;
    uint64_t exclusions_end; /* of those that can come between a source and this */
} TargetRecord;

typedef struct SourceRecord {
    Boundary boundary;
    uint64_t first_exclusion;
    uint64_t target; /* its number among the thread's */
} SourceRecord;

/* All threads share one spilled array of targets, a block at a time. */
struct ThreadTargets {
    ARRAY_OF(uint64_t) block_starts;
    ARRAY_OF(TargetRecord) newest;
};

Status pairing_init(Pairing *pairing, const Query *query, const Pipeline *pipeline)
{
    Cache *cache = pipeline->workspace.cache;
    size_t thread_count = pipeline->threads.numbers.count;
    *pairing = (Pairing){query, records_make(cache, sizeof(SourceRecord)),
                         .targets = records_make(cache, sizeof(TargetRecord))};
    pairing->pairs = pairing->packed = buffer_make(cache->host);
    exclusions_init(&pairing->exclusions, cache);
    pairing->by_thread =
        memory_allocate_zeroed(cache->host, thread_count + 1, sizeof(ThreadTargets));
    pairing->thread_count = pairing->by_thread ? thread_count : 0;
    return pairing->by_thread ? STATUS_OK : STATUS_NO_MEMORY;
}

void pairing_free(Pairing *pairing)
{
    if (!pairing->query)
        return;
    Host *host = pairing->sources.pages.cache->host;
    for (size_t i = 0; i < pairing->thread_count; i++) {
        memory_free(host, pairing->by_thread[i].block_starts.items);
        memory_free(host, pairing->by_thread[i].newest.items);
    }
    memory_free(host, pairing->by_thread);
    buffer_free(&pairing->pairs);
    buffer_free(&pairing->packed);
    exclusions_free(&pairing->exclusions);
    records_free(&pairing->targets);
    records_free(&pairing->sources);
    *pairing = (Pairing){0};
}

static uint64_t target_count(const ThreadTargets *thread)
{
    return (uint64_t)thread->block_starts.count * TARGETS_PER_BLOCK + thread->newest.count;
}

static Status add_target(Pairing *pairing, ThreadTargets *thread, TargetRecord target)
{
    Host *host = pairing->targets.pages.cache->host;
    TRY(ARRAY_APPEND(host, &thread->newest, target));
    if (thread->newest.count < TARGETS_PER_BLOCK)
        return STATUS_OK;
    TRY(ARRAY_APPEND(host, &thread->block_starts, pairing->targets.count));
    for (size_t i = 0; i < TARGETS_PER_BLOCK; i++)
        TRY(records_append(&pairing->targets, &thread->newest.items[i]));
    thread->newest.count = 0;
    return STATUS_OK;
}

Status pairing_add(Pairing *pairing, const Boundary *boundary)
{
    uint64_t exclusion_count = pairing->exclusions.cycles.count;
    if (boundary->spot.row != pairing->row)
        pairing->exclusions_before_row = exclusion_count;
    pairing->row = boundary->spot.row;
    if (boundary->role == ROLE_EXCLUSION)
        return exclusions_add(&pairing->exclusions, boundary->cycle);

    /* Between two ops, only the rows between count. Within one op, its own row does. */
    bool is_within_op = pairing->query->is_within_op;
    uint64_t before = pairing->exclusions_before_row;
    ThreadTargets *thread = &pairing->by_thread[boundary->thread];
    if (boundary->role == ROLE_TARGET)
        return add_target(pairing, thread,
                          (TargetRecord){*boundary, is_within_op ? exclusion_count : before});
    SourceRecord source = {*boundary, is_within_op ? before : exclusion_count, 0};
    if (__builtin_add_overflow(target_count(thread), pairing->query->skip, &source.target))
        return STATUS_OK;
    return records_append(&pairing->sources, &source);
}

/* Leaves `target` NULL when the source has none. */
static Status find_target(Pairing *pairing, const SourceRecord *source, const void **target)
{
    const ThreadTargets *thread = &pairing->by_thread[source->boundary.thread];
    uint64_t block = source->target / TARGETS_PER_BLOCK;
    uint64_t offset = source->target % TARGETS_PER_BLOCK;
    *target = NULL;
    if (block < thread->block_starts.count)
        return records_get(&pairing->targets, thread->block_starts.items[block] + offset, target);
    if (source->target < target_count(thread))
        *target = &thread->newest.items[offset];
    return STATUS_OK;
}

static bool is_within_limits(const Query *query, const Match *match)
{
    uint64_t distance = match->target.spot.row - match->source.spot.row;
    for (const Clause *option = query->options; option; option = option->next) {
        if (option->subject == SUBJECT_GAP &&
            !clause_passes(option, ORDER(match->elapsed, (int64_t)option->number)))
            return false;
        if (option->subject == SUBJECT_ROW_DISTANCE &&
            !clause_passes(option, ORDER(distance, option->number)))
            return false;
    }
    return !query->is_within_op || distance == 0;
}

static Status pair(Pairing *pairing, const SourceRecord *source, const TargetRecord *target)
{
    const Boundary *from = &source->boundary;
    const Boundary *to = &target->boundary;
    Match match = {{from->spot, from->phase},
                   {to->spot, to->phase},
                   from->cycle,
                   number_subtract_saturating(to->cycle, from->cycle)};
    if (!is_within_limits(pairing->query, &match))
        return STATUS_OK;
    bool in_all_rows = pairing->query->excludes_in_all_rows;
    Interval between = {MIN(from->cycle, to->cycle), MAX(from->cycle, to->cycle)};
    bool is_excluded;
    TRY(exclusions_any(&pairing->exclusions, in_all_rows ? 0 : source->first_exclusion,
                       in_all_rows ? pairing->exclusions.cycles.count : target->exclusions_end,
                       between, &is_excluded));
    if (!is_excluded)
        buffer_append_bytes(&pairing->pairs, &match, sizeof match);
    return STATUS_OK;
}

Status pairing_step(Pairing *pairing, Matches *matches)
{
    buffer_clear(&pairing->pairs);
    buffer_clear(&pairing->packed);
    uint64_t end = MIN(pairing->paired_count + SOURCES_PER_STEP, pairing->sources.count);
    for (; pairing->paired_count < end; pairing->paired_count++) {
        const void *source;
        const void *target;
        TRY(records_get(&pairing->sources, pairing->paired_count, &source));
        TRY(find_target(pairing, source, &target));
        if (target)
            TRY(pair(pairing, source, target));
    }
    TRY(buffer_status(&pairing->pairs));
    match_blocks_pack(buffer_str(&pairing->pairs), &pairing->packed);
    TRY(buffer_status(&pairing->packed));
    return matches_file(matches, buffer_str(&pairing->packed));
}
