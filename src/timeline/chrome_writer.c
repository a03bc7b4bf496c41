/* chrome_writer.c: a scope of a timeline as Chrome's trace JSON.
 *
 * Its pieces are the opening with the names, each slice, each sample, each arrow, and the closing.
 * A domain becomes a process. Ranges that reach beyond the span are written whole. */
#include <inttypes.h>

#include "base/number_text.h"
#include "text/json_writer.h"
#include "timeline/arguments.h"
#include "timeline/contents.h"
#include "timeline/kind_parts.h"

typedef struct Writer {
    const Timeline *timeline;
    Buffer *out;
    Buffer arguments;
    DetailsCursor cursor;
} Writer;

static void put_microseconds(Buffer *out, const char *name, bool is_negative, uint64_t size)
{
    json_put_raw(out, name, STR(""));
    append_scaled(out, is_negative, size, 3);
}

/* Other viewers want small numbers. */
static uint64_t pid_of(const Timeline *timeline, uint32_t domain)
{
    uint64_t id = timeline->domains.items[domain].id;
    return id < INT32_MAX - timeline->domains.count ? id : INT32_MAX - domain;
}

static void begin_event(Writer *writer, const char *phase, const Track *track, Str name)
{
    const Timeline *timeline = writer->timeline;
    buffer_append_c(writer->out, ",\n{");
    json_put_c(writer->out, "ph", phase);
    json_put_text(writer->out, "name", name);
    json_put_count(writer->out, "pid", pid_of(timeline, track->domain));
    json_put_count(writer->out, "tid",
                   track->thread == NONE ? 0 : timeline->threads.items[track->thread].id);
}

static void begin_timed(Writer *writer, const char *phase, const Track *track, Str name,
                        int64_t time)
{
    begin_event(writer, phase, track, name);
    put_microseconds(writer->out, "ts", time < 0, number_magnitude(time));
}

static void write_name(Writer *writer, const Track *track, Str what, Str name)
{
    begin_event(writer, "M", track, what);
    json_begin_object(writer->out, "args");
    json_put_text(writer->out, "name", name);
    buffer_append_c(writer->out, "}}");
}

/* It ends in an event, so that every other can begin with a comma. */
static void write_opening(Writer *writer, const Scope *scope)
{
    const Timeline *timeline = writer->timeline;
    buffer_append_c(writer->out,
                    "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"
                    "{\"ph\":\"M\",\"name\":\"writer\",\"args\":{\"name\":\"Fermata\"}}");
    for (size_t i = 0; i < timeline->track_order.count; i++) {
        const Track *track = timeline_ordered_track(timeline, i);
        const Domain *domain = track_domain(timeline, track);
        if (!scope->domains[track->domain])
            continue;
        if (i == domain->first_track)
            write_name(writer, track, STR("process_name"), domain->name.text);
        if (track->kind == TRACK_THREAD)
            write_name(writer, track, STR("thread_name"), track_name(timeline, track));
    }
}

static void begin_slice(Writer *writer, const char *phase, const Track *track, const Slice *slice,
                        int64_t time)
{
    const Category *category = label_category(writer->timeline, slice->label);
    begin_timed(writer, phase, track, label_name(writer->timeline, slice->label), time);
    if (category->id)
        json_put_text(writer->out, "cat", category->name.text);
    if (track->kind == TRACK_PROCESS)
        json_put_count(writer->out, "id", slice->serial);
    if (track->kind == TRACK_MARKS)
        json_put_c(writer->out, "s", "p");
}

static Status write_slice(void *context, uint32_t lane, uint32_t index)
{
    static const char *const phases[] = {"X", "b", "i"};
    Writer *writer = context;
    const Track *track = lane_track(writer->timeline, lane);
    const Slice *slice = timeline_slice(writer->timeline, (Place){lane, index});
    bool is_on_thread = track->kind == TRACK_THREAD;
    begin_slice(writer, is_on_thread && slice->is_incomplete ? "B" : phases[track->kind], track,
                slice, slice->start);
    if (is_on_thread && !slice->is_incomplete)
        put_microseconds(writer->out, "dur", false, slice_length(slice));
    writer->arguments.size = 0;
    TRY(append_arguments(&writer->arguments, writer->timeline, &writer->cursor, slice));
    if (writer->arguments.size)
        json_put_raw(writer->out, "args", buffer_str(&writer->arguments));
    json_end_object(writer->out);
    if (track->kind == TRACK_PROCESS && !slice->is_incomplete) {
        begin_slice(writer, "e", track, slice, slice->end);
        json_end_object(writer->out);
    }
    return buffer_status(writer->out);
}

/* A counter is read as its name, a space, and its series. */
static Status write_sample(void *context, uint32_t number, uint32_t index)
{
    Writer *writer = context;
    const Track *track = &writer->timeline->tracks.items[number];
    Str series = track_name(writer->timeline, track);
    Str name = str_contains(series, STR(" ")) ? str_take_until(&series, ' ') : STR("");
    begin_timed(writer, "C", track, name, track->samples.items[index].time);
    json_begin_object(writer->out, "args");
    json_append_string(writer->out, series);
    buffer_append_byte(writer->out, ':');
    append_shortest_real(writer->out, track->samples.items[index].value);
    buffer_append_c(writer->out, "}}");
    return buffer_status(writer->out);
}

static Status write_link(void *context, uint32_t source, uint32_t index)
{
    (void)source;
    Writer *writer = context;
    const Link *link = &writer->timeline->links.items[index];
    Str name = link->kind == LINK_LAUNCH ? STR("launch") : STR("flow");
    for (int is_end = 0; is_end < 2; is_end++) {
        Place place = is_end ? link->to : link->from;
        begin_timed(writer, is_end ? "f" : "s", lane_track(writer->timeline, place.lane), name,
                    timeline_slice(writer->timeline, place)->start);
        json_put_text(writer->out, "cat", name);
        json_put_count(writer->out, "id", index);
        if (is_end)
            json_put_c(writer->out, "bp", "e");
        json_end_object(writer->out);
    }
    return buffer_status(writer->out);
}

static Status write_pieces(Writer *writer, const Scope *scope, uint64_t first, uint64_t end)
{
    static ContentVisitor *const writers[] = {write_slice, write_sample, write_link};
    if (!first)
        write_opening(writer, scope);
    uint64_t passed = 1;
    for (ContentKind kind = CONTENT_SLICES; kind <= CONTENT_LINKS && passed < end; kind++) {
        TRY(contents_visit(scope, kind, first - MIN(first, passed), end - passed, writers[kind],
                           writer));
        passed += contents_count(scope, kind);
    }
    if (passed < end)
        buffer_append_c(writer->out, "\n]}\n");
    return buffer_status(writer->out);
}

Status timeline_count_chrome(void *model, Params *params, uint64_t *count)
{
    Scope scope;
    Status status = scope_from_params(&scope, model, params);
    *count = 2;
    for (ContentKind kind = CONTENT_SLICES; kind <= CONTENT_LINKS && status == STATUS_OK; kind++)
        *count += contents_count(&scope, kind);
    scope_free(&scope);
    return status;
}

Status timeline_write_chrome(void *model, Params *params, uint64_t first, uint64_t end, Buffer *out)
{
    Timeline *timeline = model;
    Writer writer = {timeline, out, buffer_make(out->host), details_cursor(&timeline->details)};
    Scope scope;
    Status status = scope_from_params(&scope, timeline, params);
    if (status == STATUS_OK)
        status = write_pieces(&writer, &scope, first, end);
    scope_free(&scope);
    buffer_free(&writer.arguments);
    details_cursor_close(&writer.cursor);
    return status;
}
