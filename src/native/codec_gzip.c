/* codec_gzip.c: gzip through ISA-L. We walk the member headers (RFC 1952) ourselves, since the
 * library's reader of them loses its place when one is split between chunks. */
#include "base/number.h"
#include "native/codec.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>

/* In the order they come in a member. */
typedef enum Part {
    PART_FIXED,
    PART_EXTRA_SIZE,
    PART_EXTRA,
    PART_NAME,
    PART_COMMENT,
    PART_HEADER_CHECKSUM,
    PART_DATA,
} Part;

enum {
    FIXED_SIZE = 10,
    FLAGS_OFFSET = 3
};

static const unsigned char member_start[] = {0x1F, 0x8B, 8};

typedef struct Gunzip {
    Part part;
    size_t taken; /* of the part */
    unsigned flags;
    size_t extra_size;
    struct inflate_state inflater;
} Gunzip;

static bool has_part(const Gunzip *gunzip, Part part)
{
    static const unsigned flag_for[PART_DATA] = {
        [PART_EXTRA_SIZE] = 4, [PART_NAME] = 8, [PART_COMMENT] = 16, [PART_HEADER_CHECKSUM] = 2};
    if (part == PART_EXTRA)
        return gunzip->extra_size > 0;
    return part == PART_DATA || gunzip->flags & flag_for[part];
}

static void enter_next_part(Gunzip *gunzip)
{
    gunzip->taken = 0;
    do
        gunzip->part++;
    while (!has_part(gunzip, gunzip->part));
    if (gunzip->part != PART_DATA)
        return;
    isal_inflate_init(&gunzip->inflater);
    gunzip->inflater.crc_flag = ISAL_GZIP_NO_HDR_VER;
}

/* Whether the byte is the last of its part. */
static bool note_header_byte(Gunzip *gunzip, unsigned char byte)
{
    size_t offset = gunzip->taken++;
    switch (gunzip->part) {
    case PART_FIXED:
        gunzip->flags = offset == FLAGS_OFFSET ? byte : gunzip->flags;
        gunzip->extra_size = 0;
        return gunzip->taken == FIXED_SIZE;
    case PART_EXTRA_SIZE:
        gunzip->extra_size |= (size_t)byte << (8 * offset);
        return gunzip->taken == 2;
    case PART_EXTRA:
        return gunzip->taken == gunzip->extra_size;
    case PART_HEADER_CHECKSUM:
        return gunzip->taken == 2;
    default:
        return byte == '\0';
    }
}

static const char *take_header_byte(Gunzip *gunzip, unsigned char byte)
{
    bool is_at_start = gunzip->part == PART_FIXED && gunzip->taken < sizeof member_start;
    if (is_at_start && !gunzip->taken && !byte)
        return NULL; /* tapes and some file systems pad with zeros */
    if (is_at_start && byte != member_start[gunzip->taken])
        return "the gzip data is followed by something else";
    if (note_header_byte(gunzip, byte))
        enter_next_part(gunzip);
    return NULL;
}

static const char *inflate_data(Gunzip *gunzip, Str *input, Output *output)
{
    struct inflate_state *inflater = &gunzip->inflater;
    uint32_t offered = (uint32_t)MIN(input->size, UINT32_MAX);
    inflater->next_in = (uint8_t *)input->data;
    inflater->avail_in = offered;
    inflater->next_out = (uint8_t *)output->data + output->size;
    inflater->avail_out = (uint32_t)(output->capacity - output->size);
    int outcome = isal_inflate(inflater);
    *input = str_skip(*input, offered - inflater->avail_in);
    output->size = output->capacity - inflater->avail_out;
    if (outcome == ISAL_INCORRECT_CHECKSUM)
        return "the gzip checksum is wrong, so some of the data is damaged";
    if (outcome != ISAL_DECOMP_OK)
        return "the gzip data is damaged";
    if (inflater->block_state == ISAL_BLOCK_FINISH)
        gunzip->part = PART_FIXED;
    return NULL;
}

static const char *run(void *state, Str *input, Output *output)
{
    Gunzip *gunzip = state;
    const char *damage = NULL;
    do {
        if (gunzip->part == PART_DATA) {
            damage = inflate_data(gunzip, input, output);
        } else if (input->size) {
            damage = take_header_byte(gunzip, (unsigned char)input->data[0]);
            *input = str_skip(*input, 1);
        }
    } while (!damage && input->size && output->size < output->capacity);
    return damage;
}

static const char *finish(void *state)
{
    const Gunzip *gunzip = state;
    return gunzip->part == PART_FIXED && !gunzip->taken ? NULL : "the gzip data is cut short";
}

static bool recognises(Str magic)
{
    return str_starts_with(magic, (Str){(const char *)member_start, 2});
}

static void *create(void)
{
    return calloc(1, sizeof(Gunzip));
}

const Codec gzip_codec = {recognises, create, free, run, finish};
