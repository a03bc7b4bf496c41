/* chrome.c: finds the events in Chrome's trace JSON, however it is cut or damaged.
 *
 * Events are read where they lie in a chunk. Only one that spans chunks is copied, and is tried
 * again whenever its size has doubled. Values of other keys are skipped without being kept,
 * and an extract has a 0 and spaces in their place: they can hold whole source files. */
#include <inttypes.h>

#include "timeline/formats.h"
#include "timeline/read/chrome_events.h"

enum {
    EVENT_SIZE_LIMIT = 64 << 20,
    USUAL_MEMBER_LIMIT = 12,
    SMALLEST_PART = 1024,
    SNIFF_LIMIT = 64 << 10,
    /* After damage, the same bytes may be scanned from several "{": so many times over at most. */
    RESCAN_FACTOR = 8,
};

typedef enum State {
    AT_TOP,
    AT_KEY,
    IN_OTHER_VALUE,
    AMONG_EVENTS,
    AFTER_DAMAGE,
} State;

typedef struct Reader {
    ChromeEvents events;
    Extract *extract;
    Buffer extracted;
    State state;
    bool is_in_object;
    bool is_last; /* no more will come */
    bool has_told_of_cut;
    uint64_t offset; /* of the next byte to be taken */
    Buffer pending;
    size_t retry_size;

    uint64_t depth; /* in another key's value */
    bool is_in_string;
    bool is_escaped;
    bool has_placeholder;

    uint64_t damage_end; /* where the last scan failed */
    uint64_t wasted;     /* bytes scanned in vain */
} Reader;

static Warnings *warnings_of(const Reader *reader)
{
    return reader->events.timeline->workspace.warnings;
}

static void advance(Reader *reader, Str *text, size_t size)
{
    if (reader->extract)
        buffer_append(&reader->extracted, str_head(*text, size));
    *text = str_skip(*text, size);
    reader->offset += size;
}

/* Each comparison is one of a word, since its text is a constant. */
static JsonToken *member_for(ChromeEvent *event, Str key)
{
#define MEMBER(name) str_equal(key, STR(#name)) ? &event->name
    switch (key.size) {
    case 2:
        return MEMBER(ph) : MEMBER(ts) : MEMBER(id) : MEMBER(bp) : NULL;
    case 3:
        return MEMBER(pid) : MEMBER(tid) : MEMBER(cat) : MEMBER(dur) : MEMBER(id2) : NULL;
    default:
        return MEMBER(name) : MEMBER(args) : MEMBER(scope) : NULL;
    }
#undef MEMBER
}

static JsonScan scan_event(Str text, ChromeEvent *event)
{
    static const ChromeEvent blank;
    JsonScan scan = json_scan(str_head(text, EVENT_SIZE_LIMIT));
    *event = blank;
    for (bool more = json_scan_open(&scan); more;) {
        JsonMember members[USUAL_MEMBER_LIMIT];
        size_t count = json_scan_members(&scan, members, COUNT_OF(members), &more);
        for (size_t i = 0; i < count; i++) {
            JsonToken *member = member_for(event, members[i].key);
            if (member)
                *member = members[i].value;
        }
    }
    return scan;
}

static bool needs_more(const Reader *reader, const JsonScan *scan, Str text)
{
    return scan->fault == JSON_CUT && !reader->is_last && text.size < EVENT_SIZE_LIMIT;
}

static void tell_of_cut(Reader *reader, const char *where)
{
    if (!reader->has_told_of_cut)
        warnings_add(warnings_of(reader), "truncated", "the file ends %s, at byte %" PRIu64, where,
                     reader->offset + 1);
    reader->has_told_of_cut = true;
}

static void tell_of_damage(Reader *reader, const JsonScan *scan, size_t scanned)
{
    if (scanned == EVENT_SIZE_LIMIT)
        warnings_add(warnings_of(reader), "bad-json",
                     "the event at byte %" PRIu64 " is larger than %d MiB", reader->offset + 1,
                     EVENT_SIZE_LIMIT >> 20);
    else if (scan->fault == JSON_CUT)
        tell_of_cut(reader, "within an event");
    else
        warnings_add(warnings_of(reader), "bad-json",
                     "an event was skipped, since byte %" PRIu64 " is not valid JSON",
                     reader->offset + scanned + 1);
}

