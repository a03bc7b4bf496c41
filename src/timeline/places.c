#include "timeline/places.h"

#include <inttypes.h>

#include "text/json_writer.h"
#include "timeline/analyses.h"
#include "timeline/formats.h"
#include "timeline/kind_parts.h"
#include "timeline/outline.h"

bool place_from_hit(const Timeline *timeline, uint64_t hit, Place *place)
{
    *place = (Place){(uint32_t)(hit >> 32) - 1, (uint32_t)hit};
    return timeline_is_settled(timeline) && place->lane < timeline->lanes.count &&
           place->slice < timeline->lanes.items[place->lane].slices.count;
}

static Target target_of(const Timeline *timeline, Place place)
{
    return (Target){level_of_lane(timeline, place.lane), timeline_slice(timeline, place)->start,
                    place};
}

/* The first of a lane's slices that starts at `time` or later. */
static uint32_t first_from(const Lane *lane, int64_t time)
{
    Stretch around = lane_stretch(lane, (Interval){time, time});
    return around.first +
           (around.first < around.end && lane->slices.items[around.first].start < time);
}

/* The lane's id is in `lane`. */
static Anchor anchor_for(const Timeline *timeline, Target target, Buffer *lane)
{
    lane->size = 0;
    append_level_id(lane, timeline, target.level);
    Anchor anchor = {.scope = value_text(buffer_str(lane)),
                     .position = value_time(number_subtract_saturating(
                         target.time, domain_shift(timeline, target.level.domain)))};
    if (target.place.lane == NONE)
        return anchor;
    const Slice *slice = timeline_slice(timeline, target.place);
    anchor.detail = value_text(label_name(timeline, slice->label));
    if (target.place.slice && slice[-1].start == slice->start)
        anchor.item =
            value_whole(target.place.slice -
                        first_from(&timeline->lanes.items[target.place.lane], slice->start));
    return anchor;
}

Linker linker_make(const Timeline *timeline)
{
    Host *host = timeline->workspace.host;
    return (Linker){timeline, buffer_make(host), buffer_make(host)};
}

void linker_free(Linker *linker)
{
    buffer_free(&linker->lane);
    buffer_free(&linker->link);
}

Status linker_status(const Linker *linker)
{
    TRY(buffer_status(&linker->lane));
    return buffer_status(&linker->link);
}

Value link_to_slice(Linker *linker, Place place)
{
    Anchor anchor = anchor_for(linker->timeline, target_of(linker->timeline, place), &linker->lane);
    return anchor_link(&linker->link, &timeline_kind.anchor_names, &anchor);
}

/* Names that are not UTF-8 come back from JSON changed, so the nth is trusted if none fits. */
static Place named_slice(const Timeline *timeline, uint32_t number, const Anchor *anchor,
                         int64_t time)
{
    const Lane *lane = &timeline->lanes.items[number];
    uint64_t nth = first_from(lane, time) + MIN(anchor->item.whole, NONE);
    for (uint64_t i = nth; i < lane->slices.count; i++) {
        const Slice *slice = &lane->slices.items[i];
        if (slice->start != time)
            break;
        if (str_equal(label_name(timeline, slice->label), anchor->detail.text))
            return (Place){number, (uint32_t)i};
    }
    bool is_there = nth < lane->slices.count && lane->slices.items[nth].start == time;
    return (Place){is_there ? number : NONE, (uint32_t)nth};
}

Status anchor_resolve_target(Timeline *timeline, const Anchor *anchor, Error *error, Target *target)
{
    if (!anchor->scope.known || !anchor->position.known)
        return FAIL(error, STATUS_BAD_REQUEST, "the anchor needs a lane and a time");
    *target = (Target){.place.lane = NONE};
    Status status = level_from_id(timeline, anchor->scope.text, &target->level);
    if (status == STATUS_NOT_FOUND)
        error_word(error, "there is no lane \"%.*s\"", STR_QUOTE(anchor->scope.text));
    TRY(status);
    target->time =
        number_add_saturating(anchor->position.time, domain_shift(timeline, target->level.domain));
    uint32_t lane = level_lane(timeline, target->level);
    if (lane == NONE || !anchor->detail.known)
        return STATUS_OK;
    target->place = named_slice(timeline, lane, anchor, target->time);
    if (target->place.lane == NONE)
        return FAIL(error, STATUS_NOT_FOUND, "no \"%.*s\" starts there",
                    STR_QUOTE(anchor->detail.text));
    return STATUS_OK;
}

