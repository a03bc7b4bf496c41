/* code.c: V8's disassembly, as a routine.
 *
 *     0x7f9525fc5ba1    21  0f8653000000     REX.W jna 0x7f9525fc5bfa  <+0x7a>    ;; comment
 *
 * The second column is decimal in old versions, so an offset is always taken from the address.
 * Jumps are rewritten as `jna 0x7a <B2>`, which a listing knows how to follow. */
#include "graph/code.h"

#include "graph/source.h"
#include "text/lines.h"

#include <inttypes.h>

typedef struct CodeReader {
    Code *code;
    Interner *texts;
    RoutineBuilder builder;
    Buffer text;
    Landmarks positions; /* an id is an offset in the script */
    size_t next_block;
    size_t next_part;
    uint32_t offset; /* of the last instruction */
    LineFacts facts; /* likewise */
    uint64_t end;    /* the address after the last */
} CodeReader;

typedef struct CodeRow {
    uint64_t address;
    Str bytes;
    Str text;
    Str comment;
} CodeRow;

static Str take_word(Str *text)
{
    Str word = str_take_until(text, ' ');
    *text = str_trim_start(*text);
    return word;
}

static bool parse_row(Str line, CodeRow *row)
{
    uint64_t column;
    if (!str_starts_with(line, STR("0x")) || !number_parse_hex(take_word(&line), &row->address) ||
        !number_parse_hex(take_word(&line), &column))
        return false;
    row->bytes = take_word(&line);
    row->comment = str_skip(line, str_find(line, STR(";;")));
    row->text = str_trim(str_head(line, line.size - row->comment.size));
    str_take_prefix(&row->text, STR("REX.W "));
    return true;
}

static Status add_line(CodeReader *reader, LineType type, Str text, LineFacts facts)
{
    if (!builder_add(&reader->builder, type, type == LINE_INSTRUCTION ? reader->offset : 0, text))
        return STATUS_NO_MEMORY;
    return ARRAY_APPEND(reader->text.host, &reader->code->facts, facts);
}

static LineFacts facts_of_block(uint32_t block)
{
    return (LineFacts){0, NO_INDEX, block, NO_OFFSET, NO_POSITION, false};
}

/* Of parts that start at one offset, only the last has any code. */
static Status add_headings(CodeReader *reader)
{
    const Code *code = reader->code;
    const Landmark *part = landmark_before(&code->parts, reader->offset);
    size_t part_count = part ? (size_t)(part - code->parts.items) + 1 : 0;
    Str name = part ? interner_text(reader->texts, part->id) : STR("");
    if (part_count > reader->next_part && !str_is(name, "blocksStart"))
        TRY(add_line(reader, LINE_TEXT, name, facts_of_block(NO_INDEX)));
    reader->next_part = part_count;
    for (; reader->next_block < code->blocks.count; reader->next_block++) {
        const Landmark *block = &code->blocks.items[reader->next_block];
        if (block->offset > reader->offset)
            break;
        reader->text.size = 0;
        buffer_printf(&reader->text, "B%" PRIu32, block->id);
        TRY(add_line(reader, LINE_LABEL, buffer_str(&reader->text), facts_of_block(block->id)));
    }
    return STATUS_OK;
}

/* `jna 0x7f95  <+0x7a>`, or in old versions `jna 122  (0x7f95)`. Gives what precedes the target. */
static bool find_target(const CodeReader *reader, CodeRow row, Str *verb, uint64_t *address)
{
    Str rest = row.text;
    *verb = STR("jump table entry");
    if (str_starts_with(rest, *verb))
        return number_parse_hex(row.bytes, address);
    *verb = take_word(&rest);
    Str first = take_word(&rest);
    uint64_t offset;
    if (str_starts_with(rest, STR("<+0x")))
        return number_parse_hex(first, address);
    return str_take_prefix(&rest, STR("(0x")) && number_take_hex(&rest, address) &&
           number_parse_u64(first, &offset) && offset == *address - reader->code->address;
}

/* "B3", "in B3", the name of a part, or failing those the direction. */
static void append_whereabouts(CodeReader *reader, uint64_t offset)
{
    const Code *code = reader->code;
    const Landmark *part = landmark_before(&code->parts, offset);
    const Landmark *block = landmark_before(&code->blocks, offset);
    if (part && offset >= code->blocks_end)
        buffer_append(&reader->text, interner_text(reader->texts, part->id));
    else if (block)
        buffer_printf(&reader->text, "%sB%" PRIu32, block->offset < offset ? "in " : "", block->id);
    else
        buffer_append_c(&reader->text, offset > reader->offset ? "below" : "above");
}

static bool write_jump(CodeReader *reader, CodeRow row)
{
    const Code *code = reader->code;
    Str verb;
    uint64_t address;
    if (!find_target(reader, row, &verb, &address) || address < code->address ||
        address >= reader->end)
        return false;
    buffer_append(&reader->text, verb);
    buffer_printf(&reader->text, " 0x%" PRIx64 " <", address - code->address);
    append_whereabouts(reader, address - code->address);
    buffer_append_byte(&reader->text, '>');
    return true;
}

static Status note_position(CodeReader *reader, Str comment)
{
    uint64_t position;
    bool has_one = str_take_prefix(&comment, STR(";; debug: position ")) ||
                   str_take_prefix(&comment, STR(";; debug: statement "));
    if (!has_one || !number_take_u64(&comment, &position) || position >= INT32_MAX)
        return STATUS_OK;
    Landmark mark = {reader->offset, (uint32_t)position, .last = (uint32_t)reader->positions.count};
    return ARRAY_APPEND(reader->text.host, &reader->positions, mark);
}

