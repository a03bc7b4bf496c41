#include "timeline/read/chrome_events.h"

#include <inttypes.h>

#include "timeline/settle/builder.h"
#include "trace/expansion.h"

enum {
    MICROSECOND_DIGITS = 3
};

/* Ranges and marks */

static bool is_gpu_call(Str category)
{
    return str_is(category, "cuda_runtime") || str_is(category, "cuda_driver") ||
           str_is(category, "Runtime");
}

static Payload payload_of(JsonToken args)
{
    if (args.type == JSON_NULL || str_is(args.text, "{}"))
        return (Payload){0};
    size_t quotes = args.type == JSON_STRING;
    return (Payload){PAYLOAD_JSON, .json = {args.text.data - quotes, args.text.size + 2 * quotes}};
}

/* The arguments have been scanned once already, and a search for the key is far quicker. */
static bool read_correlation(JsonToken args, uint64_t *key)
{
    const Str tail = STR("lation\"");
    const Str name = STR("\"correlation\"");
    for (size_t at = 0, found;
         (found = str_find(str_skip(args.text, at), tail)) != STR_NOT_FOUND;) {
        at += found + tail.size;
        JsonScan scan = json_scan(str_skip(args.text, at - MIN(at, name.size)));
        if (str_is(json_scan_key(&scan).text, "correlation"))
            return number_parse_u64(json_scan_value(&scan).text, key);
    }
    return false;
}

static Status add_complete(ChromeEvents *events, const ChromeEvent *event, uint32_t track,
                           const Event *added)
{
    Timeline *timeline = events->timeline;
    int64_t length;
    Value end = {0};
    end.known = json_token_scaled(event->dur, MICROSECOND_DIGITS, &length) && length >= 0 &&
                !__builtin_add_overflow(added->time, length, &end.time);
    TRY(timeline_add_whole(timeline, track, added, end));
    const Category *category = label_category(timeline, added->label);
    uint64_t key;
    if ((category->is_gpu_work || is_gpu_call(category->name.text)) &&
        read_correlation(event->args, &key))
        return timeline_correlate(timeline, track, added->time, key, category->is_gpu_work);
    return STATUS_OK;
}

static Status add_on_thread(ChromeEvents *events, const ChromeEvent *event, char phase,
                            Event *added)
{
    uint32_t track;
    TRY(chrome_find_track(events, event, &track));
    uint32_t domain = events->timeline->tracks.items[track].domain;
    if (phase != 'E')
        TRY(chrome_find_label(events, event, domain, &added->label));
    if (phase == 'X')
        return add_complete(events, event, track, added);
    return timeline_add_edge(events->timeline, track, added, phase == 'E');
}

static Status add_mark(ChromeEvents *events, const ChromeEvent *event, uint32_t domain,
                       Event *added)
{
    uint32_t track;
    TRY(timeline_track(events->timeline, TRACK_MARKS, domain, NONE, &track));
    TRY(chrome_find_label(events, event, domain, &added->label));
    return timeline_add_whole(events->timeline, track, added, value_time(added->time));
}

/* What pairs is known by a 64-bit hash of its parts, so that millions of ids cost no memory. */
static uint64_t hash_id(ChromeEvents *events, const ChromeEvent *event, uint32_t domain)
{
    JsonToken id = event->id;
    JsonToken global = json_token_member(event->id2, "global");
    if (id.type == JSON_NULL)
        id = global.type == JSON_NULL ? json_token_member(event->id2, "local") : global;
    uint64_t parts[] = {global.type == JSON_NULL ? domain : NONE, 0, 0, 0};
    parts[1] = str_hash(chrome_text_of(events, event->cat));
    parts[2] = str_hash(chrome_text_of(events, event->scope));
    parts[3] = str_hash(chrome_text_of(events, id));
    return str_hash((Str){(const char *)parts, sizeof parts});
}

static Status add_async(ChromeEvents *events, const ChromeEvent *event, bool closes,
                        uint32_t domain, Event *added)
{
    if (!closes)
        TRY(chrome_find_label(events, event, domain, &added->label));
    else if (event->name.type != JSON_NULL)
        TRY(chrome_find_name(events, event->name, &added->label));
    return timeline_add_named_edge(events->timeline, hash_id(events, event, domain), added, closes);
}

