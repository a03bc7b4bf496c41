/* text_search.c: the ops that have a pattern in their label, metadata or stage names. */
#include "pipeline/op_text.h"
#include "pipeline/places.h"
#include "pipeline/search/matches.h"
#include "pipeline/search/op_filter.h"
#include "pipeline/search/searchers.h"
#include "text/json_writer.h"
#include "text/utf8.h"

enum {
    BYTES_BEFORE = 40,
    BYTES_AFTER = 60,
    MATCH_CHARACTERS = 400,
    SNIPPET_LIMIT = 100, /* a stuck op can have thousands of phases that all match */
    LABEL_CHARACTERS = 160,
};

typedef struct TextSearch {
    Matches matches;
    Pattern pattern;
    bool matches_all;
    bool *matching_stages;
    OpFilter filter;
} TextSearch;

/* One look through an op's fields. Without `snippets` it ends at the first that matches. */
typedef struct Probe {
    const TextSearch *search;
    const Op *op;
    Scratch *scratch;
    Buffer *snippets; /* an open JSON array */
    Buffer *summary;  /* the first snippet, in a line */
    size_t count;
} Probe;

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* A few bytes on either side of the match, cut between characters. */
static void find_context(Str text, Str match, Str *before, Str *after)
{
    size_t start = text.size ? (size_t)(match.data - text.data) : 0;
    *before = str_skip(str_head(text, start), start - MIN(start, BYTES_BEFORE));
    while (before->size && is_continuation(before->data[0]))
        *before = str_skip(*before, 1);
    Str rest = str_skip(text, start + match.size);
    *after = str_head(rest, BYTES_AFTER);
    while (after->size && after->size < rest.size && is_continuation(rest.data[after->size]))
        after->size--;
}

static void add_snippet(const Probe *probe, const char *field, Str stage, Str text, Str match)
{
    Str before;
    Str after;
    find_context(text, match, &before, &after);
    Str shown = utf8_head(match, MATCH_CHARACTERS);
    after.size = shown.size == match.size ? after.size : 0;
    json_begin_object(probe->snippets, NULL);
    json_put_c(probe->snippets, "field", field);
    if (stage.data)
        json_put_text(probe->snippets, "stage", stage);
    json_put_text(probe->snippets, "before", before);
    json_put_text(probe->snippets, "match", shown);
    json_put_text(probe->snippets, "after", after);
    json_end_object(probe->snippets);
    if (probe->summary->size)
        return;
    buffer_append_c(probe->summary, field);
    if (text.data == probe->op->label.data && text.size <= LABEL_CHARACTERS)
        return; /* the row shows all of it already */
    buffer_append_c(probe->summary, ": ");
    buffer_append(probe->summary, before);
    buffer_append(probe->summary, shown);
    buffer_append(probe->summary, after);
}

static bool wants_more(const Probe *probe)
{
    return probe->count < (probe->snippets ? SNIPPET_LIMIT : 1);
}

static void try_field(Probe *probe, const char *field, Str stage, Str text)
{
    Str match;
    if (!wants_more(probe) || !pattern_find(&probe->search->pattern, text, &probe->scratch->pattern,
                                            probe->snippets ? &match : NULL))
        return;
    probe->count++;
    if (probe->snippets)
        add_snippet(probe, field, stage, text, match);
}

static Str stage_name(const Probe *probe, uint32_t phase)
{
    const Stages *stages = &probe->search->matches.pipeline->stages;
    return stages_get(stages, probe->op->phases[phase].stage)->name;
}

static void try_names(Probe *probe)
{
    try_field(probe, "label", (Str){0}, probe->op->label);
    for (uint32_t i = 0; i < probe->op->phase_count; i++) {
        if (probe->search->matching_stages[probe->op->phases[i].stage])
            try_field(probe, "stage", stage_name(probe, i), stage_name(probe, i));
    }
}

/* A phase's notes follow each other, and are one field. */
static void try_notes(Probe *probe, OpText text, bool escaped)
{
    Buffer *joined = &probe->scratch->text;
    Note note;
    for (bool has_note = op_text_take_note(&text, &note); has_note && wants_more(probe);) {
        uint32_t phase = note.phase;
        joined->size = 0;
        for (size_t i = 0; has_note && note.phase == phase; i++) {
            buffer_append_c(joined, i ? "\n" : "");
            append_unescaped(joined, note.text, escaped);
            has_note = op_text_take_note(&text, &note);
        }
        try_field(probe, "phase_metadata", stage_name(probe, phase), buffer_str(joined));
    }
}

static void try_metadata(Probe *probe, OpText text)
{
    const Pattern *pattern = &probe->search->pattern;
    bool escaped = probe->search->matches.pipeline->pages.escaped;
    bool may_be_in_own = pattern_may_be_in(pattern, text.metadata);
    if (may_be_in_own && text.metadata.size) {
        probe->scratch->text.size = 0;
        append_unescaped(&probe->scratch->text, text.metadata, escaped);
        try_field(probe, "metadata", (Str){0}, buffer_str(&probe->scratch->text));
    }
    /* A note may be stored as a reference into the op's metadata. */
    if (may_be_in_own || pattern_may_be_in(pattern, text.notes))
        try_notes(probe, text, escaped);
}

