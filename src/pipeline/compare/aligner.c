#include "pipeline/compare/aligner.h"

#include "pipeline/compare/common_start.h"

enum {
    OPS_PER_STEP = 16384,
    SAMPLES_PER_STRETCH = 16, /* only so many overlapping stretches are remembered */
    SEEN_LIMIT = 1 << 17,
    COMMON_START = 16, /* runs that begin with so many equal ops began together */
    DETOUR_LIMIT = 1024,
    DETOUR_PROOF = 32, /* so many ops must agree after a detour */
    NEIGHBOURHOOD = 64,
};

#define HASH_BASE UINT64_C(0x9E3779B97F4A7C15)

static const uint64_t stretch_lengths[ALIGNER_LEVEL_COUNT] = {4096, 1024, 256, 64, 16, 4, 1};

static InstructionKey key_at(Aligner *aligner, Side side, uint64_t index)
{
    return aligner->goes_by_order ? 0 : sequence_at(&aligner->near[side], index).key;
}

static AlignerRegion *region_of(Aligner *aligner)
{
    return &aligner->regions[aligner->region_count - 1];
}

static uint64_t ops_left(Aligner *aligner, Side side)
{
    return region_of(aligner)->end[side] - aligner->at[side];
}

/* How many agree, up to `limit`, after so many are skipped on each side. */
static uint64_t count_agreeing(Aligner *aligner, const uint64_t skips[SIDE_COUNT], uint64_t limit)
{
    uint64_t first[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        uint64_t left = ops_left(aligner, side);
        limit = MIN(limit, left - MIN(left, skips[side]));
        first[side] = aligner->at[side] + skips[side];
    }
    uint64_t count = 0;
    while (count < limit && key_at(aligner, SIDE_BEFORE, first[SIDE_BEFORE] + count) ==
                                key_at(aligner, SIDE_AFTER, first[SIDE_AFTER] + count))
        count++;
    return count;
}

static const uint64_t no_skips[SIDE_COUNT];

Aligner aligner_make(SequenceCursor before, SequenceCursor after, bool goes_by_order)
{
    Aligner aligner = {{before, after}, {before, after}, goes_by_order, .region_count = 1};
    aligner.regions[0] = (AlignerRegion){.end = {before.sequence->count, after.sequence->count}};
    for (Side side = 0; side < SIDE_COUNT; side++)
        aligner.hunt.seen[side] = id_map_make(before.sequences->spilled.cache->host);
    aligner.regions[0].is_in_step =
        find_common_start(aligner.near, goes_by_order, aligner.at) ||
        count_agreeing(&aligner, no_skips, COMMON_START) == COMMON_START;
    return aligner;
}

static void end_hunt(Hunt *hunt)
{
    hunt->is_on = false;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Host *host = hunt->seen[side].host;
        if (host)
            id_map_free(&hunt->seen[side]);
        hunt->seen[side] = id_map_make(host);
    }
}

void aligner_free(Aligner *aligner)
{
    end_hunt(&aligner->hunt);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        sequence_cursor_close(&aligner->near[side]);
        sequence_cursor_close(&aligner->far[side]);
    }
}

/* The runs agree again after those skips. What lies before that is aligned first. */
static void resume_after(Aligner *aligner, const uint64_t skips[SIDE_COUNT])
{
    AlignerRegion *region = region_of(aligner);
    region->is_in_step = true;
    aligner->regions[aligner->region_count++] = (AlignerRegion){
        .end = {aligner->at[SIDE_BEFORE] + skips[SIDE_BEFORE],
                aligner->at[SIDE_AFTER] + skips[SIDE_AFTER]},
        .level = region->level + 1,
    };
}

/* Detours */

/* Whether the side's next op is none of those that the other side has coming. */
static bool is_foreign(Aligner *aligner, Side side)
{
    InstructionKey key = key_at(aligner, side, aligner->at[side]);
    Side other = other_side(side);
    for (uint64_t i = 0; i < MIN(ops_left(aligner, other), NEIGHBOURHOOD); i++) {
        if (key_at(aligner, other, aligner->at[other] + i) == key)
            return false;
    }
    return true;
}

/* A short visit to other code, such as an interrupt, ends where the runs first agree again. A hunt
 * could pass over that place, if the next visit comes soon. */
static bool take_detour(Aligner *aligner)
{
    bool has_begun = aligner->at[SIDE_BEFORE] && aligner->at[SIDE_AFTER];
    if (!has_begun || stretch_lengths[region_of(aligner)->level] < DETOUR_PROOF)
        return false;
    bool in_before = is_foreign(aligner, SIDE_BEFORE);
    bool in_after = is_foreign(aligner, SIDE_AFTER);
    for (uint64_t length = 1; (in_before || in_after) && length <= DETOUR_LIMIT; length++) {
        const uint64_t ways[][SIDE_COUNT] = {
            {in_before ? length : 0, 0}, {0, in_after ? length : 0}, {length, length}};
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            if (count_agreeing(aligner, ways[i], DETOUR_PROOF) == DETOUR_PROOF) {
                resume_after(aligner, ways[i]);
                return true;
            }
        }
    }
    return false;
}

/* Hunting */

/* Addresses differ in few bits, and must not cancel out in a sum. */
static uint64_t scrambled(InstructionKey key)
{
    key = (key ^ key >> 31) * HASH_BASE;
    return key ^ key >> 29;
}

/* That one run begins within the other is likelier than that both have a beginning of their own,
 * though in a loop the second reading skips fewer ops. */
static bool is_start_sought(Aligner *aligner, uint64_t length)
{
    bool has_begun = aligner->at[SIDE_BEFORE] || aligner->at[SIDE_AFTER];
    return !has_begun && aligner->region_count == 1 && length >= COMMON_START &&
           aligner->start_level <= region_of(aligner)->level;
}

