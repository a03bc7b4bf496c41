#include "timeline/contents.h"

#include "timeline/lane_index.h"

typedef struct Reading {
    const Scope *scope;
    ContentKind kind;
    uint64_t passed;
    uint64_t first;
    uint64_t end;
    ContentVisitor *visitor;
    void *context;
} Reading;

static bool has_slice(const Scope *scope, Place place)
{
    const Slice *slice = timeline_slice(scope->timeline, place);
    return scope_has_label(scope, slice->label) && slice->start < scope->span.end &&
           (slice->end > scope->span.first || slice->start == scope->span.first);
}

static bool is_chosen(const Reading *reading, uint32_t source, uint32_t index)
{
    const Scope *scope = reading->scope;
    if (reading->kind == CONTENT_SLICES)
        return scope_has_label(scope,
                               timeline_slice(scope->timeline, (Place){source, index})->label);
    const Link *link = &scope->timeline->links.items[index];
    return has_slice(scope, link->from) && has_slice(scope, link->to);
}

/* Where all are chosen, those before the first are passed over at once. */
static Status read_stretch(Reading *reading, uint32_t source, Stretch stretch, bool are_all_chosen)
{
    if (are_all_chosen && reading->passed < reading->first) {
        uint64_t skipped = MIN(reading->first - reading->passed, stretch.end - stretch.first);
        reading->passed += skipped;
        stretch.first += (uint32_t)skipped;
    }
    for (uint32_t i = stretch.first; i < stretch.end && reading->passed < reading->end; i++) {
        if ((are_all_chosen || is_chosen(reading, source, i)) &&
            reading->passed++ >= reading->first)
            TRY(reading->visitor(reading->context, source, i));
    }
    return STATUS_OK;
}

static uint32_t samples_before(const Track *track, int64_t time)
{
    return time == INT64_MIN ? 0 : (uint32_t)counter_samples_until(track, time - 1);
}

static Status read_track(Reading *reading, uint32_t number)
{
    const Scope *scope = reading->scope;
    const Track *track = &scope->timeline->tracks.items[number];
    if (!scope->domains[track->domain])
        return STATUS_OK;
    if (reading->kind == CONTENT_SAMPLES) {
        Stretch samples = {samples_before(track, scope->span.first),
                           samples_before(track, scope->span.end)};
        return read_stretch(reading, number, samples, true);
    }
    for (uint32_t lane = track->first_lane; lane < track->first_lane + track->lane_count; lane++)
        TRY(read_stretch(reading, lane,
                         lane_within(&scope->timeline->lanes.items[lane], scope->span),
                         !scope->is_narrowed));
    return STATUS_OK;
}

static Status read_all(Reading *reading)
{
    const Timeline *timeline = reading->scope->timeline;
    if (reading->kind == CONTENT_LINKS && timeline_is_settled(timeline))
        return read_stretch(reading, 0, (Stretch){0, (uint32_t)timeline->links.count}, false);
    for (size_t i = 0; i < timeline->track_order.count && reading->passed < reading->end; i++)
        TRY(read_track(reading, timeline->track_order.items[i]));
    return STATUS_OK;
}

uint64_t contents_count(const Scope *scope, ContentKind kind)
{
    Reading reading = {scope, kind, .first = UINT64_MAX, .end = UINT64_MAX};
    read_all(&reading);
    return reading.passed;
}

Status contents_visit(const Scope *scope, ContentKind kind, uint64_t first, uint64_t end,
                      ContentVisitor *visitor, void *context)
{
    return read_all(&(Reading){scope, kind, 0, first, end, visitor, context});
}
