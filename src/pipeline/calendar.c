#include "pipeline/calendar.h"

#include <stdlib.h>

int64_t *calendar_floors(const Pages *pages)
{
    int64_t *floors = memory_allocate(pages->cache->host, pages->list.count + 1, sizeof *floors);
    int64_t floor = INT64_MAX;
    for (size_t page = pages->list.count; floors && page--;) {
        int64_t first = pages_envelope(pages, page).first;
        floor = MIN(floor, first);
        floors[page] = floor;
    }
    return floors;
}

void calendar_free(Calendar *calendar, Host *host)
{
    memory_free(host, calendar->list.items);
    *calendar = (Calendar){0};
}

static int compare_retirements(const void *left_retirement, const void *right_retirement)
{
    const Retirement *left = left_retirement;
    const Retirement *right = right_retirement;
    int order = ORDER(left->cycle, right->cycle);
    return order ? order : ORDER(left->row, right->row);
}

size_t calendar_settle(Calendar *calendar, int64_t floor)
{
    const Retirement *items = calendar->list.items;
    size_t count = calendar->list.count;
    if (calendar->is_shuffled)
        qsort(calendar->list.items, count, sizeof *items, compare_retirements);
    calendar->is_shuffled = false;
    if (floor == INT64_MAX)
        return count;
    size_t final = count - MIN(count, CALENDAR_LIMIT / 2);
    while (final < count && items[final].cycle < floor)
        final++;
    return final;
}

void calendar_drop(Calendar *calendar, size_t count)
{
    calendar->list.count -= count;
    calendar->kept_count = calendar->list.count;
    if (count)
        memmove(calendar->list.items, calendar->list.items + count,
                calendar->list.count * sizeof(Retirement));
}
