#include "listing/flow.h"

#include <stdlib.h>

void flow_destroy(Flow *flow)
{
    if (!flow)
        return;
    Host *host = flow->host;
    memory_free(host, flow->walk);
    memory_free(host, flow->blamed);
    memory_free(host, flow->arrows);
    memory_free(host, flow->blocks.items);
    memory_free(host, flow->jumps.items);
    id_map_free(&flow->address_lines);
    id_map_free(&flow->label_lines);
    interner_free(&flow->labels);
    memory_free(host, flow->steps);
    memory_free(host, flow);
}

/* From the bottom up, so that the instruction below is at hand, and the first of two wins. */
static Status index_labels(Flow *flow)
{
    const Routine *routine = &flow->routine;
    uint32_t below = NO_LINE;
    for (uint32_t line = routine->line_count; line--;) {
        below = routine_has_instruction_at(routine, line) ? line : below;
        if (routine->lines[line].type != LINE_LABEL || below == NO_LINE)
            continue;
        uint32_t label;
        TRY(interner_add(&flow->labels, routine_text(routine, line), &label));
        TRY(id_map_set(&flow->label_lines, label, below + 1));
    }
    return STATUS_OK;
}

static Status index_addresses(Flow *flow)
{
    const Routine *routine = &flow->routine;
    for (uint32_t line = routine->line_count; line--;) {
        if (routine_has_instruction_at(routine, line))
            TRY(id_map_set(&flow->address_lines, routine->lines[line].address, line + 1));
    }
    return STATUS_OK;
}

uint32_t flow_target_of(const Flow *flow, Piece piece)
{
    uint64_t address;
    uint32_t label;
    if (piece.type == PIECE_TARGET && number_parse_hex(str_take_until(&piece.text, ' '), &address))
        return (uint32_t)id_map_get(&flow->address_lines, address) - 1;
    if ((piece.type == PIECE_WORD || piece.type == PIECE_REGISTER) &&
        interner_find(&flow->labels, piece.text, &label))
        return (uint32_t)id_map_get(&flow->label_lines, label) - 1;
    return NO_LINE;
}

static Status add_jump(Flow *flow, uint32_t from, Piece piece)
{
    if (piece.type == PIECE_TARGET && !flow->address_lines.count)
        TRY(index_addresses(flow));
    Jump jump = {from, flow_target_of(flow, piece)};
    Jump last = flow->jumps.count ? flow->jumps.items[flow->jumps.count - 1] : (Jump){0, NO_LINE};
    bool is_repeated = last.from == jump.from && last.to == jump.to;
    if (jump.to == NO_LINE || is_repeated || flow->steps[from].effects.is_call)
        return STATUS_OK;
    return ARRAY_APPEND(flow->host, &flow->jumps, jump);
}

static Status read_line(Flow *flow, uint32_t instruction, uint32_t line)
{
    Lexer lexer = {routine_text(&flow->routine, line), .has_mnemonic = line != instruction};
    for (Piece piece; lexer_next(&lexer, &piece);) {
        if (piece.type == PIECE_PLAIN)
            continue;
        flow->routine.dialect(&flow->steps[instruction].effects, piece);
        if (line == instruction)
            TRY(add_jump(flow, instruction, piece));
    }
    return STATUS_OK;
}

static Status read_instructions(Flow *flow)
{
    uint32_t instruction = NO_LINE;
    for (uint32_t line = 0; line < flow->routine.line_count; line++) {
        LineType type = flow->routine.lines[line].type;
        instruction = type == LINE_INSTRUCTION ? line : instruction;
        if (instruction != NO_LINE && (type == LINE_INSTRUCTION || type == LINE_CONTINUATION))
            TRY(read_line(flow, instruction, line));
    }
    return STATUS_OK;
}

static int compare_jumps(const void *left_jump, const void *right_jump)
{
    const Jump *left = left_jump;
    const Jump *right = right_jump;
    return left->to != right->to ? ORDER(left->to, right->to) : ORDER(left->from, right->from);
}

/* Until the blocks are made, a step's `block` says whether a jump leaves it. */
static Status make_blocks(Flow *flow)
{
    for (size_t i = 0; i < flow->jumps.count; i++)
        flow->steps[flow->jumps.items[i].from].block = true;
    uint32_t next_jump = 0;
    bool has_ended = true;
    for (uint32_t line = 0; line < flow->routine.line_count; line++) {
        if (!routine_has_instruction_at(&flow->routine, line))
            continue;
        Block fresh = {.first = line, .first_jump = next_jump};
        for (; next_jump < flow->jumps.count && flow->jumps.items[next_jump].to == line;
             next_jump++)
            fresh.jump_count++;
        if (has_ended || fresh.jump_count)
            TRY(ARRAY_APPEND(flow->host, &flow->blocks, fresh));
        Step *step = &flow->steps[line];
        has_ended = step->block || step->effects.stops;
        step->block = (uint32_t)flow->blocks.count - 1;
        flow->blocks.items[step->block].last = line;
        flow->blocks.items[step->block].sets |= step->effects.sets;
    }
    return STATUS_OK;
}

static Status analyse(Flow *flow)
{
    flow->steps = memory_allocate_zeroed(flow->host, flow->routine.line_count, sizeof(Step));
    if (!flow->steps)
        return STATUS_NO_MEMORY;
    TRY(index_labels(flow));
    TRY(read_instructions(flow));
    if (flow->jumps.count)
        qsort(flow->jumps.items, flow->jumps.count, sizeof(Jump), compare_jumps);
    return make_blocks(flow);
}

static Status create(Host *host, const Routine *routine, Flow **made)
{
    Flow *flow = MEMORY_NEW(host, Flow);
    if (!flow)
        return STATUS_NO_MEMORY;
    *flow = (Flow){host, *routine, .labels = interner_make(host), .label_lines = id_map_make(host),
                   .address_lines = id_map_make(host)};
    Status status = analyse(flow);
    if (status == STATUS_OK)
        *made = flow;
    else
        flow_destroy(flow);
    return status;
}

Status listing_flow(Listing *listing, const Routine *routine, Flow **flow)
{
    Flow **kept = listing->flows;
    size_t place = 0;
    while (place < KEPT_FLOW_COUNT - 1 && kept[place] &&
           kept[place]->routine.lines != routine->lines)
        place++;
    if (kept[place] && kept[place]->routine.lines == routine->lines) {
        *flow = kept[place];
    } else {
        TRY(create(listing->host, routine, flow));
        flow_destroy(kept[place]);
    }
    memmove(kept + 1, kept, place * sizeof *kept);
    kept[0] = *flow;
    return STATUS_OK;
}

uint64_t flow_weigh_block(const Listing *listing, const Flow *flow, const Block *block,
                          size_t cause)
{
    uint64_t sum = 0;
    for (uint32_t line = block->first; line <= block->last; line++)
        sum += listing_weigh(listing, flow->routine.lines[line].tally, cause);
    return sum;
}
