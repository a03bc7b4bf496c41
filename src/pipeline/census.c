#include "pipeline/census.h"

enum {
    PAGES_PER_STEP = 32,
    SHORTEST_GAP = 2, /* between neighbouring cycles there is none */
};

Status census_begin(Census *census, Pages *pages, size_t thread_count, Range cycles,
                    int64_t horizon)
{
    Host *host = pages->cache->host;
    *census = (Census){.pages = pages, .cycles = cycles, .horizon = horizon};
    census->flushes.by_thread = memory_allocate_zeroed(host, thread_count, sizeof(FlushCounts));
    census->threads = memory_allocate_zeroed(host, thread_count, sizeof(ThreadCensus));
    census->floors = calendar_floors(pages);
    if (!census->flushes.by_thread || !census->threads || !census->floors)
        return STATUS_NO_MEMORY;
    census->thread_count = thread_count;
    for (size_t i = 0; i < thread_count; i++)
        census->threads[i] =
            (ThreadCensus){.first_fetch = INT64_MAX, .first_incomplete_row = UINT64_MAX};
    return activity_init(&census->activity, host, cycles);
}

void census_free(Census *census)
{
    if (!census->pages)
        return;
    Host *host = census->pages->cache->host;
    for (size_t i = 0; i < census->thread_count; i++)
        calendar_free(&census->threads[i].calendar, host);
    memory_free(host, census->activity.bins);
    memory_free(host, census->floors);
    memory_free(host, census->threads);
    memory_free(host, census->flushes.by_thread);
    *census = (Census){0};
}

/* Gaps */

static bool gap_precedes(const Gap *one, const Gap *other)
{
    uint64_t length = range_length(one->cycles);
    uint64_t other_length = range_length(other->cycles);
    return length != other_length ? length > other_length : one->row < other->row;
}

static void offer_gap(Census *census, Gap gap)
{
    if (range_length(gap.cycles) < SHORTEST_GAP)
        return;
    size_t place = census->gap_count;
    for (; place && gap_precedes(&gap, &census->gaps[place - 1]); place--) {
        if (place < GAP_LIMIT)
            census->gaps[place] = census->gaps[place - 1];
    }
    if (place < GAP_LIMIT)
        census->gaps[place] = gap;
    census->gap_count = MIN(census->gap_count + 1, GAP_LIMIT);
}

static void find_gaps(Census *census, ThreadCensus *thread, int64_t floor)
{
    size_t count = calendar_settle(&thread->calendar, floor);
    for (size_t i = 0; i < count; i++) {
        const Retirement *retirement = &thread->calendar.list.items[i];
        if (thread->has_retired && retirement->cycle <= thread->last_retirement)
            continue;
        if (thread->has_retired)
            offer_gap(census,
                      (Gap){{thread->last_retirement, retirement->cycle}, retirement->row, false});
        thread->last_retirement = retirement->cycle;
        thread->has_retired = true;
    }
    calendar_drop(&thread->calendar, count);
}

static void finish_thread(Census *census, ThreadCensus *thread)
{
    find_gaps(census, thread, INT64_MAX);
    calendar_free(&thread->calendar, census->pages->cache->host);
    if (thread->first_incomplete_row == UINT64_MAX || census->cycles.end != census->horizon)
        return;
    int64_t start = thread->has_retired ? thread->last_retirement
                                        : MAX(thread->first_fetch, census->cycles.first);
    offer_gap(census, (Gap){{start, census->horizon}, thread->first_incomplete_row, true});
}

/* Rows */

/* `stored` has only its times. */
static Status take_row(Census *census, RowFacts facts, const Op *stored, uint64_t row)
{
    Clock clock = census->pages->clock;
    ThreadCensus *thread = &census->threads[facts.thread];
    bool has_ended = facts.status != OP_INCOMPLETE;
    int64_t fetch = clock_cycle(clock, stored->fetch);
    int64_t cycle = has_ended ? clock_cycle(clock, stored->end) : fetch;
    int64_t end = has_ended ? number_add_saturating(cycle, clock.counts_ticks) : census->horizon;
    /* The horizon of a trace that reaches the very last cycle cannot lie beyond it. */
    bool is_counted = range_holds(census->cycles, MIN(cycle, INT64_MAX - 1));

    thread->first_fetch = MIN(thread->first_fetch, fetch);
    if (!has_ended)
        thread->first_incomplete_row = MIN(thread->first_incomplete_row, row);
    activity_add_life(&census->activity, (Range){fetch, end});
    if (flushes_take_row(&census->flushes, facts, is_counted))
        activity_at(&census->activity, cycle)->flushes++;
    if (!is_counted || facts.status != OP_RETIRED)
        return STATUS_OK;
    activity_at(&census->activity, cycle)->retired++;
    if (calendar_is_due(&thread->calendar))
        find_gaps(census, thread, census->floors[census->next_page]);
    return calendar_add(&thread->calendar, census->pages->cache->host, (Retirement){cycle, row, 0});
}

static Status take_rows(Census *census, const RowFacts *facts, const char *times)
{
    const Page *page = &census->pages->list.items[census->next_page];
    for (size_t i = 0; census->next_page == 0 && i < page->info.row_count; i++)
        census->flushes.x86 |= label_looks_x86(facts[i].classes);
    Op stored = {0};
    for (size_t i = 0; i < page->info.row_count; i++) {
        page_take_times(&times, &stored);
        TRY(take_row(census, facts[i], &stored, page->before.all + i));
    }
    return STATUS_OK;
}

static Status take_page(Census *census)
{
    Pages *pages = census->pages;
    const void *facts;
    const void *times;
    TRY(pages_read_part(pages, census->next_page, PART_FACTS, &facts));
    Status status = pages_read_part(pages, census->next_page, PART_TIMES, &times);
    if (status == STATUS_OK) {
        status = take_rows(census, facts, times);
        cache_release(pages->cache, times);
        pages_forget_part(pages, census->next_page, PART_TIMES);
    }
    cache_release(pages->cache, facts);
    pages_forget_part(pages, census->next_page, PART_FACTS);
    return status;
}

static bool reaches_span(const Census *census, size_t page)
{
    if (page >= census->pages->list.count)
        return false;
    Envelope envelope = pages_envelope(census->pages, page);
    return envelope.first <= census->cycles.end &&
           (envelope.has_open || envelope.last >= census->cycles.first);
}

/* The first page tells the instruction set, and the one before the span may hold a flush's cause.
 */
static bool is_needed(const Census *census, size_t page)
{
    return page == 0 || reaches_span(census, page) || reaches_span(census, page + 1);
}

Status census_step(Census *census)
{
    size_t page_count = census->pages->list.count;
    for (size_t taken = 0; taken < PAGES_PER_STEP && census->next_page < page_count;) {
        if (is_needed(census, census->next_page)) {
            TRY(take_page(census));
            taken++;
        }
        census->next_page++;
    }
    if (census->next_page < page_count)
        return STATUS_OK;
    for (size_t i = 0; i < census->thread_count; i++)
        finish_thread(census, &census->threads[i]);
    activity_finish(&census->activity);
    census->done = true;
    return STATUS_OK;
}
