/* read_objdump.c: what `objdump -d` prints, GNU's or LLVM's, also with -l, -S or no bytes. */
#include "listing/formats.h"
#include "listing/line_reader.h"

enum {
    SNIFF_LIMIT = 4096
};

typedef struct ObjdumpReader {
    LineReader base;
    bool has_section;
    bool has_function;
    bool is_in_function;
    bool has_bytes; /* then a line without a mnemonic is the rest of them */
} ObjdumpReader;

/* "walk:     file format elf64-x86-64" */
static bool take_binary(Str *line)
{
    size_t end = str_find(*line, STR("file format "));
    Str name = str_trim(str_head(*line, end));
    Str target = str_trim(str_skip(str_skip(*line, end), STR("file format ").size));
    if (end == STR_NOT_FOUND || name.size < 2 || name.data[name.size - 1] != ':' ||
        is_blank(line->data[0]) || !is_blank(line->data[end - 1]) ||
        !str_contains(target, STR("-")))
        return false;
    *line = base_name(str_head(name, name.size - 1));
    return true;
}

/* "0000000000001149 <chase>:", or with -F "... <chase> (File Offset: 0x1149):" */
static bool take_function(Str *line, uint64_t *start)
{
    Str rest = *line;
    if (!number_take_hex(&rest, start) || !str_take_prefix(&rest, STR(" <")))
        return false;
    rest = str_trim(rest);
    size_t file_offset = str_find(rest, STR("> (File Offset: "));
    if (!str_take_suffix(&rest, file_offset == STR_NOT_FOUND ? STR(">:") : STR("):")))
        return false;
    rest = str_head(rest, file_offset);
    *line = rest;
    return true;
}

static bool is_bytes(Str text)
{
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] != ' ' && !hex_digit_values[(unsigned char)text.data[i]])
            return false;
    }
    return true;
}

/* Leaves the text, which is empty for a line of bytes alone. A relocation starts with a tab. */
static bool take_instruction(ObjdumpReader *reader, Str *line, uint64_t *address)
{
    Str rest = str_trim_start(*line);
    if (str_starts_with(*line, STR("\t")) || !number_take_hex(&rest, address) ||
        !str_take_prefix(&rest, STR(":")) || !str_contains(rest, STR("\t")))
        return false;
    rest = str_trim_start(rest);
    Str after = rest;
    Str first = str_take_until(&after, '\t');
    /* Bytes are padded with spaces, which tells them from a mnemonic such as `fadd`. */
    bool is_padded = first.size && first.data[first.size - 1] == ' ';
    bool starts_with_bytes = is_bytes(first) && (is_padded || reader->has_bytes);
    reader->has_bytes |= starts_with_bytes && first.size;
    *line = str_trim(starts_with_bytes ? after : rest);
    return true;
}

/* With -l, "chase():" names the function once more; and "..." stands for zeros. */
static bool is_source(Str line)
{
    return line.size && !str_is(line, "...") && !str_take_suffix(&line, STR("):"));
}

static Status take_line(LineReader *base, Str line)
{
    ObjdumpReader *reader = (ObjdumpReader *)base;
    Drafts *drafts = &base->profile->drafts;
    uint64_t address;
    line_reader_hash(base, line);
    if (reader->is_in_function && take_instruction(reader, &line, &address)) {
        if (line.size)
            line_reader_add(base, LINE_INSTRUCTION, address, line);
    } else if (take_function(&line, &address)) {
        TRY(drafts_end_routine(drafts));
        drafts->current.symbol = arena_copy(&drafts->arena, line);
        drafts->current.start = address;
        reader->is_in_function = reader->has_function = true;
    } else if (take_binary(&line)) {
        TRY(drafts_end_routine(drafts));
        drafts->current.routine.detail = drafts->current.binary = arena_copy(&drafts->arena, line);
        reader->is_in_function = reader->has_bytes = false;
    } else if (str_starts_with(line, STR("Disassembly of section "))) {
        reader->has_section = true;
        reader->is_in_function = false;
    } else if (reader->is_in_function && is_source(str_trim(line))) {
        bool is_relocation = str_starts_with(line, STR("\t\t")) && str_contains(line, STR(": R_"));
        line_reader_add(base, is_relocation ? LINE_TEXT : LINE_SOURCE, 0, str_trim(line));
    }
    return STATUS_OK;
}

static Status end(LineReader *base)
{
    const ObjdumpReader *reader = (ObjdumpReader *)base;
    if (reader->has_section && !reader->has_function)
        warnings_add(base->profile->warnings, "no-function",
                     "no line starts a function; run objdump without --prefix-addresses");
    return line_reader_end_routine(base);
}

static Sniff sniff(Head head)
{
    for (Str rest = head_text(head, SNIFF_LIMIT); rest.size;) {
        Str line = line_take(&rest);
        if (take_binary(&line))
            return sniff_at(LIKENESS_CERTAIN, head, line);
    }
    return (Sniff){LIKENESS_NONE, 0};
}

static Status open_reader(void *model, Opening opening, void **state)
{
    Profile *profile = model;
    if (!profile->has_table)
        profile->listing.words = &cpu_words;
    TRY(drafts_begin_dump(&profile->drafts, opening.name, IDENTITY_FUNCTION, cpu_dialect));
    *state = line_reader_create(profile, sizeof(ObjdumpReader), take_line, end);
    return *state ? STATUS_OK : STATUS_NO_MEMORY;
}

const Format objdump_format = {
    .name = "objdump",
    .title = "objdump disassembly",
    .kind = &listing_kind,
    .role = FILE_PART,
    .sniff = sniff,
    .open = open_reader,
    .feed = line_reader_feed,
    .finish = line_reader_finish,
    .close = line_reader_close,
};