/* Goes on to the next "{", unless so many have failed that looking at each would take too long. */
static void step_over(Reader *reader, Str *text, const JsonScan *scan, const ChromeEvent *event)
{
    size_t scanned = (size_t)(scan->next - text->data);
    bool is_another = event->ph.type || (reader->offset >= reader->damage_end &&
                                         (event->name.type || event->ts.type || event->pid.type));
    if (scan->fault && (reader->state != AFTER_DAMAGE || is_another))
        tell_of_damage(reader, scan, scanned);
    if (scan->fault)
        reader->damage_end = MAX(reader->damage_end, reader->offset + scanned);
    reader->state = AFTER_DAMAGE;
    reader->wasted += scanned;
    bool is_too_slow = reader->wasted / RESCAN_FACTOR > reader->offset + scanned;
    advance(reader, text, is_too_slow ? MAX(scanned, 1) : 1);
}

static Status take_event(Reader *reader, Str *text, bool *is_stuck)
{
    ChromeEvent event;
    JsonScan scan = scan_event(*text, &event);
    *is_stuck = needs_more(reader, &scan, *text);
    if (*is_stuck)
        return STATUS_OK;
    if (scan.fault || (reader->state == AFTER_DAMAGE && !event.ph.type)) {
        step_over(reader, text, &scan, &event);
        return STATUS_OK;
    }
    reader->state = AMONG_EVENTS;
    reader->events.offset = reader->offset + 1;
    advance(reader, text, (size_t)(scan.next - text->data));
    return chrome_events_add(&reader->events, &event);
}

static void take_key(Reader *reader, Str *text, bool *is_stuck)
{
    JsonScan scan = json_scan(str_head(*text, EVENT_SIZE_LIMIT));
    Str key = json_scan_key(&scan).text;
    while (!scan.fault && scan.next < scan.end && is_space(*scan.next))
        scan.next++;
    if (!scan.fault && scan.next == scan.end)
        scan.fault = JSON_CUT;
    *is_stuck = needs_more(reader, &scan, *text);
    if (*is_stuck)
        return;
    bool has_events = !scan.fault && str_is(key, "traceEvents") && *scan.next == '[';
    reader->has_placeholder = false;
    reader->state = has_events ? AMONG_EVENTS : IN_OTHER_VALUE;
    advance(reader, text, scan.fault ? 1 : (size_t)(scan.next - text->data) + has_events);
}

/* Up to the comma or the brace that ends it. */
static void skip_other_value(Reader *reader, Str *text)
{
    size_t at = 0;
    for (; at < text->size; at++) {
        char byte = text->data[at];
        if (reader->is_in_string) {
            reader->is_in_string = reader->is_escaped || byte != '"';
            reader->is_escaped = !reader->is_escaped && byte == '\\';
        } else if (!reader->depth && (byte == ',' || byte == '}')) {
            reader->state = AT_KEY;
            break;
        } else {
            reader->is_in_string = byte == '"';
            reader->depth += byte == '{' || byte == '[';
            reader->depth -= reader->depth && (byte == '}' || byte == ']');
        }
    }
    advance(reader, text, at);
    if (!reader->extract || reader->extracted.failed || !at)
        return;
    char *blanked = memset(reader->extracted.data + reader->extracted.size - at, ' ', at);
    *blanked = reader->has_placeholder ? ' ' : '0';
    reader->has_placeholder = true;
}

/* What stands between the values. A second document may follow the first. */
static bool take_punctuation(Reader *reader, char byte)
{
    if (reader->state == AT_TOP && (byte == '{' || byte == '[')) {
        reader->is_in_object = byte == '{';
        reader->state = reader->is_in_object ? AT_KEY : AMONG_EVENTS;
    } else if (reader->state == AT_KEY && byte == '}') {
        reader->state = AT_TOP;
    } else if (reader->state == AMONG_EVENTS && byte == ']') {
        reader->state = reader->is_in_object ? AT_KEY : AT_TOP;
    } else {
        return is_space(byte) || byte == ',';
    }
    return true;
}

/* Leaves in `text` what cannot be judged until more has come. */
static Status consume(Reader *reader, Str *text)
{
    for (bool is_stuck = false; text->size && !is_stuck;) {
        if (reader->state == IN_OTHER_VALUE)
            skip_other_value(reader, text);
        else if (reader->state == AFTER_DAMAGE && text->data[0] != '{')
            advance(reader, text, MIN(str_find_byte(*text, '{'), text->size));
        else if (take_punctuation(reader, text->data[0]))
            advance(reader, text, 1);
        else if (reader->state == AT_KEY)
            take_key(reader, text, &is_stuck);
        else
            TRY(take_event(reader, text, &is_stuck));
    }
    reader->retry_size = 2 * text->size;
    TRY(buffer_status(&reader->extracted));
    Str extracted = buffer_str(&reader->extracted);
    reader->extracted.size = 0;
    return extract_add(reader->extract, extracted);
}

