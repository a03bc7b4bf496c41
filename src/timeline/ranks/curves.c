#include "timeline/ranks/curves.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "timeline/analyses.h"
#include "timeline/lane_index.h"
#include "timeline/ranks/job.h"

enum {
    LEAF_STEPS = 32
};

/* Counters that are tracks */

static int compare_times(const void *left, const void *right)
{
    return ORDER(*(const int64_t *)left, *(const int64_t *)right);
}

static void merge_times(Readings *readings, const Track *const *tracks, int64_t end)
{
    size_t count = 0;
    for (size_t column = 0; column < readings->width; column++) {
        for (size_t i = 0; i < tracks[column]->samples.count; i++)
            readings->times[count++] = tracks[column]->samples.items[i].time;
    }
    if (readings->width > 1)
        qsort(readings->times, count, sizeof *readings->times, compare_times);
    for (size_t i = 0; i < count; i++) {
        if (!i || readings->times[i] != readings->times[readings->count - 1])
            readings->times[readings->count++] = readings->times[i];
    }
    readings->times[readings->count] = end;
}

static Status read_tracks(const Timeline *timeline, const Track *const *tracks, Readings *readings)
{
    Host *host = timeline->workspace.host;
    size_t most = 0;
    for (size_t column = 0; column < readings->width; column++)
        most += tracks[column]->samples.count;
    readings->times = memory_allocate(host, most + 1, sizeof *readings->times);
    if (!readings->times)
        return STATUS_NO_MEMORY;
    merge_times(readings, tracks, timeline->end);
    readings->rows = memory_allocate(host, readings->count, readings->width * sizeof(double));
    if (!readings->rows)
        return STATUS_NO_MEMORY;
    for (size_t column = 0; column < readings->width; column++) {
        const Sample *samples = tracks[column]->samples.items;
        for (size_t step = 0, seen = 0; step < readings->count; step++) {
            while (seen < tracks[column]->samples.count &&
                   samples[seen].time <= readings->times[step])
                seen++;
            readings->rows[step * readings->width + column] = seen ? samples[seen - 1].value : NAN;
        }
    }
    return STATUS_OK;
}

/* A domain that has none of the formula's counters gets no steps. */
static Status read_domain(Curves *curves, const Domain *domain, Readings *readings)
{
    const Timeline *timeline = curves->timeline;
    size_t most = domain->end_track - domain->first_track;
    const Track **tracks = arena_allocate(&curves->arena, most, sizeof(const Track *));
    readings->variables = memory_allocate(timeline->workspace.host, most, sizeof(uint32_t));
    if (!tracks || !readings->variables)
        return STATUS_NO_MEMORY;
    for (size_t i = domain->first_track; i < domain->end_track; i++) {
        uint32_t variable =
            curves->recipe.vocabulary->track_variables[timeline->track_order.items[i]];
        if (!variable || !formula_uses(&curves->recipe.formula, variable))
            continue;
        tracks[readings->width] = timeline_ordered_track(timeline, i);
        readings->variables[readings->width++] = variable;
    }
    return readings->width ? read_tracks(timeline, tracks, readings) : STATUS_OK;
}

/* Making */

static Status add_curve(Curves *curves, const Party *party)
{
    const Timeline *timeline = curves->timeline;
    Host *host = timeline->workspace.host;
    TRY(ARRAY_RESERVE(host, &curves->list, curves->list.count + 1));
    Curve curve = {.party = party};
    Status status = STATUS_OK;
    if (timeline->job)
        curve.readings = timeline->job->shown.items[party->domain]->readings;
    else
        status = read_domain(curves, &timeline->domains.items[party->domain], &curve.readings);
    if (status == STATUS_OK && curve.readings.count)
        curves->list.items[curves->list.count++] = curve;
    else if (!timeline->job)
        readings_free(&curve.readings, host);
    return status;
}

