/* summary.c: the headline figures of a timeline. docs/timelines.md defines each. */
#include "timeline/kind_parts.h"
#include "timeline/ranks/job.h"

const Column anomaly_columns[ANOMALY_COUNT] = {
    {"orphan_range_ends", "Ends without a start", VALUE_COUNT, NULL},
    {"orphan_range_pops", "Pops without a push", VALUE_COUNT, NULL},
    {"orphan_resource_destroys", "Destroys without a resource", VALUE_COUNT, NULL},
    {"reused_range_ids", "Range ids started while open", VALUE_COUNT, NULL},
    {"reused_resource_handles", "Resource handles created while open", VALUE_COUNT, NULL},
};

typedef struct NameTotal {
    uint64_t time;
    bool is_complete; /* some range of this name is */
} NameTotal;

typedef struct Census {
    uint64_t ranges;
    uint64_t marks;
    uint64_t incomplete;
    uint64_t threads;
    uint64_t counters;
    uint64_t calls;
    uint64_t kernels;
    uint64_t transfers;
    uint64_t launched_kernels;
    uint64_t gpu_time;
    NameTotal *names;
    bool *has_thread;
} Census;

static bool is_kernel(const Category *category)
{
    return category->is_gpu_work && str_equal_ignoring_case(category->name.text, STR("kernel"));
}

static void count_ranges(const Timeline *timeline, const Lane *lane, DomainRole role,
                         Census *census)
{
    census->ranges += role == DOMAIN_RANGES ? lane->slices.count : 0;
    census->calls += role == DOMAIN_CALLS ? lane->slices.count : 0;
    for (size_t i = 0; i < lane->slices.count; i++) {
        const Slice *slice = &lane->slices.items[i];
        const Category *category = label_category(timeline, slice->label);
        uint64_t length = slice->is_incomplete ? 0 : slice_length(slice);
        if (category->is_gpu_work) {
            ++*(is_kernel(category) ? &census->kernels : &census->transfers);
            census->gpu_time = number_sum_saturating(census->gpu_time, length);
        }
        if (role != DOMAIN_RANGES)
            continue;
        NameTotal *total = &census->names[timeline->labels.items[slice->label].name];
        total->time = number_sum_saturating(total->time, length);
        total->is_complete |= !slice->is_incomplete;
        census->incomplete += slice->is_incomplete;
    }
}

static void count_track(const Timeline *timeline, const Track *track, Census *census)
{
    DomainRole role = track_domain(timeline, track)->role;
    census->counters += track->kind == TRACK_COUNTER;
    if (track->kind == TRACK_THREAD && role == DOMAIN_RANGES) {
        census->threads += !census->has_thread[track->thread];
        census->has_thread[track->thread] = true;
    }
    for (uint32_t depth = 0; depth < track->lane_count; depth++) {
        const Lane *lane = &timeline->lanes.items[track->first_lane + depth];
        if (track->kind == TRACK_MARKS)
            census->marks += lane->slices.count;
        else
            count_ranges(timeline, lane, role, census);
    }
}

static uint32_t top_name(const Timeline *timeline, const NameTotal *names)
{
    uint32_t top = NONE;
    for (uint32_t name = 0; name < interner_count(&timeline->names); name++) {
        if (!names[name].is_complete || (top != NONE && names[name].time < names[top].time))
            continue;
        if (top == NONE || names[name].time > names[top].time ||
            str_compare(interner_text(&timeline->names, name),
                        interner_text(&timeline->names, top)) < 0)
            top = name;
    }
    return top;
}

/* People are shown it only where the trace has some. */
static void add_if_any(Report *report, const char *name, const char *title, uint64_t count)
{
    report_add_count(report, name, count ? title : NULL, value_whole(count));
}

