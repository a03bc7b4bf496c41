/* phase.c: one element of `phases`, by its type. */
#include "graph/read/reading.h"

#include <inttypes.h>

enum {
    /* For an instruction, on average. Else many short phases could each copy one long one. */
    INHERITED_INPUT_LIMIT = 256
};

/* Looks ahead, which is not far unless a script has put the members in another order. */
static TextId peek_text(Walk *walk, const char *key)
{
    Walk ahead = *walk;
    TextId text = 0;
    for (bool more = walk_first_member(&ahead); more; more = walk_next_member(&ahead)) {
        if (walk_key_is(&ahead, key)) {
            text = walk_text(&ahead);
            break;
        }
        walk_skip(&ahead);
    }
    walk_keep_status(walk, ahead.status);
    return text;
}

/* After allocation an instruction names registers, and no longer says what defines its inputs. */
static void inherit_edges(Walk *walk, Phase *phase, const Phase *before)
{
    if (before->form != FORM_SEQUENCE || before->nodes.count != phase->nodes.count ||
        before->edges.count <= phase->edges.count ||
        before->edges.count / INHERITED_INPUT_LIMIT > phase->nodes.count)
        return;
    phase->edges.count = 0;
    for (size_t i = 0; i < before->edges.count; i++) {
        Edge edge = before->edges.items[i];
        edge.source = before->nodes.items[edge.source].id;
        edge.target = before->nodes.items[edge.target].id;
        WALK_APPEND(walk, &phase->edges, edge);
    }
}

static void read_shown_phase(Walk *walk, Compilation *compilation, PhaseForm form)
{
    Phase phase = {compilation->listed_phase_count, .form = form};
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "name"))
            phase.name = walk_text(walk);
        else if (form == FORM_SCHEDULE && walk_key_is(walk, "data"))
            read_schedule(walk, &phase);
        else if (form != FORM_SEQUENCE && walk_key_is(walk, "data"))
            read_graph(walk, &phase);
        else if (form == FORM_SEQUENCE && walk_key_is(walk, "blocks"))
            read_sequence(walk, &phase);
        else if (form == FORM_SEQUENCE && walk_key_is(walk, "register_allocation"))
            read_allocation(walk, &phase.allocation);
        else
            walk_skip(walk);
    }
    size_t count = compilation->phases.count;
    if (form == FORM_SEQUENCE && count)
        inherit_edges(walk, &phase, &compilation->phases.items[count - 1]);
    if (!walk->is_faulty && walk->status == STATUS_OK)
        walk->status = phase_seal(compilation->host, &phase, walk->warnings);
    if (!walk->is_faulty && walk->status == STATUS_OK)
        WALK_APPEND(walk, &compilation->phases, phase);
    if (compilation->phases.count == count)
        phase_free(compilation->host, &phase);
}

static void read_custom_phase(Walk *walk, Compilation *compilation)
{
    size_t count = compilation->phases.count;
    while (count && compilation->phases.items[count - 1].form != FORM_TURBOSHAFT)
        count--;
    CustomData custom = {.name = peek_text(walk, "name")};
    TextId target = peek_text(walk, "data_target");
    custom.is_of_blocks = str_is(compilation_text(compilation, target), "blocks");
    if (!count)
        warnings_add(walk->warnings, "stray-data",
                     "phase %" PRIu32 " was skipped: custom data follows no Turboshaft graph",
                     compilation->listed_phase_count);
    FOR_MEMBERS (walk) {
        if (count && walk_key_is(walk, "data"))
            read_custom_data(walk, &compilation->phases.items[count - 1], custom);
        else
            walk_skip(walk);
    }
}

static void read_node_extents(Walk *walk, Code *code)
{
    FOR_MEMBERS (walk) {
        uint32_t id = walk_key_index(walk);
        Extent extent = read_extent(walk);
        if (extent.first <= extent.end)
            walk_keep_status(walk, code_set_extent(code, id, extent));
    }
}

/* One number, or those of an instruction's moves, its operation and its test. */
static Landmark read_landmark(Walk *walk, uint32_t id)
{
    Landmark landmark = {NO_INDEX, .id = id};
    if (walk_peek(walk) != '{')
        return (Landmark){walk_index(walk), .id = id};
    FOR_MEMBERS (walk) {
        uint32_t offset = walk_index(walk);
        if (walk_key_is(walk, "arch") && offset != NO_INDEX)
            landmark.operation = offset;
        landmark.offset = MIN(landmark.offset, offset);
        landmark.last = offset == NO_INDEX ? landmark.last : MAX(landmark.last, offset);
    }
    return landmark;
}

static void read_landmarks(Walk *walk, Landmarks *landmarks)
{
    FOR_MEMBERS (walk) {
        Landmark landmark = read_landmark(walk, walk_key_index(walk));
        if (landmark.offset != NO_INDEX && landmark.id != NO_INDEX)
            WALK_APPEND(walk, landmarks, landmark);
    }
}

static void read_parts(Walk *walk, Code *code)
{
    FOR_MEMBERS (walk) {
        Landmark part = {.id = walk_intern(walk, walk->key), .last = (uint32_t)code->parts.count};
        part.offset = walk_index(walk);
        if (walk_key_is(walk, "outOfLineCode"))
            code->blocks_end = part.offset;
        WALK_APPEND(walk, &code->parts, part);
    }
}

static void read_code_phase(Walk *walk, Gathered *gathered, bool is_disassembly)
{
    Code *code = &gathered->compilation->code;
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "nodeIdToInstructionRange")) {
            read_node_extents(walk, code);
        } else if (walk_key_is(walk, "instructionOffsetToPCOffset")) {
            read_landmarks(walk, &code->instructions);
        } else if (walk_key_is(walk, "blockIdToOffset")) {
            read_landmarks(walk, &code->blocks);
        } else if (walk_key_is(walk, "codeOffsetsInfo")) {
            read_parts(walk, code);
        } else if (is_disassembly && walk_key_is(walk, "data")) {
            gathered->disassembly.size = 0;
            buffer_append(&gathered->disassembly, walk_string(walk));
        } else {
            walk_skip(walk);
        }
    }
    walk_keep_status(walk, buffer_status(&gathered->disassembly));
}

static void skip_unknown_phase(Walk *walk, uint32_t number, Str type)
{
    FOR_MEMBERS (walk)
        walk_skip(walk);
    if (!walk->is_faulty)
        warnings_add(walk->warnings, "unknown-phase",
                     "phase %" PRIu32 " was skipped: its type \"%.*s\" is unknown", number,
                     STR_QUOTE(type));
}

void read_phase(Walk *walk, Gathered *gathered)
{
    Compilation *compilation = gathered->compilation;
    Str type = compilation_text(compilation, peek_text(walk, "type"));
    PhaseForm form = FORM_SEA;
    while (phase_form_names[form] && !str_is(type, phase_form_names[form]))
        form++;
    if (phase_form_names[form])
        read_shown_phase(walk, compilation, form);
    else if (str_is(type, "turboshaft_custom_data"))
        read_custom_phase(walk, compilation);
    else if (str_is(type, "instructions") || str_is(type, "disassembly"))
        read_code_phase(walk, gathered, str_is(type, "disassembly"));
    else
        skip_unknown_phase(walk, compilation->listed_phase_count, type);
    compilation->listed_phase_count += !walk->is_faulty;
}
