/* place.c: from what a user names to a place, and between places and anchors. */
#include "graph/place.h"

#include "graph/answers.h"
#include "graph/draw/draw.h"
#include "text/json_writer.h"

#include <inttypes.h>

enum {
    SPOT_WHAT_BITS = 4,
    SPOT_STEP_BITS = 28,
};

const AnchorNames graph_anchor_names = GRAPH_ANCHOR_NAMES;

static const char *const what_names[WHAT_COUNT] = {"function", "node",   "block", "range",
                                                   "code",     "source", "line",  "bytecode"};

static uint64_t id_of(Place place)
{
    const Compilation *compilation = place.compilation;
    if (place.what == WHAT_CODE) {
        const Routine *routine = code_routine(&compilation->code);
        return routine->lines[routine_owner(routine, place.index)].address;
    }
    if (!what_is_in_phase(place.what))
        return place.index;
    const Phase *phase = compilation_phase(compilation, place.step);
    if (place.what == WHAT_RANGE)
        return range_id(&phase->allocation.ranges.items[place.index]);
    return place.what == WHAT_NODE ? phase->nodes.items[place.index].id
                                   : phase->blocks.items[place.index].id;
}

Anchor place_anchor(Place place)
{
    Anchor anchor = {value_text(place.compilation->name),
                     value_if(place.what != WHAT_FUNCTION, value_whole(id_of(place))),
                     .detail = value_text(str_from_c(what_names[place.what]))};
    if (what_is_in_phase(place.what))
        anchor.position = value_time(compilation_phase(place.compilation, place.step)->number);
    else if (place.what > WHAT_CODE)
        anchor.position = value_time(place.inlining);
    return anchor;
}

Value place_link(Place place, Buffer *scratch)
{
    Anchor anchor = place_anchor(place);
    return anchor_link(scratch, &graph_anchor_names, &anchor);
}

static uint32_t find_range(const Allocation *allocation, uint32_t id)
{
    uint32_t count = (uint32_t)allocation->ranges.count;
    while (count && range_id(&allocation->ranges.items[count - 1]) != id)
        count--;
    return count - 1;
}

static bool source_has(const SourceText *source, What what, uint32_t id)
{
    if (what == WHAT_LINE)
        return id && id <= source->lines.count;
    if (what == WHAT_SOURCE)
        return source_line_of(source, (int32_t)id) != NO_INDEX;
    for (size_t i = 0; i < source->bytecodes.count; i++) {
        if (source->bytecodes.items[i].offset == (int32_t)id)
            return true;
    }
    return false;
}

/* For a place that lacks only its index. */
static uint32_t index_for(Place place, uint32_t id)
{
    const Compilation *compilation = place.compilation;
    const Routine *routine = code_routine(&compilation->code);
    if (place.what == WHAT_CODE)
        return routine ? routine_line_at(routine, id) : NO_INDEX;
    if (place.what > WHAT_CODE) {
        const SourceText *source = compilation_source(compilation, place.inlining);
        return source && source_has(source, place.what, id) ? id : NO_INDEX;
    }
    if (place.step == NO_INDEX)
        return NO_INDEX;
    const Phase *phase = compilation_phase(compilation, place.step);
    if (place.what == WHAT_RANGE)
        return find_range(&phase->allocation, id);
    return (place.what == WHAT_NODE ? phase_find_node : phase_find_block)(phase, id);
}

static Status complete(Place *place, uint64_t id, Error *error)
{
    static const char *const nouns[WHAT_COUNT] = {
        "", "node", "block", "live range", "instruction at offset", "position", "line", "bytecode"};
    if (place->what == WHAT_FUNCTION)
        return STATUS_OK;
    place->index = id < NO_INDEX ? index_for(*place, (uint32_t)id) : NO_INDEX;
    if (place->index != NO_INDEX)
        return STATUS_OK;
    return FAIL(error, STATUS_NOT_FOUND, "there is no %s %" PRIu64 " in %s%.*s", nouns[place->what],
                id, what_is_in_phase(place->what) ? "that phase of " : "",
                STR_QUOTE(place->compilation->name));
}

Status place_from_anchor(const Program *program, const Anchor *anchor, Error *error, Place *place)
{
    What what = WHAT_FUNCTION;
    while (what < WHAT_COUNT && !str_is(anchor->detail.text, what_names[what]))
        what++;
    if (what == WHAT_COUNT || (what != WHAT_FUNCTION && !anchor->item.known))
        return FAIL(error, STATUS_BAD_REQUEST,
                    "an anchor needs an id and a what: node, block, range, code, source, line or "
                    "bytecode");
    Compilation *compilation;
    TRY(program_find_function(program, anchor->scope.text, error, &compilation));
    int64_t within = anchor->position.known ? anchor->position.time : NOT_INLINED;
    *place = place_in_source(compilation, what, (int32_t)CLAMP(within, INT32_MIN, INT32_MAX), 0);
    if (what_is_in_phase(what))
        place->step = compilation_find_step(compilation, (uint64_t)within);
    return complete(place, anchor->item.whole, error);
}