/* Jumps */

/* The slice in the scope that is nearest to `from`, going one way from it; or one in lane NONE. */
static Place chosen_from(const Scope *scope, Place from, int way)
{
    const Lane *lane = &scope->timeline->lanes.items[from.lane];
    Stretch within = lane_within(lane, scope->span);
    for (; from.slice >= within.first && from.slice < within.end; from.slice += (uint32_t)way) {
        if (scope_has_label(scope, lane->slices.items[from.slice].label))
            return from;
    }
    return (Place){NONE, 0};
}

static Place nearest_slice(const Scope *scope, uint32_t lane, int64_t time)
{
    const Timeline *timeline = scope->timeline;
    uint32_t first = first_from(&timeline->lanes.items[lane], time);
    Place after = chosen_from(scope, (Place){lane, first}, 1);
    Place before = chosen_from(scope, (Place){lane, first - 1}, -1);
    if (after.lane == NONE || before.lane == NONE)
        return after.lane == NONE ? before : after;
    return number_distance(timeline_slice(timeline, before)->end, time) <
                   number_distance(time, timeline_slice(timeline, after)->start)
               ? before
               : after;
}

/* With `way`, the nearest slice in the first row from there on that has any. */
static Status find_in_rows(const Outline *outline, Params *params, Target *target)
{
    const Timeline *timeline = outline->timeline;
    static const char *const ways[] = {"here", "down", "up", NULL};
    size_t way = params_choice(params, "way", ways);
    uint64_t row = params_u64(params, "row", 0);
    *target = (Target){.time = timeline->start, .place.lane = NONE};
    if (params_has(params, "time") &&
        !time_parse(timeline, params_text(params, "time", STR("")), &target->time))
        params_refuse(params, "time", "nanoseconds, or a time from the start such as 1.5ms");
    TRY(params_status(params));
    for (; row < outline->row_count; row = way == 1 ? row + 1 : row - 1) {
        target->level = outline_level_at(outline, row);
        uint32_t lane = level_lane(timeline, target->level);
        if (!way)
            return STATUS_OK;
        Place place =
            lane == NONE ? target->place : nearest_slice(&outline->scope, lane, target->time);
        if (place.lane != NONE) {
            *target = target_of(timeline, place);
            return STATUS_OK;
        }
    }
    return FAIL(params->error, STATUS_NOT_FOUND, "there is no %s",
                way ? "range there" : "such row");
}

static Status find_hit(const Outline *outline, Params *params, Target *target)
{
    const Timeline *timeline = outline->timeline;
    static const char *const ways[] = {"here", "next", "previous", NULL};
    size_t way = params_choice(params, "way", ways);
    uint64_t hit = params_u64(params, "hit", 0);
    TRY(params_status(params));
    uint64_t number = (hit ^ SAMPLE_HIT) >> 32;
    if (timeline_is_settled(timeline) && number < timeline->tracks.count &&
        (uint32_t)hit < timeline->tracks.items[number].samples.count) {
        const Track *track = &timeline->tracks.items[number];
        *target = (Target){{track->domain, (uint32_t)number, 0},
                           track->samples.items[(uint32_t)hit].time,
                           {NONE, 0}};
        return STATUS_OK;
    }
    Place place;
    if (!place_from_hit(timeline, hit, &place))
        return FAIL(params->error, STATUS_NOT_FOUND, "nothing is drawn as %" PRIu64, hit);
    int step = way == 1 ? 1 : -1;
    Place beside = {place.lane, place.slice + (uint32_t)step};
    beside = way ? chosen_from(&outline->scope, beside, step) : place;
    *target = target_of(timeline, beside.lane == NONE ? place : beside);
    return STATUS_OK;
}

