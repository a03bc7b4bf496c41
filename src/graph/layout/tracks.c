/* tracks.c: the height at which each fork runs level across its channel.
 *
 * Forks that overlap need different tracks, and which is above decides how often they cross. */
#include "graph/layout/plan.h"

#include <stdlib.h>

enum {
    CROWD = 512,      /* of pins; beyond it, forks are not compared in pairs */
    CLASH_COST = 100, /* in crossings, of two wires that would lie on each other */
};

/* A fork that is not just a straight line down. */
typedef struct Crossbar {
    Fork *fork;
    PlanPin *pins;
    uint32_t pin_count;
    double left;
    double right;
} Crossbar;

static int compare_pins(const void *one, const void *other)
{
    const PlanPin *left = one;
    const PlanPin *right = other;
    if (left->x != right->x)
        return left->x < right->x ? -1 : 1;
    return (left->arc > right->arc) - (left->arc < right->arc);
}

/* Also sorts the pins after the stem from left to right. */
static Crossbar make_crossbar(Plan *plan, Fork *fork)
{
    PlanPin *pins = &plan->pins[fork->pins.first];
    uint32_t count = fork->pins.end - fork->pins.first;
    for (uint32_t i = 0; i < count; i++)
        pins[i].x = tip_x(plan, pins[i].tip);
    if (count > 2)
        qsort(pins + 1, count - 1, sizeof *pins, compare_pins);
    return (Crossbar){fork, pins, count, MIN(pins[0].x, pins[1].x),
                      MAX(pins[0].x, pins[count - 1].x)};
}

static bool overlap(const Crossbar *one, const Crossbar *other)
{
    return one->left <= other->right && other->left <= one->right;
}

/* Whether it leaves downwards, and not simply in line with its stem. */
static bool turns_down(const Crossbar *bar, const PlanPin *pin)
{
    return !pin->is_above && pin->x != bar->pins[0].x;
}

static bool clashes(const Crossbar *upper, const PlanPin *pin, const Crossbar *lower)
{
    for (uint32_t i = 0; i < lower->pin_count; i++) {
        if (lower->pins[i].is_above && lower->pins[i].x == pin->x)
            return turns_down(upper, pin);
    }
    return false;
}

static bool spans(const Crossbar *bar, const PlanPin *pin)
{
    return pin->x >= bar->left && pin->x <= bar->right;
}

static int crossings(const Crossbar *upper, const Crossbar *lower)
{
    int count = 0;
    for (const PlanPin *pin = upper->pins; pin < upper->pins + upper->pin_count; pin++) {
        if (!pin->is_above && spans(lower, pin))
            count += clashes(upper, pin, lower) ? CLASH_COST : 1;
    }
    for (const PlanPin *pin = lower->pins; pin < lower->pins + lower->pin_count; pin++)
        count += pin->is_above && spans(upper, pin);
    return count;
}

/* Moves the last of `bars` up to where it crosses least. */
static void lift_last(Crossbar *bars, uint32_t count)
{
    Crossbar bar = bars[count - 1];
    uint32_t best = count - 1;
    int cost = 0;
    int least_cost = 0;
    for (uint32_t i = count - 1; i-- > 0;) {
        if (overlap(&bar, &bars[i]))
            cost += crossings(&bar, &bars[i]) - crossings(&bars[i], &bar);
        if (cost < least_cost) {
            least_cost = cost;
            best = i;
        }
    }
    memmove(&bars[best + 1], &bars[best], (count - 1 - best) * sizeof *bars);
    bars[best] = bar;
}

static uint32_t share_tracks(Crossbar *bars, uint32_t count)
{
    for (uint32_t i = 2; i <= count; i++)
        lift_last(bars, i);
    uint32_t track_count = 0;
    for (Crossbar *lower = bars; lower < bars + count; lower++) {
        for (Crossbar *upper = bars; upper < lower; upper++) {
            if (!overlap(upper, lower))
                continue;
            lower->fork->track = MAX(lower->fork->track, upper->fork->track + 1);
            for (PlanPin *pin = upper->pins; pin < upper->pins + upper->pin_count; pin++)
                pin->is_bent |= clashes(upper, pin, lower);
        }
        track_count = MAX(track_count, lower->fork->track + 1);
    }
    return track_count;
}

static uint32_t give_each_a_track(Crossbar *bars, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        bars[i].fork->track = i;
        for (PlanPin *pin = bars[i].pins; pin < bars[i].pins + bars[i].pin_count; pin++)
            pin->is_bent = turns_down(&bars[i], pin);
    }
    return count;
}

/* Of those that run to the right, the one that starts furthest right goes on top, and likewise to
 * the left. That is the best order for forks of two pins. */
static int compare_crossbars(const void *one, const void *other)
{
    const Crossbar *bars[] = {one, other};
    double keys[2];
    for (int i = 0; i < 2; i++)
        keys[i] = bars[i]->pins[0].x == bars[i]->left ? -bars[i]->left : bars[i]->pins[0].x;
    if (keys[0] != keys[1])
        return keys[0] < keys[1] ? -1 : 1;
    return (bars[0]->fork > bars[1]->fork) - (bars[0]->fork < bars[1]->fork);
}

static uint32_t assign_channel(Plan *plan, uint32_t channel, Crossbar *bars)
{
    uint32_t count = 0;
    uint32_t pin_count = 0;
    for (uint32_t i = plan->channels.starts[channel]; i < plan->channels.starts[channel + 1]; i++) {
        Crossbar bar = make_crossbar(plan, &plan->forks[plan->channels.members[i]]);
        if (bar.left < bar.right) {
            bars[count++] = bar;
            pin_count += bar.pin_count;
        }
    }
    qsort(bars, count, sizeof *bars, compare_crossbars);
    return pin_count > CROWD ? give_each_a_track(bars, count) : share_tracks(bars, count);
}

Status plan_assign_tracks(Plan *plan)
{
    uint32_t *channels = PLAN_ARRAY(plan, uint32_t, plan->fork_count);
    Crossbar *bars = PLAN_ARRAY(plan, Crossbar, plan->fork_count);
    plan->track_counts = PLAN_ARRAY(plan, uint32_t, plan->rank_count);
    TRY(arena_status(&plan->scratch));
    for (uint32_t i = 0; i < plan->fork_count; i++)
        channels[i] = plan->forks[i].channel;
    TRY(groups_make(&plan->scratch, channels, plan->fork_count, plan->rank_count, &plan->channels));
    for (uint32_t channel = 0; channel < plan->rank_count; channel++)
        plan->track_counts[channel] = assign_channel(plan, channel, bars);
    return STATUS_OK;
}
