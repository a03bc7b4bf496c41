#include "pipeline/search/query_table.h"

#include "pipeline/op_text.h"
#include "pipeline/places.h"
#include "pipeline/search/phase_test.h"
#include "text/json_writer.h"
#include "text/utf8.h"

enum {
    EXCERPT_CHARACTERS = 160,
    LANE_LIMIT = 256, /* that are told apart in one op */
    END_COLUMN_COUNT = 4,
    DETAIL_COLUMN_COUNT = 2,
};

/* The last DETAIL_COLUMN_COUNT of each are left out of a brief table. */
static const Column phase_columns[] = {
    {"index", NULL, VALUE_ID, NULL},
    {"number", "#", VALUE_COUNT, NULL},
    {"elapsed", "Elapsed", VALUE_TIME, "cycles"},
    {"op", "Op", VALUE_ID, NULL},
    {"phase", "Phase", VALUE_TEXT, NULL},
    {"cycle", "Cycle", VALUE_TIME, NULL},
    {"label", "Label", VALUE_TEXT, NULL},
    {"remark", "Remark", VALUE_TEXT, NULL},
    {"anchor", NULL, VALUE_LINK, NULL},
    {"source", NULL, VALUE_LINK, NULL},
    {"target", NULL, VALUE_LINK, NULL},
};

static const Column interval_columns[] = {
    {"index", NULL, VALUE_ID, NULL},
    {"number", "#", VALUE_COUNT, NULL},
    {"elapsed", "Elapsed", VALUE_TIME, "cycles"},
    {"op", "From op", VALUE_ID, NULL},
    {"phase", "Phase", VALUE_TEXT, NULL},
    {"cycle", "Cycle", VALUE_TIME, NULL},
    {"label", "Label", VALUE_TEXT, NULL},
    {"target_op", "To op", VALUE_ID, NULL},
    {"target_phase", "Phase", VALUE_TEXT, NULL},
    {"target_cycle", "Cycle", VALUE_TIME, NULL},
    {"target_label", "Label", VALUE_TEXT, NULL},
    {"remark", "Remark", VALUE_TEXT, NULL},
    {"anchor", NULL, VALUE_LINK, NULL},
    {"source", NULL, VALUE_LINK, NULL},
    {"target", NULL, VALUE_LINK, NULL},
};

/* One end of a result. */
typedef struct End {
    TextRow found;
    const Phase *phase;
    int64_t cycle;
} End;

/* Among the op's lanes, in the order it entered them. */
static void write_lane_place(const Stages *stages, const End *end, Buffer *out)
{
    const Op *op = end->found.row.op;
    uint32_t lanes[LANE_LIMIT];
    size_t count = 0;
    size_t own = 0;
    for (const Phase *phase = op->phases; phase < op->phases + op->phase_count; phase++) {
        uint32_t lane = stages_get(stages, phase->stage)->lane;
        size_t index = 0;
        while (index < count && lanes[index] != lane)
            index++;
        if (index == count && count < LANE_LIMIT)
            lanes[count++] = lane;
        own = phase == end->phase ? MIN(index, count - 1) : own;
    }
    json_put_count(out, "lane_index", own);
    json_put_count(out, "lane_count", count);
}

/* The phase's metadata and then the op's, since the first is the more particular. */
static Str metadata_excerpt(const Pipeline *pipeline, const End *end, Buffer *text)
{
    const OpText *stored = &end->found.text;
    text->size = 0;
    append_phase_metadata(text, *stored, (uint32_t)(end->phase - end->found.row.op->phases),
                          pipeline->pages.escaped);
    if (text->size && stored->metadata.size && text->data[text->size - 1] != '\n')
        buffer_append_byte(text, '\n');
    append_unescaped(text, utf8_head(stored->metadata, 2 * EXCERPT_CHARACTERS),
                     pipeline->pages.escaped);
    return utf8_head(buffer_str(text), EXCERPT_CHARACTERS);
}

