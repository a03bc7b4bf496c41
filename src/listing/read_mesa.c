/* read_mesa.c: Mesa's listings of Intel GPU code, in either syntax, and logs of many of them. */
#include "listing/formats.h"
#include "listing/line_reader.h"

enum {
    LISTING_SNIFF_LIMIT = 1 << 20,
    LOG_SNIFF_LIMIT = 32 << 20, /* the program's own messages may come first */
};

typedef struct MesaReader {
    LineReader base;
    bool is_log; /* then what is not code is the program's stderr, and is left out */
} MesaReader;

static const char heading_words[] = "Dumping shader asm for ";

/* Leaves the text, with the spaces that align it. */
static inline bool take_offset(Str *line, uint64_t *offset)
{
    if (line->size < 2 || line->data[0] != '0' || ascii_lower(line->data[1]) != 'x')
        return false;
    Str rest = str_skip(*line, 2);
    if (!number_take_hex(&rest, offset))
        return false;
    while (rest.size && is_blank(rest.data[rest.size - 1]))
        rest.size--;
    if (rest.size < 3 || rest.data[0] != ':' || !is_blank(rest.data[1]))
        return false;
    *line = str_skip(rest, 2);
    return true;
}

static bool take_label(Str *line)
{
    Str name = str_trim(*line);
    Str rest = name;
    uint64_t number;
    if (!(str_take_prefix(&rest, STR("LABEL")) || str_take_prefix(&rest, STR("L"))) ||
        !number_take_u64(&rest, &number) || !str_is(rest, ":"))
        return false;
    *line = str_head(name, name.size - 1);
    return true;
}

static bool is_continuation(Str line)
{
    return line.size && is_blank(line.data[0]) && str_contains(line, STR("MsgDesc"));
}

static size_t find_heading(Str text)
{
    return str_find(text, str_from_c(heading_words));
}

/* "FS SIMD16 (src_hash 0xf2517e98):" is told by "FS SIMD16 0xf2517e98". */
static Status begin_shader(MesaReader *reader, Str heading)
{
    Drafts *drafts = &reader->base.profile->drafts;
    TRY(drafts_end_routine(drafts));
    Str stage = str_trim(str_take_until(&heading, '('));
    stage = str_take_until(&stage, ':');
    str_take_prefix(&heading, STR("src_hash"));
    Str hash = str_take_until(&heading, ')');
    drafts->current.routine.detail =
        arena_printf(&drafts->arena, "%.*s%.*s", STR_QUOTE(stage), STR_QUOTE(hash));
    drafts->current.heading++;
    reader->is_log = true;
    return STATUS_OK;
}

/* Before a log's first heading, code is what was left of a shader when the log was cut. */
static bool is_message(const MesaReader *reader, Str line)
{
    const Drafts *drafts = &reader->base.profile->drafts;
    return reader->is_log && !drafts->current.heading && !drafts->builder.instruction_count &&
           !str_contains(line, STR("(")) && find_heading(line) == STR_NOT_FOUND;
}

static Status take_line(LineReader *base, Str line)
{
    MesaReader *reader = (MesaReader *)base;
    uint64_t offset;
    if (is_message(reader, line))
        return STATUS_OK;
    if (take_offset(&line, &offset))
        line_reader_add(base, LINE_INSTRUCTION, offset, line);
    else if (take_label(&line))
        line_reader_add(base, LINE_LABEL, 0, line);
    else if (is_continuation(line) && base->profile->drafts.builder.instruction_count)
        line_reader_add(base, LINE_CONTINUATION, 0, str_trim(line));
    else if (find_heading(line) != STR_NOT_FOUND)
        return begin_shader(reader, str_skip(line, find_heading(line) + strlen(heading_words)));
    else if (!reader->is_log && str_trim(line).size)
        line_reader_add(base, LINE_TEXT, 0, str_trim(line));
    return STATUS_OK;
}

static bool log_uses_line(Str line, bool *flag)
{
    (void)flag;
    uint64_t offset;
    return take_offset(&line, &offset) || take_label(&line) || is_continuation(line) ||
           find_heading(line) != STR_NOT_FOUND;
}

/* A hex dump has lines like ours, but none with an execution size in brackets. */
static Sniff sniff_listing(Head head)
{
    Sniff sniff = {LIKENESS_NONE, 0};
    for (Str rest = head_text(head, LISTING_SNIFF_LIMIT); rest.size;) {
        Str line = line_take(&rest);
        uint64_t offset;
        if (!take_offset(&line, &offset))
            continue;
        if (str_contains(line, STR("(")))
            return sniff_at(LIKENESS_CERTAIN, head, line);
        sniff = sniff.likeness ? sniff : sniff_at(LIKENESS_PROBABLE, head, line);
    }
    return sniff;
}

static Sniff sniff_log(Head head)
{
    size_t offset = find_heading(head_text(head, LOG_SNIFF_LIMIT));
    return offset == STR_NOT_FOUND ? (Sniff){LIKENESS_NONE, 0} : (Sniff){LIKENESS_CERTAIN, offset};
}

static Status open_listing(void *model, Opening opening, void **state)
{
    Profile *profile = model;
    TRY(drafts_begin_dump(&profile->drafts, opening.name, IDENTITY_CONTENT, intel_gpu_dialect));
    *state = line_reader_create(profile, sizeof(MesaReader), take_line, line_reader_end_routine);
    return *state ? STATUS_OK : STATUS_NO_MEMORY;
}

static Status open_log(void *model, Opening opening, void **state)
{
    TRY(open_listing(model, opening, state));
    ((MesaReader *)*state)->is_log = true;
    return STATUS_OK;
}

const Format mesa_listing_format = {
    .name = "mesa-listing",
    .title = "Mesa disassembly",
    .kind = &listing_kind,
    .role = FILE_PART,
    .sniff = sniff_listing,
    .open = open_listing,
    .feed = line_reader_feed,
    .finish = line_reader_finish,
    .close = line_reader_close,
};

const Format mesa_log_format = {
    .name = "mesa-log",
    .title = "a Mesa shader log",
    .kind = &listing_kind,
    .role = FILE_PART,
    .sniff = sniff_log,
    .uses_line = log_uses_line,
    .open = open_log,
    .feed = line_reader_feed,
    .finish = line_reader_finish,
    .close = line_reader_close,
};
