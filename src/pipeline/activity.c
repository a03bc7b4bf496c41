#include "pipeline/activity.h"

Status activity_init(Activity *activity, Host *host, Range cycles)
{
    activity->binning = binning_make(cycles);
    activity->bins = memory_allocate_zeroed(host, activity->binning.count, sizeof(ActivityBin));
    return activity->bins ? STATUS_OK : STATUS_NO_MEMORY;
}

/* From `cycle` on, so many more are in flight. Later bins learn of it in activity_finish. */
static void grow(Activity *activity, int64_t cycle, int by)
{
    size_t bin = binning_find(&activity->binning, cycle);
    uint64_t rest = number_distance(cycle, binning_edge(&activity->binning, bin + 1));
    activity->bins[bin].op_cycles += by * (double)rest;
    activity->bins[bin].growth += by;
}

void activity_add_life(Activity *activity, Range life)
{
    life = range_within(life, activity->binning.cycles);
    if (life.first == life.end)
        return;
    grow(activity, life.first, 1);
    grow(activity, life.end, -1);
}

static Range cycles_of(const Activity *activity, size_t first_bin, size_t end_bin)
{
    return (Range){binning_edge(&activity->binning, first_bin),
                   binning_edge(&activity->binning, end_bin)};
}

void activity_finish(Activity *activity)
{
    int64_t in_flight = 0;
    for (size_t bin = 0; bin < activity->binning.count; bin++) {
        uint64_t width = range_length(cycles_of(activity, bin, bin + 1));
        activity->bins[bin].op_cycles += (double)in_flight * (double)width;
        in_flight += activity->bins[bin].growth;
    }
}

Pace activity_part(const Activity *activity, size_t part, size_t parts)
{
    size_t first = part * activity->binning.count / parts;
    size_t end = (part + 1) * activity->binning.count / parts;
    Pace pace = {.cycles = cycles_of(activity, first, end)};
    for (const ActivityBin *bin = activity->bins + first; bin < activity->bins + end; bin++) {
        pace.retired += bin->retired;
        pace.flushes += bin->flushes;
        pace.in_flight += bin->op_cycles;
    }
    double cycles = (double)MAX(range_length(pace.cycles), 1);
    pace.ipc = (double)pace.retired / cycles;
    pace.in_flight = MAX(pace.in_flight, 0) / cycles;
    return pace;
}
