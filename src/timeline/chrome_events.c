#include "timeline/chrome_events.h"

#include <inttypes.h>

#include "timeline/builder.h"

enum {
    MICROSECOND_DIGITS = 3
};

/* The key of an id that is not a number has this bit, and its number in `ids`. */
#define TEXT_KEY (UINT64_C(1) << 63)

/* Any name that the file gives is later. */
#define BY_DEFAULT INT64_MIN

ChromeEvents chrome_events_make(Timeline *timeline)
{
    Host *host = timeline->workspace.host;
    return (ChromeEvents){.timeline = timeline,
                          .ids = interner_make(host),
                          .categories = interner_make(host),
                          .text = buffer_make(host),
                          .joined = buffer_make(host)};
}

void chrome_events_free(ChromeEvents *events)
{
    interner_free(&events->ids);
    interner_free(&events->categories);
    memory_free(events->timeline->workspace.host, events->process_labels.items);
    buffer_free(&events->text);
    buffer_free(&events->joined);
}

/* Valid until the next call. Null reads as empty. */
static Str text_of(ChromeEvents *events, JsonToken token)
{
    return token.type == JSON_NULL ? STR("") : json_token_text(token, &events->text);
}

/* Processes and threads */

static Status read_key(ChromeEvents *events, JsonToken id, Str *text, uint64_t *key)
{
    *text = id.type == JSON_NULL ? STR("0") : text_of(events, id);
    bool is_padded = text->size > 1 && text->data[0] == '0';
    if (!is_padded && number_parse_u64(*text, key) && *key < TEXT_KEY)
        return STATUS_OK;
    uint32_t number;
    TRY(interner_add(&events->ids, *text, &number));
    *key = TEXT_KEY | number;
    return STATUS_OK;
}

static Status name_after_id(ChromeEvents *events, Name *name, const char *noun, Str id)
{
    int64_t number;
    events->joined.size = 0;
    if (!id.size || number_parse_i64(id, &number))
        buffer_printf(&events->joined, "%s%s", noun, id.size ? " " : "");
    buffer_append(&events->joined, id);
    return timeline_give_name(events->timeline, name, buffer_str(&events->joined), BY_DEFAULT);
}

/* Each process is one domain, so the two have one index. */
static Status find_domain(ChromeEvents *events, const ChromeEvent *event, uint32_t *domain)
{
    Timeline *timeline = events->timeline;
    Str id;
    uint64_t key;
    TRY(read_key(events, event->pid, &id, &key));
    TRY(timeline_process(timeline, key, domain));
    if (*domain < timeline->domains.count)
        return STATUS_OK;
    TRY(timeline_domain(timeline, *domain, key, domain));
    TRY(ARRAY_APPEND(timeline->workspace.host, &events->process_labels, (Name){0}));
    Domain *made = &timeline->domains.items[*domain];
    made->stands_alone = true;
    made->lacks_id = key & TEXT_KEY;
    return name_after_id(events, &made->name, "process", id);
}

static Status find_thread(ChromeEvents *events, const ChromeEvent *event, uint32_t domain,
                          uint32_t *thread)
{
    Str id;
    uint64_t key;
    TRY(read_key(events, event->tid, &id, &key));
    TRY(timeline_thread(events->timeline, domain, key, thread));
    Thread *found = &events->timeline->threads.items[*thread];
    found->is_id_local = true;
    return found->name.is_given ? STATUS_OK : name_after_id(events, &found->name, "thread", id);
}

/* An id of up to seven bytes, with its size; or 0. */
static uint64_t short_id(JsonToken id)
{
    uint64_t word = id.text.size;
    if (id.text.size >= sizeof word)
        return 0;
    for (size_t i = 0; i < id.text.size; i++)
        word = word << 8 | (unsigned char)id.text.data[i];
    return id.type == JSON_NUMBER || id.is_plain ? word : 0;
}

static size_t memo_place(uint64_t one, uint64_t other)
{
    const uint64_t spread = UINT64_C(0x9E3779B97F4A7C15);
    return (size_t)((one * spread + other) * spread >> 40) % CHROME_MEMO_SIZE;
}

static Status find_track(ChromeEvents *events, const ChromeEvent *event, uint32_t *track)
{
    ChromeMemo wanted = {{short_id(event->pid), short_id(event->tid)}, 0};
    ChromeMemo *memo = &events->tracks[memo_place(wanted.key[0], wanted.key[1])];
    if (memo->number && memo->key[0] == wanted.key[0] && memo->key[1] == wanted.key[1]) {
        *track = memo->number - 1;
        return STATUS_OK;
    }
    uint32_t domain;
    uint32_t thread;
    TRY(find_domain(events, event, &domain));
    TRY(find_thread(events, event, domain, &thread));
    TRY(timeline_track(events->timeline, TRACK_THREAD, domain, thread, track));
    wanted.number = *track + 1;
    if (wanted.key[0] && wanted.key[1])
        *memo = wanted;
    return STATUS_OK;
}

static Status give_name(ChromeEvents *events, Name *name, JsonToken given)
{
    Str text = text_of(events, given);
    return text.size ? timeline_give_name(events->timeline, name, text, 0) : STATUS_OK;
}

static Status add_metadata(ChromeEvents *events, const ChromeEvent *event)
{
    Timeline *timeline = events->timeline;
    Str what = event->name.text;
    bool is_of_thread = str_take_prefix(&what, STR("thread_"));
    if (!is_of_thread && !str_take_prefix(&what, STR("process_")))
        return STATUS_OK;
    uint32_t index;
    TRY(find_domain(events, event, &index));
    if (!is_of_thread && str_is(what, "labels"))
        return give_name(events, &events->process_labels.items[index],
                         json_token_member(event->args, "labels"));
    if (is_of_thread)
        TRY(find_thread(events, event, index, &index));
    if (str_is(what, "sort_index"))
        json_token_scaled(json_token_member(event->args, "sort_index"), 0,
                          is_of_thread ? &timeline->threads.items[index].sort_index
                                       : &timeline->domains.items[index].sort_index);
    if (!str_is(what, "name"))
        return STATUS_OK;
    return give_name(events,
                     is_of_thread ? &timeline->threads.items[index].name
                                  : &timeline->domains.items[index].name,
                     json_token_member(event->args, "name"));
}