static void add_gpu_figures(const Timeline *timeline, Census *census, Report *report)
{
    uint64_t arrows = 0;
    for (size_t i = 0; timeline_is_settled(timeline) && i < timeline->links.count; i++) {
        const Link *link = &timeline->links.items[i];
        arrows += link->kind == LINK_FLOW;
        census->launched_kernels +=
            is_kernel(label_category(timeline, timeline_slice(timeline, link->to)->label));
    }
    add_if_any(report, "arrows", "Arrows", arrows);
    add_if_any(report, "cuda_calls", "CUDA calls", census->calls);
    add_if_any(report, "kernels", "Kernels", census->kernels);
    add_if_any(report, "launch_kernel_pairs", "Launch-kernel pairs", census->launched_kernels);
    add_if_any(report, "copies", "Copies and fills", census->transfers);
    report_add(report, (Column){"gpu_time", census->gpu_time ? "GPU time" : NULL, VALUE_SPAN, "ns"},
               value_whole(census->gpu_time));
}

static void add_anomalies(const Timeline *timeline, Report *report)
{
    report_add_count(report, "anomalies", "Anomalies",
                     value_whole(timeline_anomaly_total(timeline)));
    for (size_t i = 0; i < ANOMALY_COUNT; i++)
        add_if_any(report, anomaly_columns[i].name, anomaly_columns[i].title,
                   timeline->anomalies[i]);
}

static void add_domains(const Timeline *timeline, Report *report)
{
    static const Column columns[] = {{"name", "Name", VALUE_TEXT, NULL},
                                     {"domain_id", "Id", VALUE_ID, NULL},
                                     {"tracks", "Tracks", VALUE_COUNT, NULL},
                                     {"items", "Ranges and marks", VALUE_COUNT, NULL}};
    report_begin_section(report, "domains", "Domains", columns, COUNT_OF(columns));
    for (size_t i = 0; i < timeline->domain_order.count; i++) {
        const Domain *domain = &timeline->domains.items[timeline->domain_order.items[i]];
        uint64_t items = 0;
        for (size_t place = domain->first_track; place < domain->end_track; place++) {
            const Track *track = timeline_ordered_track(timeline, place);
            for (uint32_t depth = 0; depth < track->lane_count; depth++)
                items += timeline->lanes.items[track->first_lane + depth].slices.count;
        }
        Value row[] = {value_text(domain->name.text), value_whole(domain->id),
                       value_whole(domain->end_track - domain->first_track), value_whole(items)};
        report_add_row(report, row);
    }
}

Status timeline_summarise(void *model, Report *report)
{
    const Timeline *timeline = model;
    if (timeline->job)
        return job_summarise(model, report);
    Census census = {
        .names =
            arena_allocate(&report->arena, interner_count(&timeline->names), sizeof(NameTotal)),
        .has_thread = arena_allocate(&report->arena, timeline->threads.count, sizeof(bool)),
    };
    TRY(arena_status(&report->arena));
    for (size_t i = 0; i < timeline->track_order.count; i++)
        count_track(timeline, timeline_ordered_track(timeline, i), &census);
    uint32_t top = top_name(timeline, census.names);

    report_add_count(report, "ranges", "Ranges", value_whole(census.ranges));
    report_add_count(report, "incomplete", "Incomplete", value_whole(census.incomplete));
    report_add_count(report, "marks", "Marks", value_whole(census.marks));
    report_add_count(report, "threads", "Threads", value_whole(census.threads));
    add_if_any(report, "counters", "Counters", census.counters);
    add_if_any(report, "resources", "Resources", timeline->resource_count);
    report_add(report, (Column){"start", NULL, VALUE_TIME, NULL}, value_time(timeline->start));
    report_add(report, (Column){"end", NULL, VALUE_TIME, NULL}, value_time(timeline->end));
    report_add(report, (Column){"duration", "Duration", VALUE_SPAN, "ns"},
               value_whole(number_distance(timeline->start, timeline->end)));
    report_add(report, (Column){"top_range", "Top range", VALUE_TEXT, NULL},
               top == NONE ? (Value){0} : value_text(interner_text(&timeline->names, top)));
    report_add(report, (Column){"top_range_time", "Its total", VALUE_SPAN, "ns"},
               top == NONE ? (Value){0} : value_whole(census.names[top].time));
    add_gpu_figures(timeline, &census, report);
    add_anomalies(timeline, report);
    add_domains(timeline, report);
    return report_status(report);
}