/* Adds a part of the chunk to what is pending, and goes back to the chunk as soon as it can. */
static Status feed_pending(Reader *reader, Str *chunk)
{
    Buffer *pending = &reader->pending;
    Str part = str_head(*chunk, MAX(pending->size, SMALLEST_PART));
    buffer_append(pending, part);
    if (pending->failed || !pending->data)
        return STATUS_NO_MEMORY;
    Str rest = buffer_str(pending);
    if (pending->size >= reader->retry_size)
        TRY(consume(reader, &rest));
    size_t given_back = rest.size <= part.size ? rest.size : 0;
    *chunk = str_skip(*chunk, part.size - given_back);
    pending->size = rest.size - given_back;
    if (rest.data != pending->data)
        memmove(pending->data, rest.data, pending->size);
    return STATUS_OK;
}

static Status feed(void *opened, Str chunk)
{
    Reader *reader = opened;
    while (reader->pending.size && chunk.size)
        TRY(feed_pending(reader, &chunk));
    if (chunk.size)
        TRY(consume(reader, &chunk));
    buffer_append(&reader->pending, chunk);
    return buffer_status(&reader->pending);
}

static Status finish(void *opened, bool was_cut)
{
    Reader *reader = opened;
    reader->is_last = true;
    reader->has_told_of_cut = was_cut;
    Str rest = buffer_str(&reader->pending);
    if (rest.data)
        TRY(consume(reader, &rest));
    if (reader->state != AT_TOP && reader->state != AFTER_DAMAGE)
        tell_of_cut(reader, "without its closing bracket");
    return chrome_events_finish(&reader->events);
}

/* Detection */

static Likeness sniff_array(Str inside, bool is_whole)
{
    str_take_prefix(&inside, STR("]"));
    if (is_whole && !str_skip_space(inside).size)
        return LIKENESS_PROBABLE;
    bool has_events = str_starts_with(inside, STR("{")) &&
                      str_contains(str_head(inside, SNIFF_LIMIT), STR("\"ph\""));
    return has_events ? LIKENESS_CERTAIN : LIKENESS_NONE;
}

static Likeness sniff_object(Str text)
{
    JsonScan scan = json_scan(text);
    for (bool more = json_scan_open(&scan); more; more = json_scan_on(&scan)) {
        if (str_is(json_scan_key(&scan).text, "traceEvents") && !scan.fault)
            return LIKENESS_CERTAIN;
        json_scan_value(&scan);
    }
    bool is_damaged = scan.fault == JSON_INVALID &&
                      str_contains(str_head(text, SNIFF_LIMIT), STR("\"traceEvents\""));
    return is_damaged ? LIKENESS_PROBABLE : LIKENESS_NONE;
}

static Sniff sniff(Head head)
{
    Str text = str_skip_space(head.bytes);
    if (str_take_prefix(&text, STR("[")))
        return (Sniff){sniff_array(str_skip_space(text), head.is_whole), 0};
    return (Sniff){str_starts_with(text, STR("{")) ? sniff_object(text) : LIKENESS_NONE, 0};
}

static Status open_reader(void *model, Opening opening, void **opened)
{
    Timeline *timeline = model;
    Reader *reader = MEMORY_NEW(timeline->workspace.host, Reader);
    if (!reader)
        return STATUS_NO_MEMORY;
    reader->events = chrome_events_make(timeline);
    reader->pending = buffer_make(timeline->workspace.host);
    reader->extract = opening.extract;
    reader->extracted = buffer_make(timeline->workspace.host);
    *opened = reader;
    return STATUS_OK;
}

static void close_reader(void *opened)
{
    Reader *reader = opened;
    chrome_events_free(&reader->events);
    buffer_free(&reader->pending);
    buffer_free(&reader->extracted);
    memory_free(reader->events.timeline->workspace.host, reader);
}

const Format chrome_format = {
    .name = "chrome",
    .title = "Chrome trace JSON",
    .kind = &timeline_kind,
    .is_binary = true,
    .makes_extract = true,
    .sniff = sniff,
    .open = open_reader,
    .feed = feed,
    .finish = finish,
    .close = close_reader,
};
