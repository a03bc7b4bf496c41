#include "timeline/read/recording_block.h"

#include "timeline/read/nvtx_events.h"
#include "timeline/settle/builder.h"
#include "trace/expansion.h"

#include <inttypes.h>
#include <stdio.h>

/* Failure is sticky, so a record is read in full and checked once. */
typedef struct Cursor {
    Str block;
    size_t offset;
    bool has_failed;
} Cursor;

typedef struct Record {
    RecordKind kind;
    uint64_t numbers[RECORD_NUMBER_LIMIT];
    NvtxEvent event;
} Record;

/* What earlier records of the block have said of the later ones. */
typedef struct Context {
    BlockHeader header;
    bool has_thread;
    uint32_t thread;
    uint64_t domain;
    uint64_t time;
} Context;

static unsigned take_byte(Cursor *cursor)
{
    if (cursor->offset < cursor->block.size)
        return (unsigned char)cursor->block.data[cursor->offset++];
    cursor->has_failed = true;
    return 0;
}

static uint64_t take_number(Cursor *cursor, uint64_t limit)
{
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint64_t byte = take_byte(cursor);
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80) {
            cursor->has_failed |= number > limit;
            return number;
        }
    }
    cursor->has_failed = true;
    return 0;
}

static Str take_text(Cursor *cursor, uint64_t size)
{
    if (size > cursor->block.size - cursor->offset) {
        cursor->has_failed = true;
        return STR("");
    }
    cursor->offset += (size_t)size;
    return (Str){cursor->block.data + cursor->offset - (size_t)size, (size_t)size};
}

static unsigned take_form(Cursor *cursor, uint64_t *value)
{
    uint64_t number = take_number(cursor, UINT64_MAX);
    *value = number >> MESSAGE_FORM_BITS;
    return number & ((1 << MESSAGE_FORM_BITS) - 1);
}

static Str find_repeated_text(Cursor *cursor, uint64_t offset)
{
    Cursor earlier = {str_head(cursor->block, cursor->offset), (size_t)MIN(offset, cursor->offset),
                      false};
    uint64_t size;
    bool is_text = take_form(&earlier, &size) == MESSAGE_TEXT;
    Str text = take_text(&earlier, size);
    cursor->has_failed |= !is_text || earlier.has_failed;
    return text;
}

static void take_message(Cursor *cursor, NvtxEvent *event)
{
    uint64_t value;
    unsigned form = take_form(cursor, &value);
    event->message = form == MESSAGE_REGISTERED ? NVTX_REGISTERED_MESSAGE : NVTX_TEXT_MESSAGE;
    if (form == MESSAGE_TEXT)
        event->text = take_text(cursor, value);
    else if (form == MESSAGE_REPEAT)
        event->text = find_repeated_text(cursor, value);
    else if (form == MESSAGE_REGISTERED)
        event->handle = value;
    else
        cursor->has_failed = true;
}

static Payload take_payload(Cursor *cursor)
{
    uint64_t type = take_number(cursor, PAYLOAD_F32);
    uint64_t bits = take_number(cursor, type >= PAYLOAD_U32 ? UINT32_MAX : UINT64_MAX);
    union {
        uint32_t bits;
        int32_t integer;
        float real;
    } narrow = {(uint32_t)bits};
    Payload payload = {.type = (PayloadType)type, .whole = bits};
    if (type == PAYLOAD_I32)
        payload.integer = narrow.integer;
    if (type == PAYLOAD_F32)
        payload.real = narrow.real;
    return payload;
}

static bool take_record(Cursor *cursor, Context *context, Record *record)
{
    unsigned tag = take_byte(cursor);
    *record = (Record){.kind = tag & TAG_KIND, .event.text = STR("")};
    if (record->kind == RECORD_THREAD)
        *context = (Context){.header = context->header, .has_thread = true};
    context->time += take_number(cursor, INT64_MAX - context->time);
    for (unsigned i = 0; i < record_number_count(record->kind); i++)
        record->numbers[i] = take_number(cursor, UINT64_MAX);

    NvtxEvent *event = &record->event;
    if (tag & TAG_CATEGORY)
        event->category = (uint32_t)take_number(cursor, UINT32_MAX);
    event->has_color = tag & TAG_COLOR;
    if (tag & TAG_COLOR)
        event->color = (uint32_t)take_number(cursor, UINT32_MAX);
    if (tag & TAG_PAYLOAD)
        event->payload = take_payload(cursor);
    if (tag & TAG_MESSAGE)
        take_message(cursor, event);
    return !cursor->has_failed && record->kind && context->has_thread;
}