Status curves_create(Timeline *timeline, Str formula, Focus focus, Error *error, Curves **made)
{
    Host *host = timeline->workspace.host;
    Curves *curves = *made = MEMORY_NEW(host, Curves);
    if (!curves) {
        focus_free(&focus, host);
        return STATUS_NO_MEMORY;
    }
    *curves = (Curves){.timeline = timeline, .arena = arena_make(host), .focus = focus};
    curves->asked = arena_copy(&curves->arena, formula);
    const Vocabulary *vocabulary;
    const Parties *parties;
    TRY(vocabulary_get(timeline, &vocabulary));
    TRY(timeline_parties(timeline, &parties));
    TRY(recipe_compile(&curves->recipe, vocabulary, &curves->arena, formula, error));
    curves->scratch =
        arena_allocate(&curves->arena, CURVE_BLOCK * vocabulary->names.count, sizeof(double));
    for (size_t i = 0; i < parties->count; i++)
        TRY(add_curve(curves, parties->items[i]));
    return arena_status(&curves->arena);
}

static void forget_values(Curve *curve, Host *host)
{
    memory_free(host, curve->values);
    lane_index_destroy(host, curve->index);
    curve->values = NULL;
    curve->index = NULL;
}

void curves_destroy(Curves *curves)
{
    if (!curves)
        return;
    Host *host = curves->arena.host;
    for (size_t i = 0; i < curves->list.count; i++) {
        forget_values(&curves->list.items[i], host);
        if (!curves->timeline->job)
            readings_free(&curves->list.items[i].readings, host);
    }
    memory_free(host, curves->list.items);
    focus_free(&curves->focus, host);
    arena_free(&curves->arena);
    memory_free(host, curves);
}

Status curves_get(Timeline *timeline, Params *params, bool is_focused, Curves **curves)
{
    Str formula = params_text(params, "formula", STR(""));
    Focus focus = {0};
    Status status =
        is_focused ? focus_from_params(&focus, timeline, params, true) : params_status(params);
    *curves = NULL;
    if (status != STATUS_OK || (is_focused && (!focus.labels || !timeline->job))) {
        focus_free(&focus, timeline->workspace.host);
        return status;
    }
    Curves **kept = &timeline->analyses->curves[is_focused];
    bool is_kept = *kept && (*kept)->focus.key == focus.key && str_equal((*kept)->asked, formula);
    if (is_kept) {
        focus_free(&focus, timeline->workspace.host);
    } else {
        Curves *made;
        status = curves_create(timeline, formula, focus, params->error, &made);
        curves_destroy(status == STATUS_OK ? *kept : made);
        *kept = status == STATUS_OK ? made : *kept;
    }
    *curves = *kept;
    return status;
}

/* Values */

static void fill_rows(const Curves *curves, const Curve *curve, size_t first, size_t count)
{
    const Readings *readings = &curve->readings;
    size_t size = curves->recipe.vocabulary->names.count;
    int64_t origin = curves->timeline->start - curve->party->shift;
    for (size_t i = 0; i < count; i++) {
        const int64_t *times = readings->times + first + i;
        const double *own = readings->rows + (first + i) * readings->width;
        double *values = curves->scratch + i * size;
        values[VARIABLE_SECONDS] = (double)number_distance(times[0], times[1]) / 1e9;
        values[VARIABLE_MOMENT] = (double)number_distance(origin, times[1]) / 1e9;
        for (size_t column = 0; column < readings->width; column++)
            values[readings->variables[column]] = own[column];
        recipe_complete(values);
    }
}

/* What a party does not count stays unknown. */
static void clear_rows(const Curves *curves, size_t count)
{
    size_t size = curves->recipe.vocabulary->names.count;
    for (size_t i = 0; i < count * size; i++)
        curves->scratch[i] = i % size == VARIABLE_CALLS ? 1 : NAN;
}

static void evaluate_cleared(const Curves *curves, const Curve *curve, size_t first, size_t count,
                             double *results)
{
    const Readings *readings = &curve->readings;
    size_t size = curves->recipe.vocabulary->names.count;
    fill_rows(curves, curve, first, count);
    formula_evaluate_rows(&curves->recipe.formula, curves->scratch, size, count, results);
    for (size_t i = 0; (readings->has_own_time || curves->focus.labels) && i < count; i++) {
        bool has_run = !readings->has_own_time || curves->scratch[i * size + VARIABLE_SECONDS] > 0;
        if (!has_run ||
            !focus_has(&curves->focus, curve->party->first_label + readings->stacks[first + i]))
            results[i] = NAN;
    }
}

