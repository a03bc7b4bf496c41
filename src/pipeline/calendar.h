/* calendar.h: one thread's retirements, taken in row order and given back in time order.
 *
 * Most cores retire in order, but some logs do not. No op retires before it is fetched, so all that
 * precedes the earliest fetch of the pages still to come is final, and only what is in flight has
 * to be kept. Where a log jumps far back in time, CALENDAR_LIMIT keeps memory bounded instead, and
 * some retirements come late. */
#ifndef FERMATA_PIPELINE_CALENDAR_H
#define FERMATA_PIPELINE_CALENDAR_H

#include "pipeline/pages.h"

enum {
    CALENDAR_LIMIT = 1 << 18
};

typedef struct Retirement {
    int64_t cycle;
    uint64_t row;
    uint32_t account; /* the owner's */
} Retirement;

/* Zeroed means empty. */
typedef struct Calendar {
    ARRAY_OF(Retirement) list;
    size_t kept_count; /* after the last drop */
    bool is_shuffled;
} Calendar;

/* For each page, the earliest fetch in it or after it. NULL when memory runs out. */
int64_t *calendar_floors(const Pages *pages);

void calendar_free(Calendar *calendar, Host *host);

static inline Status calendar_add(Calendar *calendar, Host *host, Retirement retirement)
{
    size_t count = calendar->list.count;
    calendar->is_shuffled |= count && retirement.cycle < calendar->list.items[count - 1].cycle;
    return ARRAY_APPEND(host, &calendar->list, retirement);
}

/* Whether enough has been added to pay for settling. */
static inline bool calendar_is_due(const Calendar *calendar)
{
    return calendar->list.count > 2 * calendar->kept_count + 16;
}

/* Sorts the list by cycle and row, and says how many at its start are final. A floor of INT64_MAX
 * takes all. The caller uses them, and then drops them. */
size_t calendar_settle(Calendar *calendar, int64_t floor);
void calendar_drop(Calendar *calendar, size_t count);

#endif
