#include "native/watch.h"

#include "native/file.h"

#define MILLISECONDS(count) ((uint64_t)(count)*1000 * 1000)

enum {
    FIRST_PATIENCE_MILLISECONDS = 1000,
    /* A longer pause is the user's, and says nothing of the simulator. */
    LONGEST_PATIENCE_MILLISECONDS = 60 * 1000,
    /* Looking at thousands of files, and reading them anew, take at most this part of the time. */
    LOOKING_SHARE = 50,
    RELOADING_SHARE = 4,
};

bool watch_is_possible(const Group *group)
{
    for (size_t i = 0; i < group->count; i++) {
        if (!path_is_lasting(group->members[i].path.data))
            return false;
    }
    return group->count > 0;
}

Watch watch_make(uint64_t trace, Group *group, bool follows, uint64_t now)
{
    return (Watch){
        .trace = trace,
        .group = group,
        .follows = follows,
        .stamp = stamp_take(group),
        .changed_at = now,
        .patience = MILLISECONDS(FIRST_PATIENCE_MILLISECONDS),
        .load_started = now,
    };
}

bool watch_tails(const Watch *watch)
{
    return watch->follows && !watch->group->source.is_set;
}

static void note_change(Watch *watch, Change change, bool is_tailed, uint64_t now)
{
    uint64_t silence = now - watch->changed_at;
    watch->changed_at = now;
    if (change == CHANGE_GROWN && (is_tailed || !watch->follows))
        return;
    if (change == CHANGE_GROWN && !watch->is_stale)
        watch->patience =
            CLAMP(2 * silence, watch->patience, MILLISECONDS(LONGEST_PATIENCE_MILLISECONDS));
    if (change == CHANGE_REWRITTEN)
        watch->patience = MILLISECONDS(FIRST_PATIENCE_MILLISECONDS);
    watch->stale_since = watch->is_stale ? watch->stale_since : now;
    watch->is_stale = true;
    watch->follows = true;
}

/* What shows early is read along with its writer. Anything else had better be complete. */
static bool is_time_to_reload(const Watch *watch, const Trace *trace, uint64_t now)
{
    if (!watch->stamp.is_whole)
        return false;
    if (trace->format && trace->format->shows_early)
        return true;
    uint64_t longest_wait =
        2 * MILLISECONDS(FIRST_PATIENCE_MILLISECONDS) + RELOADING_SHARE * watch->load_time;
    return !trace_is_loading(trace) &&
           (now > watch->changed_at || now - watch->stale_since > longest_wait);
}

/* An empty file has a simulator yet to write it. */
static bool is_time_to_end(const Watch *watch, const Trace *trace, uint64_t now)
{
    if (!trace->has_caught_up || !watch->stamp.size)
        return false;
    if (trace->format && !trace->format->shows_early)
        return true;
    return now - watch->changed_at >= watch->patience;
}

static void prepare_reload(Watch *watch, uint64_t now)
{
    Group *group = watch->group;
    group->source.size = 0;
    for (Member *member = group->members; member < group->members + group->count; member++) {
        member->size = file_size(member->path.data);
        group->source.size += member->size;
    }
    watch->is_stale = false;
    watch->load_started = now;
    watch->load_time = 0;
}

Advice watch_advise(Watch *watch, const Trace *trace, bool is_tailed)
{
    Host *host = trace->workspace.host;
    uint64_t now = host->nanoseconds(host);
    if (now < watch->next_look)
        return ADVICE_NONE;
    Change change = stamp_renew(&watch->stamp, watch->group);
    uint64_t effort = host->nanoseconds(host) - now;
    watch->next_look = now + MAX(MILLISECONDS(WATCH_MILLISECONDS), LOOKING_SHARE * effort);
    watch->follows &= !trace->was_cancelled || watch->is_stale;
    if (change != CHANGE_NONE)
        note_change(watch, change, is_tailed, now);
    if (!watch->load_time && !trace_is_loading(trace))
        watch->load_time = now - watch->load_started;

    if (watch->is_stale && is_time_to_reload(watch, trace, now)) {
        prepare_reload(watch, now);
        return ADVICE_RELOAD;
    }
    return is_tailed && is_time_to_end(watch, trace, now) ? ADVICE_END : ADVICE_NONE;
}
