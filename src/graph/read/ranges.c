/* ranges.c: where the register allocator put each value. */
#include "graph/read/reading.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* An operand, or for a spilled range just its text. */
static TextId read_location(Walk *walk)
{
    TextId location = 0;
    if (walk_peek(walk) != '{')
        return walk_text(walk);
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "text"))
            location = walk_text(walk);
        else
            walk_skip(walk);
    }
    return location;
}

Extent read_extent(Walk *walk)
{
    Extent extent = {NO_INDEX, NO_INDEX};
    FOR_ELEMENTS (walk)
        extent = (Extent){extent.end, walk_index(walk)};
    return extent.end == NO_INDEX ? (Extent){NO_INDEX, 0} : extent;
}

static Extent read_intervals(Walk *walk, Allocation *allocation)
{
    size_t first = allocation->intervals.count;
    FOR_ELEMENTS (walk) {
        Extent interval = read_extent(walk);
        if (interval.first < interval.end)
            WALK_APPEND(walk, &allocation->intervals, interval);
    }
    return (Extent){(uint32_t)first, (uint32_t)allocation->intervals.count};
}

static Extent read_uses(Walk *walk, Allocation *allocation)
{
    size_t first = allocation->uses.count;
    FOR_ELEMENTS (walk) {
        uint32_t use = walk_index(walk);
        if (use != NO_INDEX)
            WALK_APPEND(walk, &allocation->uses, use);
    }
    return (Extent){(uint32_t)first, (uint32_t)allocation->uses.count};
}

static void read_piece(Walk *walk, Allocation *allocation)
{
    RangePiece piece = {0};
    bool is_spilled = false;
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "type"))
            is_spilled = str_is(walk_string(walk), "spilled");
        else if (walk_key_is(walk, "op"))
            piece.location = read_location(walk);
        else if (walk_key_is(walk, "intervals"))
            piece.intervals = read_intervals(walk, allocation);
        else if (walk_key_is(walk, "uses"))
            piece.uses = read_uses(walk, allocation);
        else
            walk_skip(walk);
    }
    /* A constant is "assigned" to itself, under the name of its virtual register. */
    Str location = interner_text(walk->texts, piece.location);
    bool is_constant = location.size > 1 && location.data[0] == 'v' && is_digit(location.data[1]);
    if (is_spilled || str_contains(location, STR("stack")))
        piece.storage = STORAGE_STACK;
    else if (location.size && !is_constant)
        piece.storage = STORAGE_REGISTER;
    WALK_APPEND(walk, &allocation->pieces, piece);
}

static Extent read_pieces(Walk *walk, Allocation *allocation)
{
    size_t first = allocation->pieces.count;
    FOR_ELEMENTS (walk)
        read_piece(walk, allocation);
    return (Extent){(uint32_t)first, (uint32_t)allocation->pieces.count};
}

static void read_range(Walk *walk, Allocation *allocation, RangeClass class)
{
    LiveRange range = {class, walk_key_index(walk), .name = 0};
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "child_ranges"))
            range.pieces = read_pieces(walk, allocation);
        else if (walk_key_is(walk, "is_deferred"))
            range.is_deferred = walk_bool(walk);
        else
            walk_skip(walk);
    }
    char name[sizeof "v4294967295"];
    snprintf(name, sizeof name, "v%" PRIu32, range.number);
    if (class == RANGE_VIRTUAL)
        range.name = walk_intern(walk, str_from_c(name));
    else if (range.pieces.first < range.pieces.end)
        range.name = allocation->pieces.items[range.pieces.first].location;
    WALK_APPEND(walk, &allocation->ranges, range);
}

static void read_ranges(Walk *walk, Allocation *allocation, RangeClass class)
{
    FOR_MEMBERS (walk)
        read_range(walk, allocation, class);
}

static int compare_ranges(const void *left_range, const void *right_range)
{
    const LiveRange *left = left_range;
    const LiveRange *right = right_range;
    if (left->class != right->class)
        return ORDER(left->class, right->class);
    return left->number != right->number ? ORDER(left->number, right->number)
                                         : ORDER(left->pieces.end, right->pieces.end);
}

void read_allocation(Walk *walk, Allocation *allocation)
{
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "live_ranges"))
            read_ranges(walk, allocation, RANGE_VIRTUAL);
        else if (walk_key_is(walk, "fixed_live_ranges"))
            read_ranges(walk, allocation, RANGE_FIXED);
        else if (walk_key_is(walk, "fixed_double_live_ranges"))
            read_ranges(walk, allocation, RANGE_FIXED_DOUBLE);
        else
            walk_skip(walk);
    }
    if (allocation->ranges.count)
        qsort(allocation->ranges.items, allocation->ranges.count, sizeof(LiveRange),
              compare_ranges);
}