void curve_evaluate(const Curves *curves, const Curve *curve, size_t first, size_t count,
                    double *results)
{
    clear_rows(curves, count);
    evaluate_cleared(curves, curve, first, count, results);
}

static inline void add_crest(Crest *crest, Crest other)
{
    if (!(crest->length > 0)) {
        *crest = other;
    } else if (other.length > 0) {
        crest->low = MIN(crest->low, other.low);
        crest->high = MAX(crest->high, other.high);
        crest->value = other.length > crest->length ? other.value : crest->value;
        crest->length = MAX(crest->length, other.length);
    }
}

static void merge_crests(void *into, const void *later)
{
    add_crest(into, *(const Crest *)later);
}

static void add_steps(Crest *crest, const Curve *curve, size_t first, size_t end)
{
    const int64_t *times = curve->readings.times;
    for (size_t step = first; step < end; step++) {
        float value = curve->values[step];
        float length = (float)number_distance(times[step], times[step + 1]) + 1;
        if (!isnan(value))
            add_crest(crest, (Crest){value, value, value, length});
    }
}

static Status fill_values(const Curves *curves, Curve *curve)
{
    size_t total = curve->readings.count;
    clear_rows(curves, MIN(total, CURVE_BLOCK));
    for (size_t first = 0; first < total; first += CURVE_BLOCK) {
        double results[CURVE_BLOCK];
        size_t count = MIN(total - first, CURVE_BLOCK);
        evaluate_cleared(curves, curve, first, count, results);
        for (size_t i = 0; i < count; i++)
            curve->values[first + i] = fabs(results[i]) <= FLT_MAX ? (float)results[i] : NAN;
        for (size_t step = first; step + LEAF_STEPS <= first + count; step += LEAF_STEPS) {
            Crest leaf = {0};
            add_steps(&leaf, curve, step, step + LEAF_STEPS);
            TRY(zoom_index_set(curve->index, step / LEAF_STEPS, &leaf));
        }
    }
    return STATUS_OK;
}

Status curve_prepare(const Curves *curves, Curve *curve)
{
    Host *host = curves->arena.host;
    if (curve->values)
        return STATUS_OK;
    curve->values = memory_allocate(host, curve->readings.count, sizeof *curve->values);
    curve->index = MEMORY_NEW(host, ZoomIndex);
    if (curve->index)
        zoom_index_init(curve->index, host, sizeof(Crest), merge_crests);
    Status status = curve->values && curve->index ? fill_values(curves, curve) : STATUS_NO_MEMORY;
    if (status != STATUS_OK)
        forget_values(curve, host);
    return status;
}

Crest curve_crest(const Curve *curve, size_t first, size_t end)
{
    Crest crest = {0};
    size_t first_leaf = (first + LEAF_STEPS - 1) / LEAF_STEPS;
    size_t end_leaf = end / LEAF_STEPS;
    if (first_leaf >= end_leaf) {
        add_steps(&crest, curve, first, end);
        return crest;
    }
    add_steps(&crest, curve, first, first_leaf * LEAF_STEPS);
    zoom_index_merge(curve->index, first_leaf, end_leaf, &crest);
    add_steps(&crest, curve, end_leaf * LEAF_STEPS, end);
    return crest;
}

Slot curve_color(const Curves *curves, const Curve *curve)
{
    /* The deep colours, far apart in hue: a pale line is hard to see. */
    static const uint8_t categories[] = {1, 7, 11, 3, 9, 13, 5};
    const Timeline *timeline = curves->timeline;
    uint64_t number = timeline->job ? timeline->domains.items[curve->party->domain].id
                                    : (uint64_t)curve->party->number;
    return palette_category(categories[number % COUNT_OF(categories)]);
}
