/* inspect.c: all that is known about a range, a mark, a counter's sample or a point in a lane. */
#include <inttypes.h>

#include "text/json_scan.h"
#include "text/json_writer.h"
#include "text/utf8.h"
#include "timeline/arguments.h"
#include "timeline/kind_parts.h"
#include "timeline/lane_index.h"
#include "timeline/links.h"
#include "timeline/places.h"
#include "timeline/ranks/rank_rows.h"
#include "timeline/titles.h"
#include "timeline/walk.h"

enum {
    LISTED_ARROW_LIMIT = 200,
    BRIEF_ARGUMENT_LIMIT = 3,
    BRIEF_VALUE_LIMIT = 80,
};

typedef struct Inspection {
    Timeline *timeline;
    Report *report;
    bool is_brief;
    Buffer text;
    Buffer name;
    Buffer value;
    Linker linker;
} Inspection;

static void add_text(Report *report, const char *name, const char *title, Value value)
{
    report_add(report, (Column){name, title, VALUE_TEXT, NULL}, value);
}

static void add_span(Report *report, const char *name, const char *title, Value value)
{
    report_add(report, (Column){name, title, VALUE_SPAN, "ns"}, value);
}

static void add_whereabouts(Inspection *inspection, Target target)
{
    const Timeline *timeline = inspection->timeline;
    Report *report = inspection->report;
    add_span(report, "at", "At", value_whole(number_distance(timeline->start, target.time)));
    report_add(report, (Column){"start", NULL, VALUE_TIME, NULL}, value_time(target.time));
    append_level_title(&inspection->text, timeline, target.level);
    add_text(report, "track", "Lane", value_text(buffer_str(&inspection->text)));
    add_text(report, "domain", "Domain",
             value_text(timeline->domains.items[target.level.domain].name.text));
}

/* What the ranges within it leave uncovered. On a stack, the next lane has all that matter. */
static Status find_self_time(const Timeline *timeline, Place place, uint64_t *self)
{
    const Slice *slice = timeline_slice(timeline, place);
    Track below = *lane_track(timeline, place.lane);
    *self = slice_length(slice);
    if (below.kind == TRACK_THREAD) {
        below.lane_count -= place.lane + 1 - below.first_lane;
        below.lane_count = below.is_stack ? MIN(below.lane_count, 1) : below.lane_count;
        below.first_lane = place.lane + 1;
    } else if (!track_nests(&below)) {
        return STATUS_OK;
    }
    Walk walk = {0};
    Status status = walk_add(&walk, timeline, &below, (Range){slice->start, slice->end});
    int64_t covered_until = slice->start;
    for (Place next; walk_next(&walk, timeline, &next);) {
        const Slice *inner = timeline_slice(timeline, next);
        if (inner == slice || inner->start < slice->start || inner->end > slice->end)
            continue;
        *self -= number_distance(MAX(covered_until, inner->start), MAX(covered_until, inner->end));
        covered_until = MAX(covered_until, inner->end);
    }
    walk_free(&walk, timeline->workspace.host);
    return status;
}

static Status add_times(Inspection *inspection, Target target)
{
    const Timeline *timeline = inspection->timeline;
    Report *report = inspection->report;
    const Track *track = lane_track(timeline, target.place.lane);
    const Slice *slice = timeline_slice(timeline, target.place);
    bool has_length = track->kind != TRACK_MARKS && !slice->is_incomplete;
    uint64_t gpu = launched_gpu_time(timeline, track, (Interval){slice->start, slice->end});
    add_text(report, "incomplete", "Incomplete",
             value_if(slice->is_incomplete, value_text(STR("it never ends"))));
    add_span(report, "duration", "Duration",
             value_if(has_length, value_whole(slice_length(slice))));
    if (!inspection->is_brief) {
        uint64_t self;
        TRY(find_self_time(timeline, target.place, &self));
        add_span(report, "self", "Self", value_if(has_length, value_whole(self)));
    }
    add_span(report, "gpu", "GPU time", value_if(gpu, value_whole(gpu)));
    report_add(report, (Column){"end", NULL, VALUE_TIME, NULL},
               value_if(has_length, value_time(slice->end)));
    return STATUS_OK;
}

static void add_brief_argument(Inspection *inspection, Str name, Str value)
{
    Report *report = inspection->report;
    const char *title = arena_copy(&report->arena, utf8_head(name, BRIEF_VALUE_LIMIT)).data;
    const char *field = arena_printf(&report->arena, "argument %s", title).data;
    add_text(report, field, title, value_text(utf8_head(value, BRIEF_VALUE_LIMIT)));
}

static Status add_arguments(Inspection *inspection, const Slice *slice)
{
    static const Column columns[] = {{"name", "Name", VALUE_TEXT, NULL},
                                     {"value", "Value", VALUE_TEXT, NULL}};
    DetailsCursor cursor = details_cursor(&inspection->timeline->details);
    inspection->text.size = 0;
    Status status = append_arguments(&inspection->text, inspection->timeline, &cursor, slice);
    details_cursor_close(&cursor);
    TRY(status);
    if (!inspection->is_brief)
        report_begin_section(inspection->report, "arguments", "Arguments", columns,
                             COUNT_OF(columns));
    JsonScan scan = json_scan(buffer_str(&inspection->text));
    size_t count = 0;
    for (bool more = json_scan_open(&scan); more; more = json_scan_on(&scan)) {
        Str name = json_token_text(json_scan_key(&scan), &inspection->name);
        Str value = json_token_text(json_scan_value(&scan), &inspection->value);
        if (!inspection->is_brief)
            report_add_row(inspection->report, (Value[]){value_text(name), value_text(value)});
        else if (count++ < BRIEF_ARGUMENT_LIMIT)
            add_brief_argument(inspection, name, value);
    }
    return STATUS_OK;
}

