#include "encoder.h"

#include "base/number.h"

enum {
    HANDLE_BITS = 56,
};

/* The UTF-8 of one character of a text message. */
static Str spell(const Message *message, size_t index, char scratch[UTF8_MAX_SIZE])
{
    if (message->type == NVTX_MESSAGE_NARROW)
        return (Str){message->value.narrow + index, 1};
    return str_between(scratch, utf8_put(scratch, (uint32_t)message->value.wide[index]));
}

/* FNV-1a, which can go a byte at a time. */
NvtxHandle message_handle(Message message)
{
    uint64_t hash = 0xCBF29CE484222325;
    char scratch[UTF8_MAX_SIZE];
    for (size_t i = 0; i < message.length; i++) {
        Str bytes = spell(&message, i, scratch);
        for (size_t k = 0; k < bytes.size; k++)
            hash = (hash ^ (unsigned char)bytes.data[k]) * 0x100000001B3;
    }
    hash = (hash ^ hash >> HANDLE_BITS) & (((uint64_t)1 << HANDLE_BITS) - 1);
    return hash ? hash : 1;
}

void encoder_restart(Encoder *encoder, Block block)
{
    *encoder = (Encoder){.block = block};
}

static char *put_form(char *out, unsigned form, uint64_t value)
{
    return varint_put(out, value << MESSAGE_FORM_BITS | form);
}

static char *put_narrow(Encoder *encoder, char *out, Str text)
{
    const char *bytes = encoder->block.bytes;
    uint64_t scattered = (uintptr_t)text.data * UINT64_C(0x9E3779B97F4A7C15);
    RecentText *recent = &encoder->recent[scattered >> (64 - RECENT_TEXT_BITS)];
    if (recent->offset && text.size <= RECORDING_REPEAT_LIMIT &&
        str_equal(text, (Str){bytes + recent->text_offset, recent->size}))
        return put_form(out, MESSAGE_REPEAT, recent->offset);
    char *copy = put_form(out, MESSAGE_TEXT, text.size);
    memcpy(copy, text.data, text.size);
    *recent = (RecentText){(uint32_t)(out - bytes), (uint32_t)(copy - bytes), (uint32_t)text.size};
    return copy + text.size;
}

/* The size comes first but is known last, so the text is written further on, and moved back. */
static char *put_wide(char *out, const Message *message)
{
    char *text = out + VARINT_MAX_SIZE;
    char *end = text;
    for (size_t i = 0; i < message->length; i++)
        end = utf8_put(end, (uint32_t)message->value.wide[i]);
    size_t size = MIN((size_t)(end - text), (size_t)RECORDING_TEXT_LIMIT);
    out = put_form(out, MESSAGE_TEXT, size);
    memmove(out, text, size);
    return out + size;
}

static char *put_message(Encoder *encoder, char *out, const Message *message)
{
    switch (message->type) {
    case NVTX_MESSAGE_NARROW:
        return put_narrow(encoder, out, (Str){message->value.narrow, message->length});
    case NVTX_MESSAGE_WIDE:
        return put_wide(out, message);
    case NVTX_MESSAGE_REGISTERED:
        return put_form(out, MESSAGE_REGISTERED, message->value.registered);
    default:
        return out;
    }
}

void encoder_put(Encoder *encoder, const Record *record, uint64_t time)
{
    Block *block = &encoder->block;
    char *out = block->bytes + block->used;
    unsigned tag = record->tag;
    *out++ = (char)(record->message.type ? tag | TAG_MESSAGE : tag);
    out = varint_put(out, time - encoder->time);
    encoder->time = time;
    for (unsigned i = 0; i < record_number_count(tag & TAG_KIND); i++)
        out = varint_put(out, record->numbers[i]);
    if (tag & TAG_CATEGORY)
        out = varint_put(out, record->category);
    if (tag & TAG_COLOR)
        out = varint_put(out, record->color);
    if (tag & TAG_PAYLOAD)
        out = varint_put(varint_put(out, record->payload_type), record->payload);
    out = put_message(encoder, out, &record->message);

    block->used = (uint32_t)(out - block->bytes);
    BlockHeader *header = (BlockHeader *)block->bytes;
    __atomic_store_n(&header->fill, block_fill(block->used, block->size), __ATOMIC_RELEASE);
}