/* Ranges and marks */

/* PyTorch's, old and new. */
static bool is_gpu_work(Str category)
{
    str_take_prefix(&category, STR("gpu_"));
    return str_equal_ignoring_case(category, STR("kernel")) ||
           str_equal_ignoring_case(category, STR("memcpy")) ||
           str_equal_ignoring_case(category, STR("memset"));
}

static bool is_gpu_call(Str category)
{
    return str_is(category, "cuda_runtime") || str_is(category, "cuda_driver") ||
           str_is(category, "Runtime");
}

static Status find_category(ChromeEvents *events, JsonToken given, uint32_t domain,
                            uint32_t *category)
{
    Str text = text_of(events, given);
    uint32_t number = 0;
    if (text.size)
        TRY(interner_add(&events->categories, text, &number));
    TRY(timeline_category(events->timeline, domain, text.size ? number + 1 : 0, category));
    Category *found = &events->timeline->categories.items[*category];
    if (!found->id || found->name.is_given)
        return STATUS_OK;
    found->is_gpu_work = is_gpu_work(text);
    return timeline_give_name(events->timeline, &found->name, text, 0);
}

static Status find_name(ChromeEvents *events, JsonToken given, uint32_t *name)
{
    Str text = given.type == JSON_NULL ? STR("<unnamed>") : text_of(events, given);
    return interner_add(&events->timeline->names, text, name);
}

static bool is_label_of(const Timeline *timeline, uint32_t label, const ChromeEvent *event,
                        uint32_t domain)
{
    const Category *category = label_category(timeline, label);
    return event->name.is_plain && (event->cat.is_plain || !event->cat.text.size) &&
           category->domain == domain && str_equal(label_name(timeline, label), event->name.text) &&
           str_equal(category->name.text, event->cat.text);
}

static Status find_label(ChromeEvents *events, const ChromeEvent *event, uint32_t domain,
                         uint32_t *label)
{
    uint32_t *memo =
        &events->labels[memo_place(str_hash(event->name.text) + domain, str_hash(event->cat.text))];
    if (*memo && is_label_of(events->timeline, *memo - 1, event, domain)) {
        *label = *memo - 1;
        return STATUS_OK;
    }
    Label wanted = {0};
    TRY(find_category(events, event->cat, domain, &wanted.category));
    TRY(find_name(events, event->name, &wanted.name));
    TRY(timeline_label(events->timeline, wanted, label));
    *memo = *label + 1;
    return STATUS_OK;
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
    TRY(find_track(events, event, &track));
    uint32_t domain = events->timeline->tracks.items[track].domain;
    if (phase != 'E')
        TRY(find_label(events, event, domain, &added->label));
    if (phase == 'X')
        return add_complete(events, event, track, added);
    return timeline_add_edge(events->timeline, track, added, phase == 'E');
}

static Status add_mark(ChromeEvents *events, const ChromeEvent *event, uint32_t domain,
                       Event *added)
{
    uint32_t track;
    TRY(timeline_track(events->timeline, TRACK_MARKS, domain, NONE, &track));
    TRY(find_label(events, event, domain, &added->label));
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
    parts[1] = str_hash(text_of(events, event->cat));
    parts[2] = str_hash(text_of(events, event->scope));
    parts[3] = str_hash(text_of(events, id));
    return str_hash((Str){(const char *)parts, sizeof parts});
}

static Status add_async(ChromeEvents *events, const ChromeEvent *event, bool closes,
                        uint32_t domain, Event *added)
{
    if (!closes)
        TRY(find_label(events, event, domain, &added->label));
    else if (event->name.type != JSON_NULL)
        TRY(find_name(events, event->name, &added->label));
    return timeline_add_named_edge(events->timeline, hash_id(events, event, domain), added, closes);
}

/* Counters and arrows */

static void join_word(ChromeEvents *events, JsonToken word)
{
    Str text = text_of(events, word);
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
    TRY(find_track(events, event, &track));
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
    TRY(find_domain(events, event, &domain));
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
        return add_metadata(events, event);
    if (event->ph.type == JSON_NULL)
        return SKIP(warnings, "bad-event", "the event at byte %" PRIu64 " has no \"ph\"",
                    events->offset);
    if (phase != 'X' && (!phase || !strchr("BEsfbeSFCtiInR", phase)))
        return SKIP(warnings,
                    phase && strchr("TpPNODVvc()", phase) ? "unused-phase" : "unknown-phase",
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

/* PyTorch gives its GPUs the name of the CPU's process, and only their labels differ. */
Status chrome_events_finish(ChromeEvents *events)
{
    Timeline *timeline = events->timeline;
    for (size_t i = 0; i < events->process_labels.count; i++) {
        Name *name = &timeline->domains.items[i].name;
        if (!events->process_labels.items[i].is_given)
            continue;
        events->joined.size = 0;
        buffer_append(&events->joined, events->process_labels.items[i].text);
        buffer_append_c(&events->joined, " (");
        buffer_append(&events->joined, name->text);
        buffer_append_c(&events->joined, ")");
        TRY(buffer_status(&events->joined));
        TRY(timeline_give_name(timeline, name, buffer_str(&events->joined), 0));
    }
    return STATUS_OK;
}
