/* content_tables.c: the ranges, counters and arrows as tables, made as they are read. */
#include "timeline/arguments.h"
#include "timeline/contents.h"
#include "timeline/kind_parts.h"
#include "timeline/places.h"
#include "timeline/titles.h"

typedef struct ContentTable {
    Table table;
    Timeline *timeline;
    ContentKind kind;
    ContentVisitor *make_row;
    Scope scope;
    Linker linker;
    Buffer text;
    DetailsCursor cursor;
    RowVisitor *visitor;
    void *context;
} ContentTable;

static Status hand_over(ContentTable *table, const Value *row)
{
    TRY(linker_status(&table->linker));
    return table->visitor(table->context, row);
}

static const Column range_columns[] = {
    {"name", "Name", VALUE_TEXT, NULL},         {"kind", "Kind", VALUE_TEXT, NULL},
    {"start", "Start", VALUE_TIME, NULL},       {"end", "End", VALUE_TIME, NULL},
    {"duration", "Duration", VALUE_SPAN, "ns"}, {"domain", "Domain", VALUE_TEXT, NULL},
    {"category", "Category", VALUE_TEXT, NULL}, {"thread", "Thread", VALUE_TEXT, NULL},
    {"thread_id", NULL, VALUE_ID, NULL},        {"depth", "Depth", VALUE_COUNT, NULL},
    {"process", "Process", VALUE_TEXT, NULL},   {"arguments", "Arguments", VALUE_TEXT, NULL},
    {"anchor", NULL, VALUE_LINK, NULL},
};

static Str kind_of(const Timeline *timeline, const Track *track)
{
    static const char *const by_track[] = {"push_pop", "start_end", "mark"};
    static const char *const by_role[] = {[DOMAIN_CALLS] = "cuda_call", [DOMAIN_GPU] = "gpu"};
    DomainRole role = track_domain(timeline, track)->role;
    return str_from_c(role == DOMAIN_RANGES ? by_track[track->kind] : by_role[role]);
}

static Status make_range_row(void *context, uint32_t lane, uint32_t index)
{
    ContentTable *table = context;
    const Timeline *timeline = table->timeline;
    const Track *track = lane_track(timeline, lane);
    const Slice *slice = timeline_slice(timeline, (Place){lane, index});
    const Thread *thread = track->thread == NONE ? NULL : &timeline->threads.items[track->thread];
    bool has_end = track->kind != TRACK_MARKS && !slice->is_incomplete;
    table->text.size = 0;
    append_slice_process(&table->text, timeline, (Place){lane, index});
    size_t process_size = table->text.size;
    TRY(append_arguments(&table->text, timeline, &table->cursor, slice));
    Str arguments = str_skip(buffer_str(&table->text), process_size);
    Value row[] = {
        value_text(label_name(timeline, slice->label)),
        value_text(kind_of(timeline, track)),
        value_time(slice->start),
        value_if(has_end, value_time(slice->end)),
        value_if(has_end, slice_duration(slice)),
        value_text(track_domain(timeline, track)->name.text),
        category_value(label_category(timeline, slice->label)),
        thread ? value_text(thread->name.text) : (Value){0},
        thread ? value_whole(thread->id) : (Value){0},
        value_whole(lane - track->first_lane),
        value_if(process_size, value_text(str_head(buffer_str(&table->text), process_size))),
        value_if(arguments.size, value_text(arguments)),
        link_to_slice(&table->linker, (Place){lane, index}),
    };
    return hand_over(table, row);
}

static const Column sample_columns[] = {
    {"counter", "Counter", VALUE_TEXT, NULL},
    {"domain", "Domain", VALUE_TEXT, NULL},
    {"time", "Time", VALUE_TIME, NULL},
    {"value", "Value", VALUE_REAL, NULL},
};

static Status make_sample_row(void *context, uint32_t number, uint32_t index)
{
    ContentTable *table = context;
    const Track *track = &table->timeline->tracks.items[number];
    Sample sample = track->samples.items[index];
    Value row[] = {value_text(track_name(table->timeline, track)),
                   value_text(track_domain(table->timeline, track)->name.text),
                   value_time(sample.time), value_real(sample.value)};
    return hand_over(table, row);
}