static Status add_comment(CodeReader *reader, Str comment)
{
    LineFacts facts = reader->facts;
    facts.bytes = 0;
    TRY(note_position(reader, comment));
    return add_line(reader, LINE_CONTINUATION, comment, facts);
}

static uint32_t id_before(const Code *code, const Landmarks *landmarks, uint32_t offset)
{
    const Landmark *found = offset < code->blocks_end ? landmark_before(landmarks, offset) : NULL;
    return found ? found->id : NO_INDEX;
}

static Status add_instruction(CodeReader *reader, CodeRow row)
{
    const Code *code = reader->code;
    reader->offset = (uint32_t)(row.address - code->address);
    TRY(add_headings(reader));
    reader->facts = facts_of_block(id_before(code, &code->blocks, reader->offset));
    reader->facts.instruction = id_before(code, &code->instructions, reader->offset);
    reader->facts.is_move =
        reader->facts.instruction != NO_INDEX &&
        reader->offset < landmark_before(&code->instructions, reader->offset)->operation;
    TRY(interner_add(reader->texts, row.bytes, &reader->facts.bytes));
    reader->text.size = 0;
    bool is_jump = write_jump(reader, row);
    if (!is_jump)
        buffer_append(&reader->text, row.text);
    if (!is_jump && row.comment.size) {
        buffer_append(&reader->text, STR("  "));
        buffer_append(&reader->text, row.comment);
        TRY(note_position(reader, row.comment));
    }
    TRY(add_line(reader, LINE_INSTRUCTION, buffer_str(&reader->text), reader->facts));
    return is_jump && row.comment.size ? add_comment(reader, row.comment) : STATUS_OK;
}

/* Takes the lines from the first instruction to the first empty one, and notes their extent. */
static Str take_body(CodeReader *reader, Str *text)
{
    CodeRow row = {0};
    for (Str rest = *text; text->size && !parse_row(line_take(&rest), &row);)
        *text = rest;
    Str body = *text;
    reader->code->address = reader->end = row.address;
    for (Str line; (line = line_take(text)).size;) {
        if (parse_row(line, &row) && row.address >= reader->end &&
            row.address - reader->code->address < INT32_MAX)
            reader->end = row.address + MAX(row.bytes.size / 2, 1);
    }
    reader->code->size = (uint32_t)(reader->end - reader->code->address);
    return str_head(body, body.size - text->size);
}

static Status read_body(CodeReader *reader, Str body, Warnings *warnings)
{
    while (body.size) {
        Str line = str_trim(line_take(&body));
        CodeRow row;
        if (str_starts_with(line, STR(";;")))
            TRY(add_comment(reader, line));
        else if (!parse_row(line, &row))
            TRY(line.size ? add_line(reader, LINE_TEXT, line, facts_of_block(NO_INDEX))
                          : STATUS_OK);
        else if (row.address >= reader->code->address + reader->offset && row.address < reader->end)
            TRY(add_instruction(reader, row));
        else
            warnings_add(warnings, "bad-code-line",
                         "the instruction at 0x%" PRIx64 " was skipped: it is out of order",
                         row.address);
    }
    return buffer_status(&reader->text);
}

static Status read_position_table(CodeReader *reader, Str tables)
{
    tables = str_skip(tables, str_find(tables, STR("Source positions:")));
    for (Str line; (line = str_trim(line_take(&tables))).size;) {
        uint64_t offset;
        uint64_t position;
        if (!number_parse_hex(take_word(&line), &offset) || offset >= INT32_MAX ||
            !number_parse_u64(take_word(&line), &position) || position >= INT32_MAX)
            continue;
        Landmark mark = {(uint32_t)offset, (uint32_t)position,
                         .last = (uint32_t)reader->positions.count};
        TRY(ARRAY_APPEND(reader->text.host, &reader->positions, mark));
    }
    return STATUS_OK;
}

static void apply_positions(CodeReader *reader, const Routine *routine)
{
    Code *code = reader->code;
    landmarks_sort(&reader->positions);
    code->has_positions = reader->positions.count > 0;
    for (uint32_t line = 0; line < routine->line_count; line++) {
        uint64_t offset = routine->lines[line].address;
        if (routine_has_instruction_at(routine, line))
            code->facts.items[line].listed_at =
                (int32_t)id_before(code, &reader->positions, (uint32_t)offset);
    }
}

static Status read_all(CodeReader *reader, Str text, Warnings *warnings, Routine *routine)
{
    TRY(read_body(reader, take_body(reader, &text), warnings));
    TRY(read_position_table(reader, text));
    TRY(builder_finish(&reader->builder, routine));
    if (!routine->lines) {
        reader->code->facts.count = 0;
        return STATUS_OK;
    }
    apply_positions(reader, routine);
    return listing_add_routine(&reader->code->listing, routine);
}

Status code_read(Code *code, Interner *texts, Str name, Str disassembly, Warnings *warnings)
{
    Host *host = code->listing.host;
    landmarks_sort(&code->instructions);
    landmarks_sort(&code->blocks);
    landmarks_sort(&code->parts);
    CodeReader reader = {code, texts, builder_make(host), .text = buffer_make(host)};
    Routine routine = {name, STR(""), .dialect = cpu_dialect};
    Status status =
        disassembly.size ? read_all(&reader, disassembly, warnings, &routine) : STATUS_OK;
    routine_free(host, &routine);
    memory_free(host, reader.positions.items);
    buffer_free(&reader.text);
    builder_free(&reader.builder);
    return status;
}
