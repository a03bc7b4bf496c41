#include "pipeline/search/match_blocks.h"

#include "base/varint.h"

enum {
    VARINTS_PER_MATCH = 8,
    VARINTS_PER_LENGTH = 2,
    TALLIED_LENGTHS = 64, /* nearly all phases are shorter, and are counted together */
};

typedef struct BlockHead {
    Reach reach;
    size_t count;
    size_t matches_size;
    size_t lengths_size;
} BlockHead;

Reach match_reach(const Match *match)
{
    int64_t end = number_add_saturating(match->start, match->elapsed);
    return (Reach){{match->source.spot, match->source.spot},
                   {match->target.spot, match->target.spot},
                   {MIN(match->start, end), MAX(match->start, end)}};
}

static Reach reach_of(const Match *list, size_t count)
{
    Reach reach = match_reach(list);
    reach.sources[1] = list[count - 1].source.spot;
    for (const Match *match = list + 1; match < list + count; match++) {
        int64_t end = number_add_saturating(match->start, match->elapsed);
        reach.cycles.low = MIN(reach.cycles.low, MIN(match->start, end));
        reach.cycles.high = MAX(reach.cycles.high, MAX(match->start, end));
        if (match->target.spot.row < reach.targets[0].row)
            reach.targets[0] = match->target.spot;
        if (match->target.spot.row > reach.targets[1].row)
            reach.targets[1] = match->target.spot;
    }
    return reach;
}

static char *put_matches(char *out, const Match *list, size_t count)
{
    Match previous = {0};
    for (size_t i = 0; i < count; i++) {
        Match match = list[i]; /* a copy, or every byte written would make the compiler reload it */
        out = varint_put(out, match.source.spot.row - previous.source.spot.row);
        out = varint_put(out, match.source.spot.condensed_row - previous.source.spot.condensed_row);
        out = varint_put(out, match.source.phase);
        out = varint_put(out, match.target.spot.row - match.source.spot.row);
        out = varint_put(out, match.target.spot.condensed_row - match.source.spot.condensed_row);
        out = varint_put(out, match.target.phase);
        out = varint_put_step(out, (uint64_t)previous.start, (uint64_t)match.start);
        out = varint_put_step(out, 0, (uint64_t)match.elapsed);
        previous = match;
    }
    return out;
}

void match_unpack(const char **matches, Match *match)
{
    match->source.spot.row += varint_get(matches);
    match->source.spot.condensed_row += varint_get(matches);
    match->source.phase = (uint32_t)varint_get(matches);
    match->target.spot.row = match->source.spot.row + varint_get(matches);
    match->target.spot.condensed_row = match->source.spot.condensed_row + varint_get(matches);
    match->target.phase = (uint32_t)varint_get(matches);
    match->start = (int64_t)varint_get_step(matches, (uint64_t)match->start);
    match->elapsed = (int64_t)varint_get_step(matches, 0);
}

static char *put_length(char *out, uint64_t elapsed, uint64_t count)
{
    return varint_put(varint_put_step(out, 0, elapsed), count);
}

static char *put_lengths(char *out, const Match *list, size_t count)
{
    uint16_t tallies[TALLIED_LENGTHS] = {0};
    for (const Match *match = list; match < list + count; match++) {
        uint64_t elapsed = (uint64_t)match->elapsed;
        if (elapsed < TALLIED_LENGTHS)
            tallies[elapsed]++;
        else
            out = put_length(out, elapsed, 1);
    }
    for (uint64_t elapsed = 0; elapsed < TALLIED_LENGTHS; elapsed++) {
        if (tallies[elapsed])
            out = put_length(out, elapsed, tallies[elapsed]);
    }
    return out;
}

uint64_t match_take_length(Str *lengths, int64_t *elapsed)
{
    const char *in = lengths->data;
    *elapsed = (int64_t)varint_get_step(&in, 0);
    uint64_t count = varint_get(&in);
    *lengths = str_skip(*lengths, (size_t)(in - lengths->data));
    return count;
}

static void pack_block(const Match *list, size_t count, Buffer *packed)
{
    size_t largest = count * (VARINTS_PER_MATCH + VARINTS_PER_LENGTH) * VARINT_MAX_SIZE;
    char *room = buffer_reserve(packed, sizeof(BlockHead) + largest);
    if (!room)
        return;
    char *matches = room + sizeof(BlockHead);
    char *lengths = put_matches(matches, list, count);
    char *end = put_lengths(lengths, list, count);
    BlockHead head = {reach_of(list, count), count, (size_t)(lengths - matches),
                      (size_t)(end - lengths)};
    memcpy(room, &head, sizeof head);
    packed->size += (size_t)(end - room);
}

void match_blocks_pack(Str found, Buffer *packed)
{
    const Match *list = (const Match *)(const void *)found.data;
    size_t count = found.size / sizeof *list;
    for (size_t first = 0; first < count; first += MATCHES_PER_BLOCK)
        pack_block(list + first, MIN(count - first, MATCHES_PER_BLOCK), packed);
}

MatchBlock match_blocks_take(Str *packed)
{
    BlockHead head;
    memcpy(&head, packed->data, sizeof head);
    Str matches = {packed->data + sizeof head, head.matches_size};
    Str lengths = {matches.data + matches.size, head.lengths_size};
    *packed = str_skip(*packed, sizeof head + matches.size + lengths.size);
    return (MatchBlock){head.reach, head.count, matches, lengths};
}
