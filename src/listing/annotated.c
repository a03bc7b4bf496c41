/* annotated.c: the listing as text, with the counts beside each line.
 *
 * Its pieces are a heading, the lines of the routines from the hottest down, and the strays. */
#include "base/number_text.h"
#include "listing/answers.h"
#include "listing/blame.h"
#include "listing/lens.h"
#include "text/utf8.h"

#include <inttypes.h>

enum {
    COUNT_WIDTH = 11,
    SHARE_WIDTH = 8,
    ADDRESS_WIDTH = 12,
};

typedef struct Annotator {
    Listing *listing;
    Lens lens;
    RankedRoutines ranked;
    Buffer cell;
    Buffer *out;
} Annotator;

static void put_cell(Annotator *annotator, size_t width, ValueType type, Value value)
{
    Buffer *cell = &annotator->cell;
    cell->size = 0;
    if (value.known)
        value_write_text(cell, type, value);
    buffer_append_repeated(annotator->out, ' ', width - MIN(cell->size, width - 1));
    buffer_append(annotator->out, buffer_str(cell));
}

static void put_title(Annotator *annotator, size_t width, const char *title)
{
    put_cell(annotator, width, VALUE_TEXT, value_text(str_from_c(title)));
}

static void put_cost(Annotator *annotator, uint64_t weight)
{
    Value share = value_ratio((double)weight, lens_total(annotator->listing, &annotator->lens));
    put_cell(annotator, COUNT_WIDTH, VALUE_COUNT, value_if(weight, value_whole(weight)));
    put_cell(annotator, SHARE_WIDTH, VALUE_SHARE, value_if(weight, share));
}

static void put_causes(Annotator *annotator, Tally tally)
{
    const Listing *listing = annotator->listing;
    const uint64_t *counts = listing_counts(listing, tally);
    const char *opening = "  [";
    for (size_t i = 0; listing->cause_count > 1 && i < listing->cause_count; i++) {
        if (!counts[i])
            continue;
        buffer_printf(annotator->out, "%s%s %" PRIu64, opening, listing->causes[i].name, counts[i]);
        opening = ", ";
    }
    buffer_append_c(annotator->out, opening[0] == ',' ? "]\n" : "\n");
}

static void write_heading(Annotator *annotator)
{
    const Listing *listing = annotator->listing;
    size_t cause = annotator->lens.cause;
    Buffer *out = annotator->out;
    append_grouped(out, lens_total(listing, &annotator->lens));
    buffer_printf(out, " %s%s%s, of which ", listing->words->unit,
                  cause == ALL_CAUSES ? "" : " of ",
                  cause == ALL_CAUSES ? "" : listing->causes[cause].name);
    append_grouped(out, listing_pick(listing, listing->stray_totals, cause));
    buffer_append_c(out, " match no instruction.\n");
    if (annotator->lens.blames)
        buffer_printf(out,
                      "Blame is an estimate: each wait's %s, split evenly among its producers.\n",
                      listing->causes[listing->wait_cause].name);
}

static void write_routine_heading(Annotator *annotator, const Routine *routine)
{
    Buffer *out = annotator->out;
    buffer_append_c(out, "\n== ");
    buffer_append(out, routine->name);
    buffer_append_c(out, routine->detail.size ? "  " : "");
    utf8_append_printable(out, routine->detail);
    buffer_append_c(out, ": ");
    append_grouped(out, listing_weigh(annotator->listing, routine->tally, annotator->lens.cause));
    put_causes(annotator, routine->tally);
    put_title(annotator, COUNT_WIDTH, "Block");
    put_title(annotator, COUNT_WIDTH, "Cost");
    put_title(annotator, SHARE_WIDTH, "Share");
    if (annotator->lens.blames)
        put_title(annotator, COUNT_WIDTH, "Blame");
    put_title(annotator, ADDRESS_WIDTH, "Offset");
    buffer_append_byte(out, '\n');
}

