#include "pipeline/search/exclusions.h"

#include "base/number.h"

enum {
    RUN_LENGTH = 128
};
_Static_assert(RECORDS_PER_PAGE % RUN_LENGTH == 0, "a run lies within one page");

typedef struct Inquiry {
    Exclusions *exclusions;
    Interval between;
    Status status;
} Inquiry;

static void merge_runs(void *into, const void *later)
{
    Interval *run = into;
    const Interval *added = later;
    *run = (Interval){MIN(run->low, added->low), MAX(run->high, added->high)};
}

void exclusions_init(Exclusions *exclusions, Cache *cache)
{
    exclusions->cycles = records_make(cache, sizeof(int64_t));
    zoom_index_init(&exclusions->runs, cache->host, sizeof(Interval), merge_runs);
}

void exclusions_free(Exclusions *exclusions)
{
    records_free(&exclusions->cycles);
    zoom_index_free(&exclusions->runs);
}

Status exclusions_add(Exclusions *exclusions, int64_t cycle)
{
    Interval own = {cycle, cycle};
    if (exclusions->cycles.count % RUN_LENGTH == 0)
        exclusions->newest_run = own;
    merge_runs(&exclusions->newest_run, &own);
    TRY(records_append(&exclusions->cycles, &cycle));
    if (exclusions->cycles.count % RUN_LENGTH)
        return STATUS_OK;
    return zoom_index_set(&exclusions->runs, exclusions->runs.leaf_count, &exclusions->newest_run);
}

static bool is_inside(Interval between, int64_t cycle)
{
    return cycle > between.low && cycle < between.high;
}

/* Within one run. A failure counts as a find, which ends the inquiry. */
static bool any_inside(Inquiry *inquiry, uint64_t first, uint64_t end)
{
    if (first >= end)
        return false;
    const void *record;
    inquiry->status = records_get(&inquiry->exclusions->cycles, first, &record);
    if (inquiry->status != STATUS_OK)
        return true;
    const int64_t *cycles = record;
    for (size_t i = 0; i < end - first; i++) {
        if (is_inside(inquiry->between, cycles[i]))
            return true;
    }
    return false;
}

static Verdict judge(void *context, const void *summary, size_t leaf)
{
    Inquiry *inquiry = context;
    const Interval *run = summary;
    if (run->high <= inquiry->between.low || run->low >= inquiry->between.high)
        return VERDICT_NO;
    if (is_inside(inquiry->between, run->low) || is_inside(inquiry->between, run->high))
        return VERDICT_YES;
    if (leaf == SIZE_MAX)
        return VERDICT_MAYBE;
    uint64_t first = (uint64_t)leaf * RUN_LENGTH;
    return any_inside(inquiry, first, first + RUN_LENGTH) ? VERDICT_YES : VERDICT_NO;
}

Status exclusions_any(Exclusions *exclusions, uint64_t first, uint64_t end, Interval between,
                      bool *found)
{
    *found = false;
    if (first >= end || number_distance(between.low, between.high) < 2)
        return STATUS_OK;
    Inquiry inquiry = {exclusions, between, STATUS_OK};
    uint64_t first_whole = MIN((first + RUN_LENGTH - 1) / RUN_LENGTH * RUN_LENGTH, end);
    uint64_t end_whole = MAX(end / RUN_LENGTH * RUN_LENGTH, first_whole);
    bool needs_tail =
        end_whole < end && (end < exclusions->cycles.count ||
                            judge(&inquiry, &exclusions->newest_run, SIZE_MAX) != VERDICT_NO);
    *found = any_inside(&inquiry, first, first_whole) ||
             zoom_index_any(&exclusions->runs, (size_t)(first_whole / RUN_LENGTH),
                            (size_t)(end_whole / RUN_LENGTH), judge, &inquiry) ||
             (needs_tail && any_inside(&inquiry, end_whole, end));
    return inquiry.status;
}
