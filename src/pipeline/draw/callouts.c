/* callouts.c: labels on the few stays that stand out, which a pixel alone would not show. */
#include "base/number_text.h"
#include "pipeline/draw/chart.h"
#include "scene/marks.h"
#include "text/utf8.h"

#include <math.h>
#include <stdlib.h>

enum {
    CALLOUT_LIMIT = 5,    /* of those that have ended, and again of those that have not */
    CALLOUT_SPACING = 40, /* pixels between two of them */
    CALLOUT_LEADER = 28,
    CALLOUT_NAME_LIMIT = 16,
    RING_SIZE = 9,
    SHORTEST_CALLOUT = 8, /* cycles */
};

/* How many times the median bin's longest stay one must last, to be called out. */
static const double callout_ratio = 1.5;
/* Where more than CALLOUT_LIMIT are about as long as each other, none of them stands out. */
static const double alike_ratio = 1.1;

typedef struct Candidate {
    Stay stay;
    Box box;
} Candidate;

typedef struct Callouts {
    const Chart *chart;
    double taken[2 * CALLOUT_LIMIT + 1];
    size_t taken_count;
    Buffer text;
} Callouts;

static int compare_longest_first(const void *left_pointer, const void *right_pointer)
{
    const Stay *left = &((const Candidate *)left_pointer)->stay;
    const Stay *right = &((const Candidate *)right_pointer)->stay;
    return left->span != right->span ? ORDER(right->span, left->span)
                                     : ORDER(left->row, right->row);
}

static Str word(Callouts *callouts, const Stay *stay, bool is_open)
{
    Buffer *text = &callouts->text;
    Str name =
        stay->phase ? stages_get(&callouts->chart->pipeline->stages, stay->stage)->name : STR("op");
    text->size = 0;
    buffer_append(text, utf8_head(name, CALLOUT_NAME_LIMIT));
    buffer_append_c(text, is_open ? " never ends: " : " ");
    append_counted(text, stay->span, "cycle");
    return buffer_str(text);
}

/* The label goes to the right, above the diagonal; else to the left; else on the stay itself. */
static void draw_callout(Callouts *callouts, const Candidate *candidate, bool is_open)
{
    Scene *scene = callouts->chart->scene;
    Box area = callouts->chart->area;
    Str text = word(callouts, &candidate->stay, is_open);
    Ink ink = {SLOT_ALERT, 1, 0, stay_hit(&candidate->stay)};
    Box ring = box_grown(candidate->box, RING_SIZE - 1, RING_SIZE - candidate->box.height);
    double y = ring.y + ring.height / 2;
    scene_outline(scene, ring, ink);

    Box label = tag_box(ring.x + ring.width + CALLOUT_LEADER, y, text);
    double leader_x = label.x - CALLOUT_LEADER;
    if (label.x + label.width > area.x + area.width) {
        leader_x = ring.x - CALLOUT_LEADER;
        label.x = leader_x - label.width;
    }
    if (label.x < area.x)
        label.x =
            (MAX(ring.x, area.x) + MIN(ring.x + ring.width, area.x + area.width) - label.width) / 2;
    else
        scene_rectangle(scene, (Box){leader_x, y - 0.5, CALLOUT_LEADER, 1}, ink);
    label.y = CLAMP(label.y, area.y, area.y + area.height - TAG_HEIGHT);
    scene_tag(scene, label, text, ink);
}

static bool take_room(Callouts *callouts, Box box)
{
    for (size_t i = 0; i < callouts->taken_count; i++) {
        if (fabs(callouts->taken[i] - box.y) < CALLOUT_SPACING)
            return false;
    }
    if (!boxes_meet(box, callouts->chart->area))
        return false;
    callouts->taken[callouts->taken_count++] = box.y;
    return true;
}

static void draw_longest(Callouts *callouts, const Candidate *ranked, size_t count,
                         double threshold, bool are_open)
{
    const Candidate *chosen[CALLOUT_LIMIT + 1];
    size_t wanted = are_open ? CALLOUT_LIMIT : CALLOUT_LIMIT + 1;
    size_t chosen_count = 0;
    for (size_t i = 0; i < count && chosen_count < wanted; i++) {
        if ((double)ranked[i].stay.span < threshold)
            break;
        if (!take_room(callouts, ranked[i].box))
            continue;
        chosen[chosen_count++] = &ranked[i];
        /* Beside one that towers, the lesser would only be noise. */
        threshold = MAX(threshold, (double)ranked[i].stay.span / 2);
    }
    double usual = chosen_count > CALLOUT_LIMIT ? (double)chosen[CALLOUT_LIMIT]->stay.span : 0;
    for (size_t i = 0; i < chosen_count && (double)chosen[i]->stay.span > usual * alike_ratio; i++)
        draw_callout(callouts, chosen[i], are_open);
}

static void rank(const Chart *chart, const Bins *bins, bool are_open, Candidate *ranked)
{
    for (size_t i = 0; i < bins->count; i++) {
        Envelope shown = outline_shown(&bins->items[i], chart->look.hide_flushed);
        Stay stay = are_open ? chart_open_stay(chart, &shown) : shown.longest;
        ranked[i] = (Candidate){stay, chart_stay_box(chart, chart_bin_box(chart, bins, i), &stay)};
    }
    qsort(ranked, bins->count, sizeof *ranked, compare_longest_first);
}

Status chart_draw_callouts(const Chart *chart, const Bins *bins)
{
    if (!bins->count)
        return STATUS_OK;
    Host *host = chart->pipeline->workspace.host;
    Candidate *ended = memory_allocate(host, 2 * bins->count, sizeof *ended);
    if (!ended)
        return STATUS_NO_MEMORY;
    Candidate *open = ended + bins->count;
    rank(chart, bins, false, ended);
    rank(chart, bins, true, open);

    /* Every log ends with ops in flight. Only those that outlast all others are stuck. */
    Callouts callouts = {.chart = chart, .text = buffer_make(host)};
    const Candidate *median = &ended[bins->count / 2];
    double usual = MAX((double)median->stay.span * callout_ratio, SHORTEST_CALLOUT);
    draw_longest(&callouts, open, bins->count, MAX(usual, (double)ended[0].stay.span), true);
    draw_longest(&callouts, ended, bins->count, usual, false);
    Status status = buffer_status(&callouts.text);
    buffer_free(&callouts.text);
    memory_free(host, ended);
    return status;
}
