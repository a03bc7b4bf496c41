/* checksums.c: gzip's CRC-32 and zstd's XXH64, which the browser's decompressors do not verify.
 *
 * ui/web/reader/checksums.ts fills a Summer's room and has it added, a part at a time. */
#include "wasm/export.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROOM_SIZE = 128 << 10,
    STRIPE_SIZE = 32,
};

static const uint32_t crc_polynomial = 0xEDB88320;
static const uint64_t primes[] = {0x9E3779B185EBCA87, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9,
                                  0x85EBCA77C2B2AE63, 0x27D4EB2F165667C5};

typedef struct Summer {
    unsigned char room[ROOM_SIZE]; /* first, so that its address is the Summer's */
    bool is_crc;
    uint32_t crc;
    uint32_t crc_tables[8][256]; /* for a byte that is followed by so many others */
    uint64_t lanes[4];
    unsigned char stripe[STRIPE_SIZE]; /* the bytes since the last whole one */
    uint64_t size;
} Summer;

static uint64_t load(const unsigned char *bytes, size_t size)
{
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

static void fill_crc_tables(Summer *summer)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8 * 8; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? crc_polynomial : 0);
            summer->crc_tables[bit / 8][byte] = crc;
        }
    }
}

static void add_to_crc(Summer *summer, const unsigned char *next, const unsigned char *end)
{
    uint32_t crc = summer->crc;
    for (; end - next >= 8; next += 8) {
        uint64_t word = load(next, 8) ^ crc;
        crc = 0;
        for (int i = 0; i < 8; i++)
            crc ^= summer->crc_tables[7 - i][word >> 8 * i & 0xFF];
    }
    for (; next < end; next++)
        crc = crc >> 8 ^ summer->crc_tables[0][(crc ^ *next) & 0xFF];
    summer->crc = crc;
}

static uint64_t rotate(uint64_t word, int bits)
{
    return word << bits | word >> (64 - bits);
}

static uint64_t mix(uint64_t lane, uint64_t word)
{
    return rotate(lane + word * primes[1], 31) * primes[0];
}

static void add_stripe(Summer *summer, const unsigned char *stripe)
{
    for (size_t i = 0; i < 4; i++)
        summer->lanes[i] = mix(summer->lanes[i], load(stripe + 8 * i, 8));
}

static void add_to_hash(Summer *summer, const unsigned char *next, const unsigned char *end)
{
    while (next < end) {
        if (summer->size % STRIPE_SIZE == 0 && end - next >= STRIPE_SIZE) {
            add_stripe(summer, next);
            next += STRIPE_SIZE;
            summer->size += STRIPE_SIZE;
            continue;
        }
        summer->stripe[summer->size++ % STRIPE_SIZE] = *next++;
        if (summer->size % STRIPE_SIZE == 0)
            add_stripe(summer, summer->stripe);
    }
}

static uint64_t merge_lanes(const uint64_t lanes[4])
{
    uint64_t hash =
        rotate(lanes[0], 1) + rotate(lanes[1], 7) + rotate(lanes[2], 12) + rotate(lanes[3], 18);
    for (size_t i = 0; i < 4; i++)
        hash = (hash ^ mix(0, lanes[i])) * primes[0] + primes[3];
    return hash;
}

static uint64_t finish_hash(const Summer *summer)
{
    uint64_t hash = summer->size >= STRIPE_SIZE ? merge_lanes(summer->lanes) : primes[4];
    hash += summer->size;
    const unsigned char *next = summer->stripe;
    const unsigned char *end = next + summer->size % STRIPE_SIZE;
    for (; end - next >= 8; next += 8)
        hash = rotate(hash ^ mix(0, load(next, 8)), 27) * primes[0] + primes[3];
    for (; end - next >= 4; next += 4)
        hash = rotate(hash ^ load(next, 4) * primes[0], 23) * primes[1] + primes[2];
    for (; next < end; next++)
        hash = rotate(hash ^ *next * primes[4], 11) * primes[0];
    hash = (hash ^ hash >> 33) * primes[1];
    hash = (hash ^ hash >> 29) * primes[2];
    return hash ^ hash >> 32;
}

/* NULL when memory runs out. */
EXPORT(Summer *, sum_begin, (bool is_crc))
{
    Summer *summer = malloc(sizeof *summer);
    if (!summer)
        return NULL;
    summer->is_crc = is_crc;
    summer->crc = UINT32_MAX;
    summer->size = 0;
    memcpy(summer->lanes, (uint64_t[]){primes[0] + primes[1], primes[1], 0, 0 - primes[0]},
           sizeof summer->lanes);
    if (is_crc)
        fill_crc_tables(summer);
    return summer;
}

EXPORT(void, sum_add, (Summer * summer, size_t size))
{
    (summer->is_crc ? add_to_crc : add_to_hash)(summer, summer->room, summer->room + size);
}

/* Frees it. Of XXH64, zstd keeps the low half. */
EXPORT(uint32_t, sum_end, (Summer * summer))
{
    uint32_t sum = summer->is_crc ? ~summer->crc : (uint32_t)finish_hash(summer);
    free(summer);
    return sum;
}