static void begin_hunt(Aligner *aligner, uint64_t length)
{
    Hunt *hunt = &aligner->hunt;
    hunt->is_on = true;
    hunt->is_for_start = is_start_sought(aligner, length);
    hunt->distance = 0;
    hunt->leading_weight = 1;
    for (uint64_t i = 1; i < length; i++)
        hunt->leading_weight *= HASH_BASE;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        uint64_t hash = 0;
        for (uint64_t i = 0; i < length; i++)
            hash = hash * HASH_BASE + scrambled(key_at(aligner, side, aligner->at[side] + i));
        hunt->hashes[side] = hash;
    }
}

static bool has_stretch(Aligner *aligner, Side side, uint64_t length)
{
    return aligner->hunt.distance + length <= ops_left(aligner, side);
}

static Status remember_stretch(Hunt *hunt, Side side, uint64_t length)
{
    uint64_t stride = MAX(length / SAMPLES_PER_STRETCH, 1);
    IdMap *seen = &hunt->seen[side];
    bool is_sampled = hunt->is_for_start ? !hunt->distance : !(hunt->distance & (stride - 1));
    if (!is_sampled || seen->count >= SEEN_LIMIT || id_map_get(seen, hunt->hashes[side]))
        return STATUS_OK;
    return id_map_set(seen, hunt->hashes[side], hunt->distance + 1);
}

/* Whether the other side has had this side's stretch. If so, the hunt is over. */
static bool try_stretch(Aligner *aligner, Side side)
{
    Hunt *hunt = &aligner->hunt;
    Side other = other_side(side);
    uint64_t seen = id_map_get(&hunt->seen[other], hunt->hashes[side]);
    uint64_t skips[SIDE_COUNT];
    skips[side] = hunt->distance;
    skips[other] = seen - 1;
    if (!seen || !count_agreeing(aligner, skips, 1))
        return false;
    /* Not every stretch was remembered, so the agreement may begin a little earlier. */
    while (skips[side] && skips[other] &&
           count_agreeing(aligner, (uint64_t[]){skips[0] - 1, skips[1] - 1}, 1)) {
        skips[side]--;
        skips[other]--;
    }
    end_hunt(hunt);
    resume_after(aligner, skips);
    return true;
}

static void move_on(Aligner *aligner, uint64_t length)
{
    Hunt *hunt = &aligner->hunt;
    uint64_t left_behind = hunt->distance++;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (!has_stretch(aligner, side, length))
            continue;
        uint64_t index = aligner->at[side] + left_behind;
        uint64_t leaving = scrambled(key_at(aligner, side, index));
        uint64_t coming = scrambled(sequence_at(&aligner->far[side], index + length).key);
        hunt->hashes[side] =
            (hunt->hashes[side] - leaving * hunt->leading_weight) * HASH_BASE + coming;
    }
}

static void give_up_hunt(Aligner *aligner)
{
    AlignerRegion *region = region_of(aligner);
    if (aligner->hunt.is_for_start)
        aligner->start_level = region->level + 1;
    else
        region->level++;
    end_hunt(&aligner->hunt);
}

static Status hunt_on(Aligner *aligner, uint64_t length)
{
    for (int i = 0; i < OPS_PER_STEP; i++) {
        bool has[SIDE_COUNT] = {has_stretch(aligner, SIDE_BEFORE, length),
                                has_stretch(aligner, SIDE_AFTER, length)};
        if (!has[SIDE_BEFORE] && !has[SIDE_AFTER]) {
            give_up_hunt(aligner);
            return STATUS_OK;
        }
        for (Side side = 0; side < SIDE_COUNT; side++) {
            if (has[side])
                TRY(remember_stretch(&aligner->hunt, side, length));
        }
        for (Side side = 0; side < SIDE_COUNT; side++) {
            if (has[side] && try_stretch(aligner, side))
                return STATUS_OK;
        }
        move_on(aligner, length);
    }
    return STATUS_OK;
}

static Status realign(Aligner *aligner, uint64_t shorter_rest)
{
    AlignerRegion *region = region_of(aligner);
    uint64_t length = stretch_lengths[region->level];
    if (aligner->hunt.is_on)
        return hunt_on(aligner, length);
    if (take_detour(aligner))
        return STATUS_OK;
    if (length > shorter_rest)
        region->level++;
    else
        begin_hunt(aligner, length);
    return STATUS_OK;
}

static Agreement walk_in_step(Aligner *aligner)
{
    Agreement found = {{aligner->at[SIDE_BEFORE], aligner->at[SIDE_AFTER]},
                       count_agreeing(aligner, no_skips, OPS_PER_STEP)};
    region_of(aligner)->is_in_step = found.length == OPS_PER_STEP;
    for (Side side = 0; side < SIDE_COUNT; side++)
        aligner->at[side] += found.length;
    return found;
}

Status aligner_step(Aligner *aligner, Agreement *found)
{
    *found = (Agreement){0};
    const AlignerRegion *region = region_of(aligner);
    uint64_t shorter_rest = MIN(ops_left(aligner, SIDE_BEFORE), ops_left(aligner, SIDE_AFTER));
    if (!shorter_rest || region->level == ALIGNER_LEVEL_COUNT) {
        memcpy(aligner->at, region->end, sizeof aligner->at);
        aligner->region_count--;
    } else if (region->is_in_step) {
        *found = walk_in_step(aligner);
    } else {
        TRY(realign(aligner, shorter_rest));
    }
    for (Side side = 0; side < SIDE_COUNT; side++) {
        TRY(aligner->near[side].status);
        TRY(aligner->far[side].status);
    }
    return STATUS_OK;
}