static Status scan_row(const void *context, ScanTask *task)
{
    const TextSearch *search = context;
    const Op *op = task->op;
    if (!op_filter_passes(&search->filter, search->matches.pipeline, op))
        return STATUS_OK;
    Probe probe = {search, op, &task->scratch, .count = search->matches_all};
    try_names(&probe);
    if (!probe.count) {
        OpText text;
        TRY(scan_text(task, &text));
        try_metadata(&probe, text);
    }
    if (!probe.count)
        return STATUS_OK;
    int64_t lifetime = number_subtract_saturating(op_end(op, search->filter.horizon), op->fetch);
    Match match = {{task->spot, 0}, {task->spot, 0}, op->fetch, lifetime};
    buffer_append_bytes(&task->found, &match, sizeof match);
    return STATUS_OK;
}

/* The table of results */

static const Column columns[] = {
    {"number", "#", VALUE_COUNT, NULL},   {"op", "Op", VALUE_ID, NULL},
    {"row", NULL, VALUE_ID, NULL},        {"thread", NULL, VALUE_ID, NULL},
    {"status", NULL, VALUE_TEXT, NULL},   {"cycle", "Cycle", VALUE_TIME, NULL},
    {"label", "Label", VALUE_TEXT, NULL}, {"match", "Match", VALUE_TEXT, NULL},
    {"snippets", NULL, VALUE_LINK, NULL}, {"anchor", NULL, VALUE_LINK, NULL},
};

static Status spell_op(MatchTable *table, uint64_t number, const Row *row, OpText text)
{
    const TextSearch *search = (const TextSearch *)table->matches;
    const Pipeline *pipeline = search->matches.pipeline;
    const Op *op = row->op;
    Probe probe = {search, op, &table->scratch, &table->cells[0], &table->cells[1], 0};
    json_begin_array(probe.snippets, NULL);
    if (!search->matches_all) {
        try_names(&probe);
        try_metadata(&probe, text);
    }
    json_end_array(probe.snippets);
    Value values[COUNT_OF(columns)] = {
        value_whole(number),
        value_whole(op->id),
        value_whole(row->row),
        op_number(pipeline, op, NUMBER_THREAD),
        value_text(op_status_name((OpStatus)op->status)),
        value_time(op_first_time(op)),
        value_text(utf8_head(op->label, LABEL_CHARACTERS)),
        value_text(buffer_str(probe.summary)),
        value_text(buffer_str(probe.snippets)),
        link_to(pipeline, op, NULL, &table->cells[2]),
    };
    return match_table_emit(table, values);
}

static Status spell(MatchTable *table, uint64_t number, const Match *match)
{
    Pages *pages = &table->matches->pipeline->pages;
    TextRow found;
    Status status = text_row_at(pages, match->source.spot, &found);
    if (status == STATUS_OK)
        status = spell_op(table, number, &found.row, found.text);
    text_row_release(pages, &found);
    return status;
}

static Table *present(Search *search, Table *rows, bool is_brief)
{
    (void)is_brief;
    return match_table_create((Matches *)search, rows, columns, COUNT_OF(columns), spell);
}

static void destroy(Search *base)
{
    TextSearch *search = (TextSearch *)base;
    Host *host = search->matches.pipeline->workspace.host;
    matches_free(&search->matches);
    pattern_free(&search->pattern);
    memory_free(host, search->matching_stages);
    memory_free(host, search->filter.wanted_stages);
    memory_free(host, search);
}

static Status prepare(TextSearch *search, Pipeline *pipeline, Params *params)
{
    TRY(matches_init(&search->matches, pipeline, false));
    Str text = params_text(params, "pattern", STR(""));
    Syntax syntax = params_bool(params, "regex", false) ? SYNTAX_REGEX : SYNTAX_LITERAL;
    bool ignores_case = !params_bool(params, "case", false);
    TRY(op_filter_from_params(&search->filter, pipeline, params));
    TRY(pattern_compile(&search->pattern, pipeline->workspace.host, text, syntax, ignores_case,
                        params->error));
    search->matches_all = !text.size;
    matches_scan(&search->matches, scan_row);
    return stages_narrow(pipeline, &search->pattern, false, &search->matching_stages);
}

Status pipeline_start_search(void *model, Params *params, Search **started)
{
    Pipeline *pipeline = model;
    TextSearch *search = MEMORY_NEW(pipeline->workspace.host, TextSearch);
    if (!search)
        return STATUS_NO_MEMORY;
    *started = &search->matches.search;
    **started = (Search){.step = matches_step, .present = present, .destroy = destroy};
    return prepare(search, pipeline, params);
}
