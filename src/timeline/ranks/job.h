/* job.h: the ranks of one MPI run, and the timeline that is made of them.
 *
 * Each rank that is shown becomes a domain, with a track of calls and one for each direction of
 * messages, and has a label for each of its stacks. All that is made anew when ranks come or go, or
 * the clocks change; the ranks themselves stay as they were read. */
#ifndef FERMATA_TIMELINE_RANKS_JOB_H
#define FERMATA_TIMELINE_RANKS_JOB_H

#include "scene/legend.h"
#include "timeline/ranks/rank.h"

/* A call path, in whichever ranks have it. Path 0 is the root; callers come before callees. */
typedef struct JobPath {
    uint32_t caller;
    uint32_t name;     /* in timeline->names */
    uint32_t function; /* as `name`, but the nameless stacks of two ranks are never one */
    uint64_t key;      /* as a CallPath's */
    bool is_recursive; /* it lies within a call of its own function */
    bool is_mpi;
    bool calls_mpi;
} JobPath;

/* The files that are still being read. */
typedef struct Intake Intake;

struct Job {
    Intake *intake;
    ARRAY_OF(Rank *) ranks; /* by number, once they are checked */
    size_t arrival_count;
    uint32_t size;     /* how many ranks the run had, or 0 when no file says */
    Landmark landmark; /* that aligns the clocks, or LANDMARK_COUNT */
    bool is_mended;    /* they also keep the order of its first messages */

    ARRAY_OF(Rank *) shown; /* by domain */
    ARRAY_OF(JobPath) paths;
    IdMap callees; /* by caller and function */
    Interner functions;
    ARRAY_OF(uint8_t) colors; /* a slot for each of timeline->names */
    Legend legend;            /* the costliest functions, no two of one colour */
};

/* NULL when memory runs out. */
Job *job_create(Host *host);
/* Of `timeline->job`, which may be NULL. */
void job_destroy(Timeline *timeline);

/* After the last file. */
Status job_settle(Timeline *timeline);

/* Reads `align`, and `ranks` and `without`, which are lists such as "0,4:8". Any timeline keeps
 * them, since they come before its first file. */
Status job_configure(Timeline *timeline, Params *params);

/* Takes the ranks of another settled job, which is left with none. */
Status job_absorb(Timeline *timeline, Timeline *other, Error *error);

/* A band has the messages of its direction; a call of MPI's has both. */
bool job_shows_messages(const Timeline *timeline, Place place, Direction direction);

static inline bool is_mpi_function(Str name)
{
    return str_starts_with(name, STR("MPI_"));
}

/* Then each has one row, until it is opened. */
static inline bool job_has_many_ranks(const Job *job)
{
    const size_t most_unfolded = 8;
    return job->shown.count > most_unfolded;
}

/* Where a stack's longest call is. Needs one. */
static inline Place rank_longest_call(const Rank *rank, uint32_t stack, const StackCosts *costs)
{
    return (Place){rank->first_lane + rank->stacks.items[stack].depth - 1, costs->longest};
}

/* A rank's number as tables give it: it may be -1. */
#define RANK_TYPE VALUE_AMOUNT

static inline Value rank_value(int32_t number)
{
    return value_real(number);
}

/* job_summary.c */
Status job_summarise(Timeline *timeline, Report *report);

/* vfd.c */
Status intake_finish(Timeline *timeline);
void intake_destroy(Intake *intake, Host *host);

/* job_checks.c: orders the ranks, names what is missing or foreign, and estimates the offsets. */
Status job_check(Timeline *timeline);

/* clocks.c */
Status job_estimate_offsets(Job *job, Host *host);

/* job_colors.c: once the paths are merged. */
Status job_choose_colors(Timeline *timeline);

/* job_lanes.c */
Status job_publish(Timeline *timeline);
/* Takes back what was lent, and leaves the timeline empty. */
void job_withdraw(Timeline *timeline);

#endif