static Value detail_of(MatchTable *table, const End *end, Buffer *out)
{
    const Pipeline *pipeline = table->matches->pipeline;
    const Op *op = end->found.row.op;
    json_begin_object(out, NULL);
    json_put_id(out, "op", op->id);
    json_put_id(out, "row", end->found.row.row);
    json_put_id(out, "thread", pipeline_thread_number(pipeline, op->thread));
    json_put_count(out, "stage", (uint64_t)(end->phase - op->phases));
    write_lane_place(&pipeline->stages, end, out);
    json_put_time(out, "cycle", end->cycle);
    json_put_time(out, "start", end->phase->start);
    json_put_time(out, "end", phase_end(end->phase, pipeline_cycles(pipeline).end));
    json_put_bool(out, "open", end->phase->ending == ENDING_OPEN);
    json_put_text(out, "phase", stages_get(&pipeline->stages, end->phase->stage)->name);
    json_put_text(out, "lane", stages_lane_name(&pipeline->stages, end->phase->stage));
    json_put_text(out, "instruction", utf8_head(op->label, EXCERPT_CHARACTERS));
    json_put_text(out, "metadata", metadata_excerpt(pipeline, end, &table->scratch.text));
    json_end_object(out);
    return value_text(buffer_str(out));
}

static Value *put_end(const Pipeline *pipeline, const End *end, Value *values)
{
    values[0] = value_whole(end->found.row.op->id);
    values[1] = value_text(stages_get(&pipeline->stages, end->phase->stage)->name);
    values[2] = value_time(end->cycle);
    values[3] = value_text(utf8_head(end->found.row.op->label, EXCERPT_CHARACTERS));
    return values + END_COLUMN_COUNT;
}

static bool wants_detail(const MatchTable *table)
{
    return str_is(STR("target"), table->table.columns[table->table.column_count - 1].name);
}

/* In these two, `target` is NULL for a single phase. */
static Str remark_on(int64_t elapsed, const End *source, const End *target)
{
    if (elapsed < 0)
        return STR("overlap");
    return !target && source->phase->ending == ENDING_OPEN ? STR("open") : STR("");
}

static Status emit(MatchTable *table, uint64_t number, int64_t elapsed, const End *source,
                   const End *target)
{
    const Pipeline *pipeline = table->matches->pipeline;
    Value values[COUNT_OF(interval_columns)] = {value_whole(number - 1), value_whole(number),
                                                value_time(elapsed)};
    Value *next = put_end(pipeline, source, values + 3);
    next = target ? put_end(pipeline, target, next) : next;
    *next++ = value_text(remark_on(elapsed, source, target));
    *next++ = link_to(pipeline, source->found.row.op, source->phase, &table->cells[0]);
    if (wants_detail(table)) {
        *next++ = detail_of(table, source, &table->cells[1]);
        *next = target ? detail_of(table, target, &table->cells[2]) : (Value){0};
    }
    return match_table_emit(table, values);
}

static Status read_end(MatchTable *table, MatchEnd place, Role role, End *end)
{
    Pipeline *pipeline = table->matches->pipeline;
    const Query *query = &((const QueryMatches *)table->matches)->query;
    TRY(wants_detail(table) ? text_row_at(&pipeline->pages, place.spot, &end->found)
                            : row_at_spot(&pipeline->pages, place.spot, &end->found.row));
    end->phase = &end->found.row.op->phases[place.phase];
    end->cycle = endpoint_cycle(&query->endpoints[role], end->phase, pipeline_cycles(pipeline).end);
    return STATUS_OK;
}

static Status spell(MatchTable *table, uint64_t number, const Match *match)
{
    bool has_target = !table->matches->drawing.is_of_phases;
    End source = {0};
    End target = {0};
    Status status = read_end(table, match->source, ROLE_SOURCE, &source);
    if (status == STATUS_OK && has_target)
        status = read_end(table, match->target, ROLE_TARGET, &target);
    if (status == STATUS_OK)
        status = emit(table, number, match->elapsed, &source, has_target ? &target : NULL);
    text_row_release(&table->matches->pipeline->pages, &source.found);
    text_row_release(&table->matches->pipeline->pages, &target.found);
    return status;
}

Table *query_present(Search *search, Table *rows, bool is_brief)
{
    Matches *matches = (Matches *)search;
    bool is_single = matches->drawing.is_of_phases;
    size_t count = is_single ? COUNT_OF(phase_columns) : COUNT_OF(interval_columns);
    return match_table_create(matches, rows, is_single ? phase_columns : interval_columns,
                              count - (is_brief ? DETAIL_COLUMN_COUNT : 0), spell);
}
