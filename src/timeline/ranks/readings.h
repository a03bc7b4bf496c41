/* readings.h: what some counters did in each step of a stretch of time. */
#ifndef FERMATA_TIMELINE_RANKS_READINGS_H
#define FERMATA_TIMELINE_RANKS_READINGS_H

#include "base/bisect.h"
#include "base/memory.h"

/* Zeroed means none. */
typedef struct Readings {
    size_t count;
    size_t width;
    int64_t *times;      /* step N lasts from times[N] to times[N + 1], by the party's own clock */
    uint32_t *stacks;    /* by step: the one that is charged; or NULL */
    double *rows;        /* `width` values for each step */
    uint32_t *variables; /* by column: its place among the names that formulas know */
    bool has_own_time;   /* the last column is the step's seconds, which its times do not tell */
} Readings;

static inline void readings_free(Readings *readings, Host *host)
{
    memory_free(host, readings->times);
    memory_free(host, readings->stacks);
    memory_free(host, readings->rows);
    memory_free(host, readings->variables);
    *readings = (Readings){0};
}

/* How many steps end at or before `time`, given that `low` of them do. It looks nearby first. */
static inline size_t readings_ended_by(const Readings *readings, size_t low, int64_t time)
{
    size_t high = low;
    for (size_t stride = 1; high < readings->count && readings->times[high + 1] <= time;
         stride *= 2) {
        low = high + 1;
        high = high + stride < readings->count ? high + stride : readings->count;
    }
    size_t count;
    BISECT(count, low, high, readings->times[count + 1] <= time);
    return count;
}

#endif
