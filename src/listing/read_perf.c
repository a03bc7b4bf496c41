/* read_perf.c: the text of `perf script`. Each sample counts 1, under its event.
 *
 * With a call chain, a sample is a line without an address and then a line for each frame, which
 * starts with a tab. Only the first frame counts: that is where the processor was. */
#include "listing/formats.h"
#include "listing/line_reader.h"
#include "listing/perf_line.h"

enum {
    SNIFF_LIMIT = 256 << 10, /* --header prints a lot */
    SNIFFED_LINE_LIMIT = 4,
};

/* A sample is held until the next line shows that no frame says better where it is. */
typedef struct PerfReader {
    LineReader base;
    bool is_holding;
    bool has_place;
    bool has_frame;
    bool is_settled; /* no later frame can say better */
    uint64_t frame_address;
    uint64_t line_number;
    uint32_t scope;
    uint64_t address;
    char event[PERF_EVENT_NAME_LIMIT];
} PerfReader;

/* Events beyond the limit share the last column, so that they stay in the total. */
static Status find_cause(Profile *profile, const char *name, size_t *cause)
{
    Listing *listing = &profile->listing;
    for (*cause = 0; *cause < listing->cause_count; ++*cause) {
        if (strcmp(listing->causes[*cause].name, name) == 0)
            return STATUS_OK;
    }
    if (*cause >= CAUSE_LIMIT - 1) {
        warnings_add(profile->warnings, "many-events", "%s is counted under more-events", name);
        *cause = CAUSE_LIMIT - 1;
        name = "more-events";
    }
    if (*cause < listing->cause_count)
        return STATUS_OK;
    Str kept = arena_copy(&profile->samples.arena, str_from_c(name));
    listing->causes[listing->cause_count++] = (Cause){kept.data, .color = perf_event_color(*cause)};
    return arena_status(&profile->samples.arena);
}

static void warn_of_line(const PerfReader *reader, uint64_t number)
{
    Warnings *warnings = reader->base.profile->warnings;
    uint64_t current = warnings->line;
    warnings->line = number;
    warnings_add(warnings, "bad-row",
                 "the line was skipped: it has no address; perf script needs the field ip");
    warnings->line = current;
}

static Status release(LineReader *base)
{
    PerfReader *reader = (PerfReader *)base;
    if (reader->is_holding && reader->has_place) {
        size_t cause;
        uint64_t *counts;
        TRY(find_cause(base->profile, reader->event, &cause));
        TRY(samples_find_row(&base->profile->samples, reader->scope, reader->address, &counts));
        counts[cause]++;
    } else if (reader->is_holding) {
        warn_of_line(reader, reader->line_number);
    }
    reader->is_holding = false;
    return STATUS_OK;
}

static Status set_place(PerfReader *reader, const PerfLine *line)
{
    Scope scope = {line->symbol, base_name(line->binary), .addressing = ADDRESSING_LISTED};
    reader->address = line->address;
    if (line->symbol.size) {
        scope.addressing = line->has_offset ? ADDRESSING_RELATIVE : ADDRESSING_PAGE;
        reader->address = line->has_offset ? line->offset : line->address & PAGE_MASK;
        scope.start_bits = line->has_offset ? (line->address - line->offset) & PAGE_MASK : 0;
    }
    reader->has_place = true;
    return samples_enter_scope(&reader->base.profile->samples, scope, &reader->scope);
}

static void hold(PerfReader *reader, Str event)
{
    reader->is_holding = true;
    reader->has_place = reader->has_frame = reader->is_settled = false;
    reader->line_number = reader->base.profile->warnings->line;
    perf_name_event(event, reader->event);
}

/* Inlined functions come first, and are no symbols of the binary. The one that holds them follows,
 * at the same address; any other address is a caller's. */
static Status take_frame(PerfReader *reader, Str text)
{
    if (!reader->is_holding)
        hold(reader, STR(""));
    if (reader->is_settled)
        return STATUS_OK;
    PerfLine line = perf_line_parse(text);
    if (!line.has_address)
        return STATUS_OK;
    bool is_caller = reader->has_frame && line.address != reader->frame_address;
    reader->is_settled = is_caller || (line.has_binary && !line.is_inlined);
    reader->has_frame = true;
    reader->frame_address = line.address;
    return is_caller ? STATUS_OK : set_place(reader, &line);
}

/* After a call chain, the fields insn and insnlen have a line of their own. */
static bool is_instruction_bytes(Str text)
{
    return str_starts_with(text, STR(" insn: ")) || str_starts_with(text, STR(" ilen: "));
}

static Status take_line(LineReader *base, Str text)
{
    PerfReader *reader = (PerfReader *)base;
    if (!str_trim(text).size || is_instruction_bytes(text))
        return release(base);
    if (text.data[0] == '\t')
        return take_frame(reader, text);
    if (perf_line_is_aside(text) || (reader->is_holding && perf_line_is_source(text)))
        return STATUS_OK;
    TRY(release(base));
    PerfLine line = perf_line_parse(text);
    hold(reader, line.event);
    return perf_line_is_sample(&line, text) ? set_place(reader, &line) : STATUS_OK;
}

static Likeness likeness_of(Str text)
{
    PerfLine line = perf_line_parse(text);
    if (!line.has_address)
        return LIKENESS_NONE;
    if (line.has_offset && (line.has_binary || line.is_address_sure))
        return LIKENESS_CERTAIN;
    /* Other logs have "word: number" too, but they do not pad the number to 16 places. */
    bool is_padded = str_contains(text, STR("    ")) || str_contains(text, STR(" ffff"));
    bool is_like = line.has_offset || line.has_binary || line.is_address_sure;
    return is_like && is_padded && line.address > PAGE_MASK ? LIKENESS_PROBABLE : LIKENESS_NONE;
}

/* Only the first few lines count, since many a log holds a backtrace further down. */
static Sniff sniff(Head head)
{
    Sniff found = {LIKENESS_NONE, 0};
    Str rest = head_text(head, SNIFF_LIMIT);
    for (size_t seen = 0;
         rest.size && seen < SNIFFED_LINE_LIMIT && found.likeness != LIKENESS_CERTAIN;) {
        Str line = line_take(&rest);
        if (!str_trim(line).size || perf_line_is_aside(line))
            continue;
        seen++;
        Likeness likeness = likeness_of(line);
        found = likeness > found.likeness ? sniff_at(likeness, head, line) : found;
    }
    return found;
}

static bool explain(Str head, bool is_expected, Error *error)
{
    (void)is_expected;
    if (!str_starts_with(head, STR("PERFILE2")))
        return false;
    error_word(error,
               "this is perf's own data; turn it into text: perf script -i FILE >perf-script.txt");
    return true;
}

static Status open_reader(void *model, Opening opening, void **state)
{
    (void)opening;
    Profile *profile = model;
    profile->listing.tally_size = CAUSE_LIMIT;
    profile->listing.words = &cpu_words;
    profile->has_table = true;
    *state = line_reader_create(profile, sizeof(PerfReader), take_line, release);
    return *state ? STATUS_OK : STATUS_NO_MEMORY;
}

const Format perf_script_format = {
    .name = "perf-script",
    .title = "perf script text",
    .kind = &listing_kind,
    .role = FILE_LEAD,
    .sniff = sniff,
    .explain = explain,
    .uses_line = perf_uses_line,
    .open = open_reader,
    .feed = line_reader_feed,
    .finish = line_reader_finish,
    .close = line_reader_close,
};
