/* describe_lines.c: some lines of a routine for the page, coloured, with their arrows. */
#include "listing/arrows.h"
#include "listing/blame.h"
#include "listing/describe.h"
#include "listing/sought.h"
#include "text/json_writer.h"
#include "text/utf8.h"

enum {
    LINE_COUNT_LIMIT = 2000,
    SHOWN_CHARACTER_LIMIT = 1000,
};

typedef struct Describer {
    Listing *listing;
    const Lens *lens;
    const Routine *routine;
    Flow *flow;
    uint64_t peak;
    Sought sought;
    bool marks;
    Buffer text;
    Buffer *out;
} Describer;

static const char *const line_type_names[] = {"instruction", "continuation", "label", "source",
                                              "text"};

static const char *const piece_names[] = {
    [PIECE_PLAIN] = "",
    [PIECE_PREDICATE] = "predicate",
    [PIECE_MNEMONIC] = "mnemonic",
    [PIECE_REGISTER] = "register",
    [PIECE_NUMBER] = "number",
    [PIECE_WORD] = "",
    [PIECE_TARGET] = "",
    [PIECE_OPTION] = "option",
    [PIECE_TOKEN] = "token",
    [PIECE_COMMENT] = "comment",
};

/* The start of the routine that `1030 <printf@plt>` names, if the listing has it. */
static Site find_callee(const Listing *listing, Piece piece)
{
    uint64_t address;
    Str symbol = piece.text;
    if (piece.type != PIECE_TARGET || !number_parse_hex(str_take_until(&symbol, ' '), &address))
        return (Site){0};
    const Routine *callee =
        listing_routine_named(listing, str_skip(str_head(symbol, symbol.size - 1), 1));
    uint32_t line = callee ? routine_line_at(callee, address) : NO_LINE;
    return line == NO_LINE ? (Site){0} : (Site){callee, line};
}

static Site find_link(const Describer *describer, Piece piece)
{
    uint32_t line = flow_target_of(describer->flow, piece);
    return line == NO_LINE ? find_callee(describer->listing, piece)
                           : (Site){describer->routine, line};
}

/* A span is its style, its text, and perhaps the anchor that it leads to. */
static void put_span(Buffer *out, const char *style, Str text, Site link)
{
    if (!text.size)
        return;
    json_begin_array(out, NULL);
    json_put_c(out, NULL, style);
    json_put_text(out, NULL, text);
    if (link.routine) {
        Anchor anchor = site_anchor(link);
        anchor_write_json(out, NULL, &listing_anchor_names, &anchor);
    }
    json_end_array(out);
}

/* Neighbours of one style are joined, since each span is an element of the page. */
static void put_code(const Describer *describer, Str text, bool is_continuation)
{
    Lexer lexer = {text, .has_mnemonic = is_continuation};
    const char *style = "";
    Str run = {text.data, 0};
    for (Piece piece; lexer_next(&lexer, &piece);) {
        Site link = is_continuation ? (Site){0} : find_link(describer, piece);
        if (link.routine || strcmp(style, piece_names[piece.type]) != 0) {
            put_span(describer->out, style, run, (Site){0});
            style = piece_names[piece.type];
            run = (Str){piece.text.data, 0};
        }
        run.size += piece.text.size;
        if (link.routine) {
            put_span(describer->out, style, run, link);
            run = (Str){run.data + run.size, 0};
        }
    }
    put_span(describer->out, style, run, (Site){0});
}

static void put_spans(Describer *describer, uint32_t number)
{
    LineType type = describer->routine->lines[number].type;
    Buffer *text = &describer->text;
    text->size = 0;
    utf8_append_printable(
        text, utf8_head(routine_text(describer->routine, number), SHOWN_CHARACTER_LIMIT));
    buffer_append_c(text, type == LINE_LABEL ? ":" : "");
    json_begin_array(describer->out, "spans");
    if (text->size && (type == LINE_INSTRUCTION || type == LINE_CONTINUATION))
        put_code(describer, buffer_str(text), type == LINE_CONTINUATION);
    else
        put_span(describer->out, "", buffer_str(text), (Site){0});
    json_end_array(describer->out);
}

