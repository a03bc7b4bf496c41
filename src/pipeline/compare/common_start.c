#include "pipeline/compare/common_start.h"

enum {
    SHORTEST_PROOF = 16,
    LONGEST_PROOF = 4096,
    WIDEST_RETIREMENT = 64, /* ops in one cycle */
};

/* That one run begins within the other. */
typedef struct Claim {
    SequenceCursor *earlier;
    SequenceCursor *later;
    bool goes_by_order;
} Claim;

static bool is_borne_out(Claim claim, uint64_t first, bool needs_same_cycles)
{
    uint64_t count = claim.earlier->sequence->count;
    uint64_t later_count = claim.later->sequence->count;
    uint64_t shared = MIN(count - MIN(count, first), later_count);
    if (shared < MIN(later_count, SHORTEST_PROOF))
        return false;
    for (uint64_t i = 0; i < MIN(shared, LONGEST_PROOF); i++) {
        Retiree one = sequence_at(claim.earlier, first + i);
        Retiree other = sequence_at(claim.later, i);
        if ((one.key != other.key && !claim.goes_by_order) ||
            (one.cycle != other.cycle && needs_same_cycles))
            return false;
    }
    return true;
}

static bool try_retired_ids(Claim claim, uint64_t *first)
{
    const Sequence *earlier = claim.earlier->sequence;
    const Sequence *later = claim.later->sequence;
    if (earlier->has_rid_gaps || later->has_rid_gaps || earlier->first_rid >= later->first_rid)
        return false;
    *first = later->first_rid - earlier->first_rid;
    return is_borne_out(claim, *first, false);
}

static bool try_cycles(Claim claim, uint64_t *first)
{
    const Sequence *earlier = claim.earlier->sequence;
    const Sequence *later = claim.later->sequence;
    /* In a steady loop, a slow first op would pass for a later start. */
    if (earlier->first_id == later->first_id && earlier->first_sim_id == later->first_sim_id)
        return false;
    uint64_t lowest = sequence_find_cycle(claim.earlier, sequence_at(claim.later, 0).cycle);
    for (*first = lowest; *first < lowest + WIDEST_RETIREMENT; ++*first) {
        if (is_borne_out(claim, *first, true))
            return true;
    }
    return false;
}

bool find_common_start(SequenceCursor runs[SIDE_COUNT], bool goes_by_order,
                       uint64_t firsts[SIDE_COUNT])
{
    if (!runs[SIDE_BEFORE].sequence->count || !runs[SIDE_AFTER].sequence->count)
        return false;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Claim claim = {&runs[side], &runs[other_side(side)], goes_by_order};
        uint64_t first;
        if (try_retired_ids(claim, &first) || try_cycles(claim, &first)) {
            firsts[side] = first;
            return true;
        }
    }
    return false;
}
