/* quent.c: Quent's NVTX captures, as NDJSON: one call a line, in any order. */
#include "text/json_scan.h"
#include "text/lines.h"
#include "timeline/formats.h"
#include "timeline/read/nvtx_events.h"

enum {
    SNIFF_LIMIT = 1 << 20
};

typedef struct Reader {
    Timeline *timeline;
    Lines lines;
    Buffer text;
} Reader;

/* Every member that we read, at whatever level it stands. */
typedef enum Key {
    KEY_ID,
    KEY_TIMESTAMP,
    KEY_DATA,
    KEY_DOMAIN,
    KEY_THREAD,
    KEY_RANGE,
    KEY_HANDLE,
    KEY_CATEGORY,
    KEY_NAME,
    KEY_STRING,
    KEY_ATTRIBUTES,
    KEY_COLOR,
    KEY_MESSAGE,
    KEY_PAYLOAD,
    KEY_COUNT
} Key;

static const char *const key_names[KEY_COUNT] = {
    "id",       "timestamp", "data",   "domain",     "thread_id", "range_id", "handle",
    "category", "name",      "string", "attributes", "color",     "message",  "payload",
};

#define NEEDS(key) (1U << KEY_##key)

static const struct {
    const char *name;
    NvtxCall call;
    unsigned needs;
} calls[] = {
    {"RangePush", NVTX_PUSH, NEEDS(DOMAIN) | NEEDS(THREAD)},
    {"RangePop", NVTX_POP, NEEDS(DOMAIN) | NEEDS(THREAD)},
    {"RangeStart", NVTX_START, NEEDS(DOMAIN) | NEEDS(RANGE)},
    {"RangeEnd", NVTX_END, NEEDS(DOMAIN) | NEEDS(RANGE)},
    {"Mark", NVTX_MARK, NEEDS(DOMAIN)},
    {"NameThread", NVTX_NAME_THREAD, NEEDS(THREAD) | NEEDS(NAME)},
    {"NameCategory", NVTX_NAME_CATEGORY, NEEDS(DOMAIN) | NEEDS(CATEGORY) | NEEDS(NAME)},
    {"DomainCreate", NVTX_CREATE_DOMAIN, NEEDS(DOMAIN) | NEEDS(NAME)},
    {"DomainDestroy", NVTX_DESTROY_DOMAIN, NEEDS(DOMAIN)},
    {"RegisterString", NVTX_REGISTER_STRING, NEEDS(DOMAIN) | NEEDS(HANDLE) | NEEDS(STRING)},
    {"ResourceCreate", NVTX_CREATE_RESOURCE, NEEDS(DOMAIN) | NEEDS(HANDLE)},
    {"ResourceDestroy", NVTX_DESTROY_RESOURCE, NEEDS(HANDLE)},
};

/* Adds an object's members to `values`. False unless `text` is just one object. */
static bool gather(Str text, JsonToken values[KEY_COUNT])
{
    JsonScan scan = json_scan(text);
    for (bool more = json_scan_open(&scan); more; more = json_scan_on(&scan)) {
        Str name = json_scan_key(&scan).text;
        JsonToken value = json_scan_value(&scan);
        for (Key key = 0; name.size && key < KEY_COUNT; key++) {
            if (name.data[0] == key_names[key][0] && str_is(name, key_names[key]))
                values[key] = value;
        }
    }
    return !scan.fault && !str_trim(str_between(scan.next, scan.end)).size;
}

/* An enum's variant is an object with one member. Returns its name. */
static Str take_variant(JsonToken *token)
{
    JsonScan scan = json_scan(token->text);
    if (token->type != JSON_OBJECT || !json_scan_open(&scan))
        return STR("");
    Str name = json_scan_key(&scan).text;
    *token = json_scan_value(&scan);
    return name;
}

/* Null leaves `value` as it is. */
static bool read_whole(JsonToken token, uint64_t limit, uint64_t *value)
{
    return token.type == JSON_NULL ||
           (token.type == JSON_NUMBER && number_parse_u64(token.text, value) && *value <= limit);
}

static bool read_u32(JsonToken token, uint32_t *value)
{
    uint64_t wide = 0;
    bool fits = read_whole(token, UINT32_MAX, &wide);
    *value = (uint32_t)wide;
    return fits;
}

/* One that is not finite is written as null, and is left out. */
static Payload read_payload(JsonToken given)
{
    static const char *const names[] = {
        [PAYLOAD_U64] = "UnsignedInt64", [PAYLOAD_I64] = "Int64", [PAYLOAD_F64] = "Double",
        [PAYLOAD_U32] = "UnsignedInt32", [PAYLOAD_I32] = "Int32", [PAYLOAD_F32] = "Float"};
    JsonToken value = json_token_member(given, "value");
    Str name = take_variant(&value);
    Payload payload = {.type = PAYLOAD_F32};
    while (payload.type != PAYLOAD_NONE && !str_is(name, names[payload.type]))
        payload.type--;
    bool is_read;
    if (payload.type == PAYLOAD_F64 || payload.type == PAYLOAD_F32)
        is_read = json_token_real(value, &payload.real);
    else if (payload.type == PAYLOAD_I64 || payload.type == PAYLOAD_I32)
        is_read = number_parse_i64(value.text, &payload.integer);
    else
        is_read = number_parse_u64(value.text, &payload.whole);
    return is_read ? payload : (Payload){0};
}