static void put_figures(const Describer *describer, uint32_t number)
{
    const Flow *flow = describer->flow;
    const CodeLine *line = &describer->routine->lines[number];
    const Block *block = flow_block_of(flow, number);
    Buffer *out = describer->out;
    value_write_json(out, &(Column){.name = "offset", .type = VALUE_ADDRESS},
                     value_whole(line->address));
    describe_cost(describer->listing, describer->lens, line->tally, describer->peak, out);
    if (block->first == number)
        json_put_count(out, "block",
                       flow_weigh_block(describer->listing, flow, block, describer->lens->cause));
    if (describer->listing->describe_line)
        describer->listing->describe_line(describer->listing, (Site){describer->routine, number},
                                          out);
    if (describer->lens->blames && flow->blamed[number] > 0)
        json_put_real(out, "blame", flow->blamed[number]);
}

static void put_line(Describer *describer, uint32_t number)
{
    Buffer *out = describer->out;
    LineType type = describer->routine->lines[number].type;
    json_begin_object(out, NULL);
    json_put_c(out, "type", line_type_names[type]);
    if (type == LINE_INSTRUCTION)
        put_figures(describer, number);
    if (describer->marks && sought_is_at(&describer->sought, (Site){describer->routine, number}))
        json_put_bool(out, "matches", true);
    put_spans(describer, number);
    json_end_object(out);
}

static void put_arrow(const Flow *flow, const Arrow *arrow, uint32_t first, uint32_t end,
                      Buffer *out)
{
    json_begin_object(out, NULL);
    json_put_count(out, "lane", arrow->lane);
    json_put_count(out, "top", arrow->top);
    json_put_count(out, "bottom", arrow->bottom);
    json_put_count(out, "to", arrow->target->first);
    json_begin_array(out, "from");
    const Jump *jumps = arrow_jumps(flow, arrow);
    for (uint32_t i = 0; i < arrow->target->jump_count; i++) {
        if (jumps[i].from >= first && jumps[i].from < end)
            json_put_count(out, NULL, jumps[i].from);
    }
    json_end_array(out);
    json_end_object(out);
}

static Status describe(Describer *describer, Params *params)
{
    const Routine *routine = describer->routine;
    uint64_t wanted_first = params_u64(params, "first", 0);
    uint64_t wanted_count = params_u64(params, "count", 0);
    uint32_t first = (uint32_t)MIN(wanted_first, routine->line_count);
    uint32_t end = MIN(first + (uint32_t)MIN(wanted_count, LINE_COUNT_LIMIT), routine->line_count);
    Buffer *out = describer->out;
    json_put_count(out, "first", first);
    json_begin_array(out, "lines");
    for (uint32_t line = first; line < end; line++)
        put_line(describer, line);
    json_end_array(out);
    json_begin_array(out, "arrows");
    for (size_t i = 0; i < describer->flow->arrow_count; i++) {
        const Arrow *arrow = &describer->flow->arrows[i];
        if (arrow->top < end && arrow->bottom >= first)
            put_arrow(describer->flow, arrow, first, end, out);
    }
    json_end_array(out);
    TRY(sought_status(&describer->sought));
    return buffer_status(&describer->text);
}

Status describe_lines(Listing *listing, const Lens *lens, Params *params, Buffer *out)
{
    Describer describer = {listing, lens, .text = buffer_make(listing->host), .out = out};
    TRY(lens_require_routine(listing, lens, params->error, &describer.routine));
    TRY(listing_flow(listing, describer.routine, &describer.flow));
    TRY(flow_lay_out_arrows(describer.flow));
    if (lens->blames)
        TRY(flow_blame(listing, describer.flow));
    describer.peak = lens_peak(listing, lens, describer.routine);
    Params search = {json_member(params->object, "search"), params->error, false};
    describer.marks = search.object != NULL;
    Status status = sought_init(&describer.sought, listing->host, &search);
    if (status == STATUS_OK)
        status = describe(&describer, params);
    sought_free(&describer.sought);
    buffer_free(&describer.text);
    return status;
}
