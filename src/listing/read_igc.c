/* read_igc.c: the .asm files of Intel's graphics compiler. They print no offsets, so we count. */
#include "listing/formats.h"
#include "listing/line_reader.h"

#include <inttypes.h>

enum {
    SNIFF_LIMIT = 64 << 10,
    FILE_NAME_LIMIT = 255, /* as in any file system; each source line repeats it */
    INSTRUCTION_SIZE = 16,
    COMPACTED_SIZE = 8,
};

typedef struct IgcReader {
    LineReader base;
    uint64_t offset;      /* of the next instruction */
    Value promised_count; /* by //.instCount */
    Str source_file;
} IgcReader;

static bool take_kernel_name(Str *line)
{
    Str rest = str_trim(*line);
    if (!str_take_prefix(&rest, STR("//.kernel")) || !rest.size || !is_blank(rest.data[0]))
        return false;
    *line = str_trim(rest);
    return true;
}

static Status end_kernel(LineReader *base)
{
    IgcReader *reader = (IgcReader *)base;
    uint32_t count = base->profile->drafts.builder.instruction_count;
    if (reader->promised_count.known && reader->promised_count.whole != count)
        warnings_add(base->profile->warnings, "instruction-count",
                     "//.instCount says %" PRIu64 " instructions, but there are %" PRIu32,
                     reader->promised_count.whole, count);
    reader->promised_count = (Value){0};
    reader->offset = 0;
    return line_reader_end_routine(base);
}

static void add_source(IgcReader *reader, Str numbered)
{
    Buffer *text = &reader->base.scratch;
    text->size = 0;
    buffer_append(text, reader->source_file.size ? reader->source_file : STR("line"));
    buffer_append_byte(text, ':');
    buffer_append(text, numbered);
    line_reader_add(&reader->base, LINE_SOURCE, 0, buffer_str(text));
}

static Status take_comment(IgcReader *reader, Str comment)
{
    Drafts *drafts = &reader->base.profile->drafts;
    uint64_t count;
    if (take_kernel_name(&comment)) {
        TRY(end_kernel(&reader->base));
        drafts->current.symbol = arena_copy(&drafts->arena, comment);
    } else if (str_take_prefix(&comment, STR("//.instCount")) &&
               number_parse_u64(str_trim(comment), &count)) {
        reader->promised_count = value_whole(count);
    } else if (str_take_prefix(&comment, STR("// File:"))) {
        reader->source_file =
            arena_copy(&drafts->arena, str_head(base_name(str_trim(comment)), FILE_NAME_LIMIT));
    } else if (str_take_prefix(&comment, STR("// Line "))) {
        add_source(reader, comment);
    }
    return STATUS_OK;
}

static void add_label(IgcReader *reader, Str name)
{
    Str digits = name;
    uint64_t offset;
    if (str_take_prefix(&digits, STR("L")) && number_parse_u64(digits, &offset) &&
        offset != reader->offset)
        warnings_add(reader->base.profile->warnings, "wrong-offset",
                     "label %.*s is at byte %" PRIu64 " by our count, so samples may be misplaced",
                     STR_QUOTE(name), reader->offset);
    line_reader_add(&reader->base, LINE_LABEL, 0, name);
}

/* unitrace's scripts put the offset in front, in a comment. */
static void take_given_offset(IgcReader *reader, Str *line)
{
    Str rest = str_trim_start(*line);
    uint64_t offset;
    if (!str_take_prefix(&rest, STR("/* [")) || !number_take_hex(&rest, &offset) ||
        !str_take_prefix(&rest, STR("] */")))
        return;
    reader->offset = offset;
    *line = rest;
}

static Status take_line(LineReader *base, Str line)
{
    IgcReader *reader = (IgcReader *)base;
    line_reader_hash(base, line);
    take_given_offset(reader, &line);
    size_t comment_start = MIN(str_find(line, STR("//")), line.size);
    Str code = str_trim(str_head(line, comment_start));
    Str comment = str_trim(str_skip(line, comment_start));
    if (!code.size)
        return take_comment(reader, comment);
    if (code.data[code.size - 1] == ':') {
        add_label(reader, str_head(code, code.size - 1));
        return STATUS_OK;
    }
    Str last = comment.size > STR("//").size ? comment : code;
    line_reader_add(base, LINE_INSTRUCTION, reader->offset,
                    str_between(line.data, last.data + last.size));
    bool is_compacted = str_contains(str_skip(code, str_find_byte(code, '{')), STR("Compacted"));
    reader->offset += is_compacted ? COMPACTED_SIZE : INSTRUCTION_SIZE;
    return STATUS_OK;
}

static Sniff sniff(Head head)
{
    Str rest = head_text(head, SNIFF_LIMIT);
    Str line = {0};
    while (rest.size && !str_trim(line).size)
        line = line_take(&rest);
    return (Sniff){take_kernel_name(&line) ? LIKENESS_CERTAIN : LIKENESS_NONE, 0};
}

static Status open_reader(void *model, Opening opening, void **state)
{
    Profile *profile = model;
    TRY(drafts_begin_dump(&profile->drafts, opening.name, IDENTITY_KERNEL, intel_gpu_dialect));
    *state = line_reader_create(profile, sizeof(IgcReader), take_line, end_kernel);
    return *state ? STATUS_OK : STATUS_NO_MEMORY;
}

const Format igc_format = {
    .name = "igc-asm",
    .title = "IGC assembly",
    .kind = &listing_kind,
    .role = FILE_PART,
    .sniff = sniff,
    .open = open_reader,
    .feed = line_reader_feed,
    .finish = line_reader_finish,
    .close = line_reader_close,
};
