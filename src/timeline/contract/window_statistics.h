/* window_statistics.h: the viewport contract's statistics, of the ranges that a window returns. */
#ifndef FERMATA_TIMELINE_CONTRACT_WINDOW_STATISTICS_H
#define FERMATA_TIMELINE_CONTRACT_WINDOW_STATISTICS_H

#include "timeline/timeline.h"

typedef struct Statistic {
    const Domain *domain;
    const Category *category;
    Str message;
    uint64_t count;
    uint64_t observed_count;
    uint64_t total;
    uint64_t shortest;
    uint64_t longest;
} Statistic;

typedef struct WindowStatistics {
    const Timeline *timeline;
    Interval window;
    IdMap places; /* by a label's group: its place in the list, plus one */
    ARRAY_OF(Statistic) list;
} WindowStatistics;

WindowStatistics window_statistics_make(const Timeline *timeline, Interval window);
void window_statistics_free(WindowStatistics *statistics);
Status window_statistics_add(WindowStatistics *statistics, const Slice *slice);

/* The member `statistics`. Nothing can be added afterwards. */
void window_statistics_write_json(WindowStatistics *statistics, Buffer *out);

/* The members that a range, a mark and a statistic begin with. */
void head_write_json(Str message, const Domain *domain, const Category *category, Buffer *out);

#endif
