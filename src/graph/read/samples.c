/* samples.c: the text of `perf script`, as counts by event and address. */
#include "graph/formats.h"
#include "graph/program.h"
#include "text/lines.h"

typedef struct SampleReader {
    Program *program;
    Lines lines;
} SampleReader;

void program_forget_profile(Program *program)
{
    PerfProfile *profile = &program->profile;
    for (size_t i = 0; i < profile->events.count; i++)
        id_map_free(&profile->events.items[i]);
    memory_free(program->workspace.host, profile->events.items);
    *profile = (PerfProfile){0};
}

static Status count_sample(Program *program, uint64_t address)
{
    PerfProfile *profile = &program->profile;
    Host *host = program->workspace.host;
    while (profile->events.count <= profile->event)
        TRY(ARRAY_APPEND(host, &profile->events, id_map_make(host)));
    IdMap *counts = &profile->events.items[profile->event];
    profile->needs_frame = false;
    profile->total++;
    return id_map_set(counts, address, id_map_get(counts, address) + 1);
}

/* Of a call chain only the first frame counts: that is where the processor was. */
Status program_read_sample_line(Program *program, Str line)
{
    PerfProfile *profile = &program->profile;
    bool is_frame = str_starts_with(line, STR("\t"));
    if (!str_trim(line).size || perf_line_is_aside(line) || perf_line_is_source(line) ||
        (is_frame && !profile->needs_frame))
        return STATUS_OK;
    PerfLine parsed = perf_line_parse(line);
    if (is_frame)
        return parsed.has_address ? count_sample(program, parsed.address) : STATUS_OK;
    if (profile->needs_frame)
        warnings_add(program->workspace.warnings, "bad-row",
                     "the sample before has no address; perf script needs the field ip");
    bool is_sample = perf_line_is_sample(&parsed, line);
    profile->needs_frame = true;
    TRY(program_add_event(program, parsed.event, &profile->event));
    return is_sample ? count_sample(program, parsed.address) : STATUS_OK;
}

static Status feed(void *state, Str chunk)
{
    SampleReader *reader = state;
    lines_push(&reader->lines, chunk);
    for (Str line; lines_next(&reader->lines, &line);)
        TRY(program_read_sample_line(reader->program, line));
    return lines_status(&reader->lines);
}

static Status finish(void *state, bool was_cut)
{
    SampleReader *reader = state;
    Str line;
    if (!was_cut && lines_take_unended(&reader->lines, &line))
        TRY(program_read_sample_line(reader->program, line));
    return lines_status(&reader->lines);
}

static void close_reader(void *state)
{
    SampleReader *reader = state;
    lines_free(&reader->lines);
    memory_free(reader->program->workspace.host, reader);
}

static Status open_reader(void *model, Opening opening, void **state)
{
    (void)opening;
    Program *program = model;
    SampleReader *reader = MEMORY_NEW(program->workspace.host, SampleReader);
    if (!reader)
        return STATUS_NO_MEMORY;
    reader->program = program;
    lines_init(&reader->lines, program->workspace.host, program->workspace.warnings);
    *state = reader;
    return STATUS_OK;
}

const Format graph_samples_format = {
    .name = "perf-script",
    .title = "perf script text",
    .kind = &graph_kind,
    .role = FILE_COMPANION,
    .uses_line = perf_uses_line,
    .open = open_reader,
    .feed = feed,
    .finish = finish,
    .close = close_reader,
};