/* An input stands for its source, or with `at_target` for the node that it is on. */
static Status find_hit(Place *place, Params *params)
{
    uint64_t hit = params_u64(params, "hit", 0);
    const Phase *phase = compilation_phase(place->compilation, place->step);
    HitType type = (HitType)MIN(hit >> 32, HIT_RANGE + 1);
    size_t count = type == HIT_NODE || type == HIT_USES ? phase->nodes.count : 0;
    place->what = WHAT_NODE;
    place->index = (uint32_t)hit;
    if (type == HIT_INPUT && place->index < phase->edges.count) {
        const Edge *edge = &phase->edges.items[place->index];
        place->index = params_bool(params, "at_target", false) ? edge->target : edge->source;
        count = phase->nodes.count;
    } else if (type == HIT_BLOCK || type == HIT_FOLD) {
        place->what = WHAT_BLOCK;
        count = phase->blocks.count;
    } else if (type == HIT_RANGE) {
        place->what = WHAT_RANGE;
        count = phase->allocation.ranges.count;
    }
    return place->index < count ? STATUS_OK
                                : FAIL(params->error, STATUS_NOT_FOUND, "nothing is there");
}

/* A label stands for its block. */
static Status find_row(Place *place, uint64_t row, Error *error)
{
    const Compilation *compilation = place->compilation;
    const Routine *routine = code_routine(&compilation->code);
    if (!routine || row >= routine->line_count)
        return FAIL(error, STATUS_NOT_FOUND, "there is no row %" PRIu64, row);
    Place block = place_in_phase(compilation, WHAT_BLOCK, compilation->final_step, NO_INDEX);
    if (routine->lines[row].type == LINE_LABEL)
        block.index = index_for(block, compilation->code.facts.items[row].block);
    *place = block.index != NO_INDEX
                 ? block
                 : place_in_code(compilation, routine_owner(routine, (uint32_t)row));
    return STATUS_OK;
}

static Status find_place(const Program *program, Params *params, Place *place)
{
    static const char *const keys[WHAT_COUNT] = {"",       "node",     "block", "range",
                                                 "offset", "position", "line",  "bytecode"};
    Compilation *compilation;
    TRY(program_choose_function(program, params, &compilation));
    What what = WHAT_COUNT - 1;
    while (what != WHAT_FUNCTION && !params_has(params, keys[what]))
        what--;
    int64_t inlining = params_i64(params, "inlining", NOT_INLINED);
    *place = place_in_source(compilation, what, (int32_t)CLAMP(inlining, INT32_MIN, INT32_MAX), 0);
    if (what_is_in_phase(what) || params_has(params, "hit"))
        TRY(program_choose_step(compilation, params, 0, &place->step));
    if (params_has(params, "hit"))
        return find_hit(place, params);
    if (params_has(params, "row"))
        return find_row(place, params_u64(params, "row", 0), params->error);
    uint64_t id = (what == WHAT_CODE ? params_address : params_u64)(params, keys[what], 0);
    TRY(params_status(params));
    if (what == WHAT_CODE && id >= compilation->code.address)
        id -= compilation->code.address;
    return complete(place, id, params->error);
}

Status graph_find(void *model, Params *params, Anchor *anchor)
{
    Place place;
    TRY(find_place(model, params, &place));
    *anchor = place_anchor(place);
    return STATUS_OK;
}

Status graph_place(void *model, const Anchor *anchor, Params *params, Buffer *out)
{
    Place place;
    TRY(place_from_anchor(model, anchor, params->error, &place));
    json_put_count(out, "row", place.index);
    json_put_time(out, "time", 0);
    return STATUS_OK;
}

/* A spot's row is the place's index. The rest of the place goes where a condensed row would. */
static uint64_t spot_scope(const Program *program, const Compilation *compilation, uint32_t step)
{
    uint32_t function = 0;
    interner_find(&program->names, compilation->name, &function);
    return (uint64_t)function << SPOT_STEP_BITS | (step & ((1U << SPOT_STEP_BITS) - 1));
}

Status graph_spot(void *model, const Anchor *anchor, Error *error, Spot *spot)
{
    Place place;
    TRY(place_from_anchor(model, anchor, error, &place));
    *spot = (Spot){place.index,
                   spot_scope(model, place.compilation, place.step) << SPOT_WHAT_BITS | place.what};
    return STATUS_OK;
}

bool place_from_spot(const Program *program, const Compilation *compilation, uint32_t step,
                     Spot spot, Place *place)
{
    What what = (What)(spot.condensed_row & ((1U << SPOT_WHAT_BITS) - 1));
    *place = place_in_phase(compilation, what, step, (uint32_t)spot.row);
    return spot.condensed_row >> SPOT_WHAT_BITS == spot_scope(program, compilation, step);
}