static bool read_attributes(JsonToken values[KEY_COUNT], NvtxEvent *event, JsonToken *text)
{
    if (values[KEY_ATTRIBUTES].type != JSON_OBJECT)
        return values[KEY_ATTRIBUTES].type == JSON_NULL;
    gather(values[KEY_ATTRIBUTES].text, values);
    event->has_color = str_is(json_token_member(values[KEY_COLOR], "color_type").text, "1");
    if (event->has_color && !read_u32(json_token_member(values[KEY_COLOR], "value"), &event->color))
        return false;
    if (values[KEY_PAYLOAD].type == JSON_OBJECT)
        event->payload = read_payload(values[KEY_PAYLOAD]);
    JsonToken message = values[KEY_MESSAGE];
    Str variant = take_variant(&message);
    if (str_is(variant, "String")) {
        event->message = NVTX_TEXT_MESSAGE;
        *text = message;
        return message.type == JSON_STRING;
    }
    if (str_is(variant, "RegisteredHandle")) {
        event->message = NVTX_REGISTERED_MESSAGE;
        return read_whole(message, UINT64_MAX, &event->handle);
    }
    return message.type == JSON_NULL;
}

static bool read_fields(Reader *reader, JsonToken values[KEY_COUNT], unsigned needs,
                        NvtxEvent *event)
{
    for (Key key = 0; key < KEY_COUNT; key++) {
        if (needs >> key & 1 && values[key].type == JSON_NULL)
            return false;
    }
    JsonToken text = values[needs & NEEDS(STRING) ? KEY_STRING : KEY_NAME];
    bool is_sound = number_parse_i64(values[KEY_TIMESTAMP].text, &event->time) &&
                    read_whole(values[KEY_HANDLE], UINT64_MAX, &event->handle) &&
                    read_whole(values[needs & NEEDS(HANDLE) ? KEY_HANDLE : KEY_RANGE], UINT64_MAX,
                               &event->id) &&
                    read_whole(values[KEY_DOMAIN], UINT64_MAX, &event->domain) &&
                    read_u32(values[KEY_THREAD], &event->thread) &&
                    read_attributes(values, event, &text) &&
                    read_u32(values[KEY_CATEGORY], &event->category);
    event->text = json_token_text(text, &reader->text);
    return is_sound;
}

static Status read_line(Reader *reader, Str line, bool is_unended)
{
    Timeline *timeline = reader->timeline;
    Warnings *warnings = timeline->workspace.warnings;
    JsonToken values[KEY_COUNT] = {0};
    if (!str_trim(line).size)
        return STATUS_OK;
    bool is_object = gather(line, values);
    if (!is_object && is_unended)
        return warnings_skip_cut_line(warnings, line);
    if (!is_object)
        return SKIP(warnings, "bad-line", "the line is not a JSON object");
    JsonToken fields = values[KEY_DATA];
    Str name = take_variant(&fields);
    size_t which = 0;
    while (which < COUNT_OF(calls) && !str_is(name, calls[which].name))
        which++;
    if (which == COUNT_OF(calls))
        return SKIP(warnings, "unknown-event", "\"%.*s\" is no NVTX event", STR_QUOTE(name));
    NvtxEvent event = {.call = calls[which].call};
    if (fields.type != JSON_OBJECT || !gather(fields.text, values) ||
        !read_fields(reader, values, calls[which].needs, &event))
        return SKIP(warnings, "bad-event", "a field of this %s is missing or wrong",
                    calls[which].name);
    TRY(buffer_status(&reader->text));
    if (!timeline->uuid.size && values[KEY_ID].type == JSON_STRING) {
        timeline->uuid = arena_copy(&timeline->arena, values[KEY_ID].text);
        TRY(arena_status(&timeline->arena));
    }
    return timeline_add_nvtx(timeline, &event);
}

static Sniff sniff(Head head)
{
    Str bytes = str_skip_space(str_head(head.bytes, SNIFF_LIMIT));
    JsonToken values[KEY_COUNT] = {0};
    bool is_ours = str_starts_with(bytes, STR("{")) && gather(line_take(&bytes), values) &&
                   values[KEY_ID].type && values[KEY_TIMESTAMP].type && values[KEY_DATA].type;
    return (Sniff){is_ours ? LIKENESS_CERTAIN : LIKENESS_NONE, 0};
}

static Status open_reader(void *model, Opening opening, void **opened)
{
    (void)opening;
    Timeline *timeline = model;
    Host *host = timeline->workspace.host;
    Reader *reader = MEMORY_NEW(host, Reader);
    if (!reader)
        return STATUS_NO_MEMORY;
    reader->timeline = timeline;
    reader->text = buffer_make(host);
    lines_init(&reader->lines, host, timeline->workspace.warnings);
    *opened = reader;
    return STATUS_OK;
}

static Status feed(void *opened, Str chunk)
{
    Reader *reader = opened;
    lines_push(&reader->lines, chunk);
    for (Str line; lines_next(&reader->lines, &line);)
        TRY(read_line(reader, line, false));
    return lines_status(&reader->lines);
}

/* A line that parses is whole, however the file ends. */
static Status finish(void *opened, bool was_cut)
{
    Reader *reader = opened;
    JsonToken values[KEY_COUNT];
    Str line;
    if (lines_take_unended(&reader->lines, &line) && (!was_cut || gather(line, values)))
        TRY(read_line(reader, line, true));
    return lines_status(&reader->lines);
}

static void close_reader(void *opened)
{
    Reader *reader = opened;
    lines_free(&reader->lines);
    buffer_free(&reader->text);
    memory_free(reader->timeline->workspace.host, reader);
}

const Format quent_format = {
    .name = "quent",
    .title = "Quent NVTX events",
    .kind = &timeline_kind,
    .subfolder = "NvtxEvent",
    .sniff = sniff,
    .open = open_reader,
    .feed = feed,
    .finish = finish,
    .close = close_reader,
};