static Status enter_domain(Playback *playback, uint64_t handle, uint64_t *id)
{
    *id = handle ? id_map_get(&playback->domain_ids, handle) : 0;
    if (*id || !handle)
        return STATUS_OK;
    *id = playback->domain_ids.count + 1;
    return id_map_set(&playback->domain_ids, handle, *id);
}

/* The system's name for a thread has the time 0, so any that the program gives will win. */
static Status enter_thread(Timeline *timeline, Context *context, Record *record)
{
    context->thread = (uint32_t)record->numbers[0];
    record->event.call = NVTX_NAME_THREAD;
    record->event.thread = context->thread;
    return record->event.text.size ? nvtx_give_name(timeline, &record->event) : STATUS_OK;
}

static Status describe_process(Timeline *timeline, const Context *context, const Record *record)
{
    uint32_t index;
    TRY(timeline_process(timeline, context->header.process, &index));
    Process *process = &timeline->processes.items[index];
    uint32_t rank_after = (uint32_t)record->numbers[0];
    process->id = context->header.process_id;
    process->sort_index = rank_after;

    char name[STR_QUOTE_LIMIT + 32];
    Str program = record->event.text;
    if (rank_after)
        snprintf(name, sizeof name, "rank %" PRIu32 " of %.*s", rank_after - 1, STR_QUOTE(program));
    else
        snprintf(name, sizeof name, "%.*s %" PRIu64, STR_QUOTE(program), process->id);
    return timeline_give_name(timeline, &process->name, str_from_c(name), 0);
}

static Status add_call(Timeline *timeline, Record *record)
{
    static const NvtxCall calls[] = {
        [RECORD_PUSH] = NVTX_PUSH,
        [RECORD_POP] = NVTX_POP,
        [RECORD_START] = NVTX_START,
        [RECORD_END] = NVTX_END,
        [RECORD_MARK] = NVTX_MARK,
        [RECORD_RESOURCE_CREATE] = NVTX_CREATE_RESOURCE,
        [RECORD_RESOURCE_DESTROY] = NVTX_DESTROY_RESOURCE,
        [RECORD_DOMAIN_CREATE] = NVTX_CREATE_DOMAIN,
        [RECORD_DOMAIN_DESTROY] = NVTX_DESTROY_DOMAIN,
        [RECORD_REGISTER_STRING] = NVTX_REGISTER_STRING,
        [RECORD_NAME_CATEGORY] = NVTX_NAME_CATEGORY,
        [RECORD_NAME_THREAD] = NVTX_NAME_THREAD,
    };
    NvtxEvent *event = &record->event;
    event->call = calls[record->kind];
    event->id = record->numbers[0];
    if (record->kind == RECORD_REGISTER_STRING)
        event->handle = event->id;
    if (record->kind == RECORD_NAME_CATEGORY)
        event->category = (uint32_t)event->id;
    if (record->kind == RECORD_NAME_THREAD)
        event->thread = (uint32_t)event->id;
    if (event->text.size >= RECORDING_TEXT_LIMIT)
        warnings_add(timeline->workspace.warnings, "long-name",
                     "the recorder kept only the first MiB of the name \"%.*s\"",
                     STR_QUOTE(event->text));
    return timeline_add_nvtx(timeline, event);
}

static Status play_record(Playback *playback, Context *context, Record *record)
{
    NvtxEvent *event = &record->event;
    event->time = (int64_t)context->time;
    event->process = context->header.process;
    event->thread = context->thread;
    event->domain = context->domain;
    event->has_global_handles = true;
    switch (record->kind) {
    case RECORD_THREAD:
        return enter_thread(playback->timeline, context, record);
    case RECORD_DOMAIN:
        return enter_domain(playback, record->numbers[0], &context->domain);
    case RECORD_PROCESS:
        return describe_process(playback->timeline, context, record);
    default:
        return add_call(playback->timeline, record);
    }
}

Status playback_block(Playback *playback, Str block, size_t *read_size)
{
    Context context = {0};
    memcpy(&context.header, block.data, sizeof context.header);
    Cursor cursor = {block, sizeof context.header, false};
    playback->block_bytes += block.size;
    for (;;) {
        Record record;
        *read_size = cursor.offset;
        if (!take_record(&cursor, &context, &record))
            return STATUS_OK;
        playback->text_bytes += record.event.text.size;
        TRY(expansion_check_names(playback->text_bytes, playback->block_bytes,
                                  playback->timeline->workspace.error));
        TRY(play_record(playback, &context, &record));
    }
}
