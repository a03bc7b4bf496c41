/* suggestions.c: values from the trace for a field of the query form.
 *
 * They are the first few distinct ones, in row order, that contain what has been typed. */
#include "base/varint.h"
#include "pipeline/op_text.h"
#include "pipeline/search/op_filter.h"
#include "pipeline/search/scan.h"
#include "pipeline/search/searchers.h"
#include "store/stored_table.h"
#include "text/utf8.h"

#include <stdlib.h>

enum {
    SUGGESTION_LIMIT = 16,
    SUGGESTION_CHARACTERS = 160,
};

typedef enum Topic {
    TOPIC_PHASE,
    TOPIC_LANE,
    TOPIC_LABEL,
    TOPIC_METADATA,
    TOPIC_OP_METADATA,
    TOPIC_PHASE_METADATA,
} Topic;

static const char *const topic_names[] = {"phase",   "lane",       "instr", "meta",
                                          "op_meta", "phase_meta", NULL};
static const Column columns[] = {{"value", "Value", VALUE_TEXT, NULL}};

typedef struct Suggesting {
    Search search;
    const Pipeline *pipeline;
    Topic topic;
    Pattern pattern;
    bool *stages; /* whose name, or lane's name, matches */
    size_t wanted_count;
    Interner values;
    StoredTable *rows;
    Scan scan;
} Suggesting;

static bool is_suggestible(Str value)
{
    return value.size && utf8_head(value, SUGGESTION_CHARACTERS).size == value.size;
}

static void offer(const Suggesting *suggesting, ScanTask *task, Str value)
{
    if (pattern_find(&suggesting->pattern, value, &task->scratch.pattern, NULL) &&
        is_suggestible(value))
        varint_append_text(&task->found, value);
}

static void offer_lines(const Suggesting *suggesting, ScanTask *task, Str text)
{
    if (!pattern_may_be_in(&suggesting->pattern, text))
        return;
    while (text.size)
        offer(suggesting, task, op_text_take_line(&text, suggesting->pipeline->pages.escaped));
}

static Str name_of(const Suggesting *suggesting, uint32_t stage)
{
    const Stages *stages = &suggesting->pipeline->stages;
    return suggesting->topic == TOPIC_LANE ? stages_lane_name(stages, stage)
                                           : stages_get(stages, stage)->name;
}

static Status scan_row(const void *context, ScanTask *task)
{
    const Suggesting *suggesting = context;
    const Op *op = task->op;
    for (uint32_t i = 0; suggesting->stages && i < op->phase_count; i++) {
        if (suggesting->stages[op->phases[i].stage])
            varint_append_text(&task->found, name_of(suggesting, op->phases[i].stage));
    }
    Str label = op->label;
    if (suggesting->topic == TOPIC_LABEL)
        offer(suggesting, task, op_text_take_line(&label, false));
    if (suggesting->topic < TOPIC_METADATA)
        return STATUS_OK;
    OpText text;
    TRY(scan_text(task, &text));
    if (suggesting->topic != TOPIC_PHASE_METADATA)
        offer_lines(suggesting, task, text.metadata);
    for (Note note; suggesting->topic != TOPIC_OP_METADATA && op_text_take_note(&text, &note);)
        offer_lines(suggesting, task, note.text);
    return STATUS_OK;
}

static bool has_enough(const Suggesting *suggesting)
{
    return interner_count(&suggesting->values) >= suggesting->wanted_count;
}

static Status collect(void *context, Str found)
{
    Suggesting *suggesting = context;
    uint32_t number;
    for (const char *in = found.data; in < found.data + found.size && !has_enough(suggesting);)
        TRY(interner_add(&suggesting->values, varint_get_text(&in), &number));
    return STATUS_OK;
}

static int compare_texts(const void *left, const void *right)
{
    return str_compare(*(const Str *)left, *(const Str *)right);
}

static Status list_values(Suggesting *suggesting)
{
    Str values[SUGGESTION_LIMIT];
    uint32_t count = interner_count(&suggesting->values);
    for (uint32_t i = 0; i < count; i++)
        values[i] = interner_text(&suggesting->values, i);
    qsort(values, count, sizeof *values, compare_texts);
    for (uint32_t i = 0; i < count; i++)
        TRY(stored_table_append(suggesting->rows, (Value[]){value_text(values[i])}));
    return STATUS_OK;
}

static Status step(Search *search)
{
    Suggesting *suggesting = (Suggesting *)search;
    if (!has_enough(suggesting))
        TRY(scan_step(&suggesting->scan));
    search->progress = scan_progress(&suggesting->scan);
    search->done = has_enough(suggesting) || scan_is_done(&suggesting->scan);
    if (!search->done)
        return STATUS_OK;
    scan_free(&suggesting->scan);
    return list_values(suggesting);
}

static void destroy(Search *search)
{
    Suggesting *suggesting = (Suggesting *)search;
    Host *host = suggesting->pipeline->workspace.host;
    scan_free(&suggesting->scan);
    table_destroy(search->found);
    interner_free(&suggesting->values);
    pattern_free(&suggesting->pattern);
    memory_free(host, suggesting->stages);
    memory_free(host, suggesting);
}

/* All the names are known beforehand, so the scan can end once it has met them. */
static Status count_names(Suggesting *suggesting)
{
    const Pipeline *pipeline = suggesting->pipeline;
    TRY(stages_narrow(pipeline, &suggesting->pattern, suggesting->topic == TOPIC_LANE,
                      &suggesting->stages));
    for (uint32_t stage = 0, number; stage < pipeline->stages.list.count; stage++) {
        suggesting->stages[stage] &= is_suggestible(name_of(suggesting, stage));
        if (suggesting->stages[stage] && !has_enough(suggesting))
            TRY(interner_add(&suggesting->values, name_of(suggesting, stage), &number));
    }
    suggesting->wanted_count = interner_count(&suggesting->values);
    interner_free(&suggesting->values);
    return STATUS_OK;
}

Status pipeline_start_suggesting(void *model, Params *params, Search **started)
{
    Pipeline *pipeline = model;
    Host *host = pipeline->workspace.host;
    Suggesting *suggesting = MEMORY_NEW(host, Suggesting);
    if (!suggesting)
        return STATUS_NO_MEMORY;
    *started = &suggesting->search;
    suggesting->search = (Search){.step = step, .destroy = destroy};
    suggesting->pipeline = pipeline;
    suggesting->values = interner_make(host);
    suggesting->wanted_count = SUGGESTION_LIMIT;
    suggesting->topic = (Topic)params_choice(params, "field", topic_names);
    Str text = params_text(params, "text", STR(""));
    TRY(params_status(params));
    suggesting->rows = stored_table_create(pipeline->workspace.cache, columns, COUNT_OF(columns));
    if (!suggesting->rows)
        return STATUS_NO_MEMORY;
    suggesting->search.found = &suggesting->rows->table;
    TRY(pattern_compile(&suggesting->pattern, host, text, SYNTAX_CONTAINS, true, params->error));
    scan_init(&suggesting->scan, &pipeline->pages, scan_row, collect, suggesting);
    return suggesting->topic <= TOPIC_LANE ? count_names(suggesting) : STATUS_OK;
}