/* Counters and arrows */

static void join_word(ChromeEvents *events, JsonToken word)
{
    Str text = chrome_text_of(events, word);
    if (text.size && events->joined.size)
        buffer_append_byte(&events->joined, ' ');
    buffer_append(&events->joined, text);
}

static Status add_counters(ChromeEvents *events, const ChromeEvent *event, uint32_t domain,
                           int64_t time)
{
    Timeline *timeline = events->timeline;
    JsonScan scan = json_scan(event->args.type == JSON_OBJECT ? event->args.text : STR("{}"));
    for (bool more = json_scan_open(&scan); more; more = json_scan_on(&scan)) {
        JsonToken series = json_scan_key(&scan);
        double value;
        if (!json_token_real(json_scan_value(&scan), &value))
            continue;
        events->joined.size = 0;
        join_word(events, event->name);
        join_word(events, event->id);
        join_word(events, series);
        events->counter_name_bytes += events->joined.size;
        TRY(expansion_check_names(events->counter_name_bytes,
                                  events->offset + event->args.text.size,
                                  timeline->workspace.error));
        uint32_t name;
        uint32_t track;
        TRY(interner_add(&timeline->names, buffer_str(&events->joined), &name));
        TRY(timeline_track(timeline, TRACK_COUNTER, domain, name, &track));
        TRY(timeline_add_sample(timeline, track, time, value));
    }
    return STATUS_OK;
}

static Status add_flow(ChromeEvents *events, const ChromeEvent *event, char letter, int64_t time)
{
    FlowPhase finish = str_is(event->bp.text, "e") ? FLOW_FINISH : FLOW_FINISH_AT_NEXT;
    FlowPhase phase = letter == 's' ? FLOW_START : letter == 't' ? FLOW_STEP : finish;
    bool is_local = json_token_member(event->id2, "local").type != JSON_NULL;
    uint32_t track;
    TRY(chrome_find_track(events, event, &track));
    uint32_t domain = events->timeline->tracks.items[track].domain;
    return timeline_add_flow(events->timeline, track, time,
                             hash_id(events, event, is_local ? domain : NONE), phase);
}

static Status add_timed(ChromeEvents *events, const ChromeEvent *event, char phase, int64_t time)
{
    Event added = {time, NONE, payload_of(event->args)};
    if (phase == 'X' || phase == 'B' || phase == 'E')
        return add_on_thread(events, event, phase, &added);
    if (phase == 's' || phase == 't' || phase == 'f')
        return add_flow(events, event, phase, time);
    uint32_t domain;
    TRY(chrome_find_domain(events, event, &domain));
    if (phase == 'b' || phase == 'S' || phase == 'e' || phase == 'F')
        return add_async(events, event, phase == 'e' || phase == 'F', domain, &added);
    return phase == 'C' ? add_counters(events, event, domain, time)
                        : add_mark(events, event, domain, &added);
}

static Status add_event(ChromeEvents *events, const ChromeEvent *event)
{
    Warnings *warnings = events->timeline->workspace.warnings;
    char phase =
        event->ph.type == JSON_STRING && event->ph.text.size == 1 ? event->ph.text.data[0] : '\0';
    if (phase == 'M')
        return chrome_add_metadata(events, event);
    if (event->ph.type == JSON_NULL)
        return SKIP(warnings, "bad-event", "the event at byte %" PRIu64 " has no \"ph\"",
                    events->offset);
    if (phase != 'X' && !is_one_of(phase, "BEsfbeSFCtiInR"))
        return SKIP(warnings, is_one_of(phase, "TpPNODVvc()") ? "unused-phase" : "unknown-phase",
                    "the event at byte %" PRIu64 " has phase \"%.*s\", which is not shown",
                    events->offset, STR_QUOTE(event->ph.text));
    int64_t time;
    if (!json_token_scaled(event->ts, MICROSECOND_DIGITS, &time))
        return SKIP(warnings, "bad-event", "the event at byte %" PRIu64 " has no usable \"ts\"",
                    events->offset);
    return add_timed(events, event, phase, time);
}

Status chrome_events_add(ChromeEvents *events, const ChromeEvent *event)
{
    TRY(add_event(events, event));
    TRY(buffer_status(&events->text));
    return buffer_status(&events->joined);
}