static void write_line(Annotator *annotator, const Flow *flow, uint32_t number)
{
    const Listing *listing = annotator->listing;
    const CodeLine *line = &flow->routine.lines[number];
    size_t cause = annotator->lens.cause;
    bool is_instruction = line->type == LINE_INSTRUCTION;
    const Block *block = flow_block_of(flow, number);
    Value block_total = {0};
    if (block->first == number)
        block_total = value_whole(flow_weigh_block(listing, flow, block, cause));
    put_cell(annotator, COUNT_WIDTH, VALUE_COUNT, block_total);
    put_cost(annotator, listing_weigh(listing, line->tally, cause));
    if (annotator->lens.blames)
        put_cell(annotator, COUNT_WIDTH, VALUE_AMOUNT,
                 value_if(flow->blamed[number] > 0, value_real(flow->blamed[number])));
    put_cell(annotator, ADDRESS_WIDTH, VALUE_ADDRESS,
             value_if(is_instruction, value_whole(line->address)));
    buffer_append_c(annotator->out, line->type == LINE_SOURCE ? "  // " : "  ");
    utf8_append_printable(annotator->out, routine_text(&flow->routine, number));
    buffer_append_c(annotator->out, line->type == LINE_LABEL ? ":" : "");
    put_causes(annotator, line->tally);
}

static Status write_lines(Annotator *annotator, const Routine *routine, uint32_t first,
                          uint32_t end)
{
    Flow *flow;
    TRY(listing_flow(annotator->listing, routine, &flow));
    if (annotator->lens.blames)
        TRY(flow_blame(annotator->listing, flow));
    if (!first)
        write_routine_heading(annotator, routine);
    for (uint32_t line = first; line < end; line++)
        write_line(annotator, flow, line);
    return STATUS_OK;
}

static void write_stray(Annotator *annotator, size_t number)
{
    const Listing *listing = annotator->listing;
    const Stray *stray = &listing->strays.items[number];
    if (!number)
        buffer_append_c(annotator->out, "\n== Unmatched\n");
    put_cell(annotator, COUNT_WIDTH, VALUE_COUNT, (Value){0});
    put_cost(annotator, listing_weigh(listing, stray->tally, annotator->lens.cause));
    put_cell(annotator, ADDRESS_WIDTH, VALUE_ADDRESS, value_whole(stray->address));
    buffer_printf(annotator->out, "  %s%s", listing->words->misses[stray->miss],
                  stray->routine.size ? ": " : "");
    utf8_append_printable(annotator->out, stray->routine);
    put_causes(annotator, stray->tally);
}

static Status write_pieces(Annotator *annotator, uint64_t first, uint64_t end)
{
    TRY(lens_rank_routines(annotator->listing, &annotator->lens, &annotator->ranked));
    if (!first)
        write_heading(annotator);
    uint64_t piece = 1;
    for (size_t i = 0; i < annotator->ranked.count; i++) {
        const Routine *routine = annotator->ranked.items[i].routine;
        uint64_t from = MAX(first, piece);
        uint64_t to = MIN(end, piece + routine->line_count);
        if (from < to)
            TRY(write_lines(annotator, routine, (uint32_t)(from - piece), (uint32_t)(to - piece)));
        piece += routine->line_count;
    }
    for (uint64_t stray = MAX(first, piece); stray < end; stray++)
        write_stray(annotator, (size_t)(stray - piece));
    return buffer_status(&annotator->cell);
}

Status listing_count_annotated(void *model, Params *params, uint64_t *count)
{
    const Listing *listing = model;
    Lens lens;
    TRY(lens_from_params(listing, params, &lens));
    *count = 1 + (lens.filter.size ? 0 : listing->strays.count);
    for (size_t i = 0; i < listing->routines.count; i++) {
        if (lens_shows(&lens, &listing->routines.items[i]))
            *count += listing->routines.items[i].line_count;
    }
    return STATUS_OK;
}

Status listing_write_annotated(void *model, Params *params, uint64_t first, uint64_t end,
                               Buffer *out)
{
    Annotator annotator = {model, .cell = buffer_make(out->host), .out = out};
    TRY(lens_from_params(model, params, &annotator.lens));
    Status status = write_pieces(&annotator, first, end);
    memory_free(out->host, annotator.ranked.items);
    buffer_free(&annotator.cell);
    return status;
}