static void add_arrow_rows(Inspection *inspection, LinkList links, bool leave)
{
    static const char *const words[][2] = {
        [LINK_LAUNCH] = {"launched by", "launches"}, [LINK_FLOW] = {"follows", "leads to"}};
    const Timeline *timeline = inspection->timeline;
    for (size_t i = 0; i < MIN(links.count, LISTED_ARROW_LIMIT); i++) {
        const Link *link = &links.items[i];
        Place place = leave ? link->to : link->from;
        const Slice *other = timeline_slice(timeline, place);
        Value row[] = {
            value_text(str_from_c(words[link->kind][leave])),
            value_text(label_name(timeline, other->label)),
            value_whole(number_distance(timeline_slice(timeline, link->from)->start,
                                        timeline_slice(timeline, link->to)->start)),
            slice_duration(other),
            link_to_slice(&inspection->linker, place),
        };
        report_add_row(inspection->report, row);
    }
}

static void add_arrows(Inspection *inspection, Place place)
{
    static const Column columns[] = {
        {"relation", "Relation", VALUE_TEXT, NULL}, {"label", "Name", VALUE_TEXT, NULL},
        {"delay", "Delay", VALUE_SPAN, "ns"},       {"duration", "Duration", VALUE_SPAN, "ns"},
        {"anchor", NULL, VALUE_LINK, NULL},
    };
    Stretch own = {place.slice, place.slice + 1};
    report_begin_section(inspection->report, "arrows", "Arrows", columns, COUNT_OF(columns));
    add_arrow_rows(inspection, links_to(inspection->timeline, place.lane, own), false);
    add_arrow_rows(inspection, links_from(inspection->timeline, place.lane, own), true);
}

static Status inspect_slice(Inspection *inspection, Target target)
{
    const Timeline *timeline = inspection->timeline;
    Report *report = inspection->report;
    const Slice *slice = timeline_slice(timeline, target.place);
    const Label *label = &timeline->labels.items[slice->label];
    report->title = label_name(timeline, slice->label);
    add_text(report, "name", NULL, value_text(report->title));
    TRY(add_times(inspection, target));
    add_whereabouts(inspection, target);
    if (timeline->job) {
        report_add(report,
                   (Column){"depth", inspection->is_brief ? NULL : "Depth", VALUE_COUNT, NULL},
                   value_whole(target.level.depth));
        return job_inspect(inspection->timeline, target.place, inspection->is_brief,
                           &inspection->linker, report);
    }
    inspection->text.size = 0;
    if (lane_track(timeline, target.place.lane)->thread == NONE)
        append_slice_process(&inspection->text, timeline, target.place);
    add_text(report, "process", "Process",
             value_if(inspection->text.size, value_text(buffer_str(&inspection->text))));
    add_text(report, "category", "Category",
             category_value(label_category(timeline, slice->label)));
    if (!inspection->is_brief) {
        report_add_count(report, "depth", "Depth", value_whole(target.level.depth));
        Str color = arena_printf(&report->arena, "#%08" PRIx32, label_rgba(label));
        add_text(report, "color", "Colour", value_if(label->has_color, value_text(color)));
        add_arrows(inspection, target.place);
    }
    return add_arguments(inspection, slice);
}

static void inspect_point(Inspection *inspection, Target target)
{
    const Timeline *timeline = inspection->timeline;
    const Track *track =
        target.level.track == NONE ? NULL : &timeline->tracks.items[target.level.track];
    size_t samples = track ? counter_samples_until(track, target.time) : 0;
    inspection->report->title = track ? track_name(timeline, track)
                                      : timeline->domains.items[target.level.domain].name.text;
    if (samples) {
        append_shortest_real(&inspection->value, track->samples.items[samples - 1].value);
        add_text(inspection->report, "value", "Value", value_text(buffer_str(&inspection->value)));
    }
    add_whereabouts(inspection, target);
}

Status timeline_inspect(void *model, const Anchor *anchor, Params *params, Report *report)
{
    Timeline *timeline = model;
    Host *host = timeline->workspace.host;
    Target target;
    TRY(anchor_resolve_target(timeline, anchor, params->error, &target));
    Inspection inspection = {timeline,
                             report,
                             params_bool(params, "brief", false),
                             buffer_make(host),
                             buffer_make(host),
                             buffer_make(host),
                             linker_make(timeline)};
    Status status = STATUS_OK;
    if (target.place.lane == NONE)
        inspect_point(&inspection, target);
    else
        status = inspect_slice(&inspection, target);
    if (inspection.text.failed || inspection.name.failed || inspection.value.failed)
        status = STATUS_NO_MEMORY;
    status = status == STATUS_OK ? linker_status(&inspection.linker) : status;
    buffer_free(&inspection.text);
    buffer_free(&inspection.name);
    buffer_free(&inspection.value);
    linker_free(&inspection.linker);
    return status == STATUS_OK ? report_status(report) : status;
}