Status timeline_find(void *model, Params *params, Anchor *anchor)
{
    Timeline *timeline = model;
    bool has_hit = params_has(params, "hit");
    if (!has_hit && !params_has(params, "row") && !params_has(params, "time"))
        return FAIL(params->error, STATUS_BAD_REQUEST, "give an anchor, or a row and a time");
    Outline outline;
    Target target;
    Status status = outline_from_params(&outline, timeline, params, false);
    if (status == STATUS_OK)
        status = (has_hit ? find_hit : find_in_rows)(&outline, params, &target);
    outline_free(&outline);
    TRY(status);
    Buffer lane = buffer_make(timeline->workspace.host);
    *anchor = anchor_for(timeline, target, &lane);
    Interner *kept = &timeline->analyses->lane_ids;
    uint32_t number;
    status = lane.failed ? STATUS_NO_MEMORY : interner_add(kept, anchor->scope.text, &number);
    buffer_free(&lane);
    TRY(status);
    anchor->scope.text = interner_text(kept, number);
    return STATUS_OK;
}

static void put_group_id(Buffer *out, const char *name, const Timeline *timeline, Level level)
{
    Buffer id = buffer_make(out->host);
    append_group_id(&id, timeline, level);
    json_put_text(out, name, buffer_str(&id));
    out->failed |= id.failed;
    buffer_free(&id);
}

/* It is hidden unless it has a row of its own. The page then needs its groups, to open them. */
static void write_place(const Outline *outline, Target target, Buffer *out)
{
    const Timeline *timeline = outline->timeline;
    const Slice *slice = target.place.lane == NONE ? NULL : timeline_slice(timeline, target.place);
    uint64_t row = 0;
    bool is_chosen = outline_row_of(outline, target.level, &row) &&
                     (!slice || scope_has_label(&outline->scope, slice->label));
    Level shown = is_chosen ? outline_level_at(outline, row) : target.level;
    json_put_count(out, "row", row);
    json_put_bool(out, "hidden",
                  !is_chosen || shown.track != target.level.track ||
                      shown.depth != target.level.depth);
    json_put_time(out, "time", target.time);
    json_put_time(out, "start", target.time);
    json_put_time(out, "end", slice ? slice->end : target.time);
    json_put_id(out, "hit", slice ? slice_hit(target.place) : 0);
    json_put_id(out, "domain_id", timeline->domains.items[target.level.domain].id);
    json_put_count(out, "category_id", slice ? label_category(timeline, slice->label)->id : 0);
    put_group_id(out, "group", timeline, target.level);
}

Status timeline_place(void *model, const Anchor *anchor, Params *params, Buffer *out)
{
    Target target;
    TRY(anchor_resolve_target(model, anchor, params->error, &target));
    Outline outline;
    Status status = outline_from_params(&outline, model, params, false);
    if (status == STATUS_OK)
        write_place(&outline, target, out);
    outline_free(&outline);
    return status;
}

/* The row with nothing hidden or folded. A chart finds from it where that is now. */
Status timeline_spot(void *model, const Anchor *anchor, Error *error, Spot *spot)
{
    Target target;
    Anchor point = {.scope = anchor->scope, .position = value_time(0)};
    TRY(anchor_resolve_target(model, &point, error, &target));
    Outline outline;
    Status status = outline_from_params(&outline, model, &(Params){.error = error}, false);
    *spot = (Spot){0};
    if (status == STATUS_OK)
        outline_row_of(&outline, target.level, &spot->row);
    outline_free(&outline);
    return status;
}

int64_t timeline_note_time(void *model, const Anchor *anchor, int64_t time)
{
    Level level;
    if (!anchor->scope.known || level_from_id(model, anchor->scope.text, &level) != STATUS_OK)
        return time;
    return number_add_saturating(time, domain_shift(model, level.domain));
}