static const Column arrow_columns[] = {
    {"kind", "Kind", VALUE_TEXT, NULL},
    {"from", "From", VALUE_TEXT, NULL},
    {"from_start", "Its start", VALUE_TIME, NULL},
    {"to", "To", VALUE_TEXT, NULL},
    {"to_category", "Its category", VALUE_TEXT, NULL},
    {"to_start", "Its start", VALUE_TIME, NULL},
    {"to_duration", "Its duration", VALUE_SPAN, "ns"},
    {"anchor", NULL, VALUE_LINK, NULL},
};

static Status make_arrow_row(void *context, uint32_t source, uint32_t index)
{
    (void)source;
    ContentTable *table = context;
    const Timeline *timeline = table->timeline;
    const Link *link = &timeline->links.items[index];
    const Slice *from = timeline_slice(timeline, link->from);
    const Slice *to = timeline_slice(timeline, link->to);
    Value row[] = {
        value_text(link->kind == LINK_LAUNCH ? STR("launch") : STR("flow")),
        value_text(label_name(timeline, from->label)),
        value_time(from->start),
        value_text(label_name(timeline, to->label)),
        category_value(label_category(timeline, to->label)),
        value_time(to->start),
        slice_duration(to),
        link_to_slice(&table->linker, link->to),
    };
    return hand_over(table, row);
}

static Status visit(Table *base, uint64_t first, uint64_t end, RowVisitor *visitor, void *context)
{
    ContentTable *table = (ContentTable *)base;
    table->visitor = visitor;
    table->context = context;
    Status status = contents_visit(&table->scope, table->kind, first, end, table->make_row, table);
    details_cursor_close(&table->cursor);
    return status;
}

static void destroy(Table *base)
{
    ContentTable *table = (ContentTable *)base;
    scope_free(&table->scope);
    linker_free(&table->linker);
    buffer_free(&table->text);
    memory_free(table->timeline->workspace.host, table);
}

static Status make(Timeline *timeline, Params *params, ContentKind kind, Table **made)
{
    static const struct {
        const Column *columns;
        size_t column_count;
        ContentVisitor *make_row;
    } shapes[] = {
        [CONTENT_SLICES] = {range_columns, COUNT_OF(range_columns), make_range_row},
        [CONTENT_SAMPLES] = {sample_columns, COUNT_OF(sample_columns), make_sample_row},
        [CONTENT_LINKS] = {arrow_columns, COUNT_OF(arrow_columns), make_arrow_row},
    };
    ContentTable *table = MEMORY_NEW(timeline->workspace.host, ContentTable);
    if (!table)
        return STATUS_NO_MEMORY;
    *table = (ContentTable){
        .table = {shapes[kind].columns, shapes[kind].column_count, 0, visit, destroy},
        .timeline = timeline,
        .kind = kind,
        .make_row = shapes[kind].make_row,
        .linker = linker_make(timeline),
        .text = buffer_make(timeline->workspace.host),
        .cursor = details_cursor(&timeline->details),
    };
    Status status = scope_from_params(&table->scope, timeline, params);
    if (status != STATUS_OK) {
        destroy(&table->table);
        return status;
    }
    table->table.row_count = contents_count(&table->scope, kind);
    *made = &table->table;
    return STATUS_OK;
}

Status timeline_make_ranges(void *model, Params *params, Table **table)
{
    return make(model, params, CONTENT_SLICES, table);
}

Status timeline_make_counters(void *model, Params *params, Table **table)
{
    if (((Timeline *)model)->job)
        return job_make_counters(model, params, table);
    exclude_rank_parameters(model, params);
    if (params_has(params, "formula"))
        return timeline_make_steps(model, params, table);
    return make(model, params, CONTENT_SAMPLES, table);
}

Status timeline_make_arrows(void *model, Params *params, Table **table)
{
    return make(model, params, CONTENT_LINKS, table);
}
