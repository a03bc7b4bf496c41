/* job_tables.c: a job's ranking of functions, its exact calls, and its counters by call path. */
#include <stdlib.h>

#include "timeline/kind_parts.h"
#include "timeline/places.h"
#include "timeline/ranked.h"
#include "timeline/ranks/merged.h"

/* A stored table whose columns are made for it. */
typedef struct Sheet {
    Table table;
    StoredTable *rows;
    Column columns[TABLE_COLUMN_LIMIT];
    Arena arena;
} Sheet;

typedef struct Filling {
    Merged merged;
    Sheet *sheet;
    Linker linker;
    Buffer text;
    Arena arena;
} Filling;

typedef Status Filler(Filling *filling, Params *params);

static Status visit_sheet(Table *table, uint64_t first, uint64_t end, RowVisitor *visitor,
                          void *context)
{
    Table *rows = &((Sheet *)table)->rows->table;
    return rows->visit(rows, first, end, visitor, context);
}

static void destroy_sheet(Table *table)
{
    Sheet *sheet = (Sheet *)table;
    table_destroy(sheet->rows ? &sheet->rows->table : NULL);
    arena_free(&sheet->arena);
    memory_free(sheet->arena.host, sheet);
}

static void add_columns(Sheet *sheet, const Column *columns, size_t count)
{
    memcpy(sheet->columns + sheet->table.column_count, columns, count * sizeof *columns);
    sheet->table.column_count += count;
}

/* After the last column. */
static Status begin_rows(Filling *filling)
{
    Sheet *sheet = filling->sheet;
    sheet->rows = stored_table_create(filling->merged.timeline->workspace.cache, sheet->columns,
                                      sheet->table.column_count);
    return sheet->rows ? arena_status(&sheet->arena) : STATUS_NO_MEMORY;
}

static Status add_row(Filling *filling, const Value *row)
{
    TRY(buffer_status(&filling->text));
    TRY(linker_status(&filling->linker));
    filling->sheet->table.row_count++;
    return stored_table_append(filling->sheet->rows, row);
}

static Status make(Timeline *timeline, Params *params, Filler *fill, Table **table)
{
    Host *host = timeline->workspace.host;
    if (!timeline->job)
        return FAIL(params->error, STATUS_NOT_FOUND, "only Vftrace's files have that table");
    Sheet *sheet = MEMORY_NEW(host, Sheet);
    if (!sheet)
        return STATUS_NO_MEMORY;
    sheet->table = (Table){sheet->columns, 0, 0, visit_sheet, destroy_sheet};
    sheet->arena = arena_make(host);
    Filling filling = {
        {.timeline = timeline}, sheet, linker_make(timeline), buffer_make(host), arena_make(host)};
    Status status = fill(&filling, params);
    *table = &sheet->table;
    if (status != STATUS_OK)
        destroy_sheet(*table);
    merged_free(&filling.merged);
    linker_free(&filling.linker);
    buffer_free(&filling.text);
    arena_free(&filling.arena);
    return status;
}

/* The ranking */

static Status add_ranked(Filling *filling, Ranked ranked, uint64_t sum)
{
    const Merged *merged = &filling->merged;
    const MergedNode *node = &merged->nodes[ranked.index];
    Value row[] = {
        value_whole(ranked.weight),
        value_ratio((double)ranked.weight, MAX(sum, 1)),
        value_whole(node->costs.calls),
        value_whole(node->low),
        value_whole(merged_mean(merged, node)),
        value_whole(node->high),
        value_if(node->high, rank_value(node->slowest->party.number)),
        merged_accuracy(merged, node),
        value_text(ranked.name),
        link_to_slice(&filling->linker,
                      merged->yardstick == YARDSTICK_WORK ? node->slowest_call : node->longest),
    };
    return add_row(filling, row);
}

static Status fill_ranking(Filling *filling, Params *params)
{
    static const char *const choices[] = {"total", "self", "count", "imbalance", NULL};
    static const char *const titles[] = {"Total", "Self", "Calls", "Imbalance"};
    Merged *merged = &filling->merged;
    merged->yardstick = (Yardstick)params_choice(params, "by", choices);
    merged->is_flat = true;
    const char *unit = merged->yardstick == YARDSTICK_COUNT ? "calls" : "ns";
    const Column columns[] = {
        {"cost", titles[merged->yardstick], VALUE_COUNT, unit},
        {"share", "Share", VALUE_SHARE, NULL},
        {"count", "Count", VALUE_COUNT, NULL},
        {"minimum", "Min", VALUE_COUNT, unit},
        {"mean", "Mean", VALUE_COUNT, unit},
        {"maximum", "Max", VALUE_COUNT, unit},
        {"slowest_rank", "Slowest", RANK_TYPE, NULL},
        {"accuracy", "Accuracy", VALUE_TEXT, NULL},
        {"name", "Name", VALUE_TEXT, NULL},
        {"anchor", NULL, VALUE_LINK, NULL},
    };
    add_columns(filling->sheet, columns, COUNT_OF(columns));
    TRY(merged_from_params(merged, params));
    TRY(begin_rows(filling));
    Ranked *ranked = arena_allocate(&filling->arena, merged->node_count, sizeof *ranked);
    if (!ranked)
        return STATUS_NO_MEMORY;
    size_t count = 0;
    uint64_t sum = 0;
    for (const MergedNode *node = merged->nodes; node < merged->nodes + merged->node_count;
         node++) {
        uint64_t weight =
            merged->yardstick == YARDSTICK_WORK ? merged_excess(merged, node) : node->sum;
        if (!node->costs.calls || !node->is_in_focus ||
            (merged->yardstick == YARDSTICK_WORK && (!node->sum || node->rank->is_unfinished)))
            continue;
        ranked[count++] =
            (Ranked){weight, merged_name(merged, node), (uint32_t)(node - merged->nodes)};
        sum = number_sum_saturating(sum, weight);
    }
    qsort(ranked, count, sizeof *ranked, compare_ranked);
    for (size_t i = 0; i < count; i++)
        TRY(add_ranked(filling, ranked[i], sum));
    return STATUS_OK;
}

Status job_make_ranking(void *model, Params *params, Table **table)
{
    return make(model, params, fill_ranking, table);
}

/* Rows by rank, and then by the bytes of the call path */

typedef Status PathAdder(Filling *filling, const MergedNode *node, Str path, const void *context);

static Status add_rank_by_path(Filling *filling, const MergedNode *root, PathAdder *add,
                               const void *context)
{
    size_t count = root->rank->stacks.count;
    Ranked *ranked = arena_allocate(&filling->arena, count, sizeof *ranked);
    for (uint32_t stack = 0; ranked && stack < count; stack++) {
        filling->text.size = 0;
        append_stack_path(&filling->text, root->rank, stack, false);
        ranked[stack] = (Ranked){0, arena_copy(&filling->arena, buffer_str(&filling->text)), stack};
    }
    if (!ranked || filling->arena.failed)
        return STATUS_NO_MEMORY;
    qsort(ranked, count, sizeof *ranked, compare_ranked);
    for (size_t i = 0; i < count; i++) {
        if (root[ranked[i].index].is_in_focus)
            TRY(add(filling, &root[ranked[i].index], ranked[i].name, context));
    }
    arena_free(&filling->arena);
    return STATUS_OK;
}

static Status add_by_path(Filling *filling, PathAdder *add, const void *context)
{
    const Merged *merged = &filling->merged;
    TRY(begin_rows(filling));
    for (size_t i = 0; i < merged->node_count; i += merged->nodes[i].rank->stacks.count)
        TRY(add_rank_by_path(filling, &merged->nodes[i], add, context));
    return STATUS_OK;
}

/* Calls */

/* Within a span the tally knows best, but only where no edge of the stack was guessed. */
static Status add_calls(Filling *filling, const MergedNode *node, Str path, const void *context)
{
    (void)context;
    const Stack *stack = &node->rank->stacks.items[node->stack];
    bool is_whole = filling->merged.is_whole;
    uint64_t calls = is_whole                  ? stack->paired_calls
                     : stack->has_guessed_edge ? 0
                                               : node->costs.calls;
    Value row[] = {rank_value(node->rank->party.number), value_text(path), value_whole(calls),
                   value_whole(is_whole ? stack->paired_time : node->costs.total)};
    return stack->is_precise && calls ? add_row(filling, row) : STATUS_OK;
}

static Status fill_calls(Filling *filling, Params *params)
{
    static const Column columns[] = {{"rank", "Rank", RANK_TYPE, NULL},
                                     {"path", "Path", VALUE_TEXT, NULL},
                                     {"calls", "Calls", VALUE_COUNT, NULL},
                                     {"inclusive_ns", "Total", VALUE_SPAN, "ns"}};
    add_columns(filling->sheet, columns, COUNT_OF(columns));
    filling->merged.is_per_rank = true;
    TRY(merged_from_params(&filling->merged, params));
    return add_by_path(filling, add_calls, NULL);
}

Status job_make_calls(void *model, Params *params, Table **table)
{
    return make(model, params, fill_calls, table);
}

/* Counters */

static const Column counter_columns[] = {
    {"rank", "Rank", RANK_TYPE, NULL},  {"function", "Function", VALUE_TEXT, NULL},
    {"path", "Path", VALUE_TEXT, NULL}, {"calls", "Calls", VALUE_COUNT, NULL},
    {"self", "Self", VALUE_SPAN, "ns"}, {"accuracy", "Accuracy", VALUE_TEXT, NULL},
};

/* A formula for each column after those. One of the trace's that is wrong has no steps. */
typedef struct Formulas {
    Recipe recipes[TABLE_COLUMN_LIMIT];
} Formulas;

static Status add_counters(Filling *filling, const MergedNode *node, Str path, const void *context)
{
    const Merged *merged = &filling->merged;
    const Recipe *recipes = ((const Formulas *)context)->recipes;
    if (!node->rank->readings.width || !node->costs.calls)
        return STATUS_OK;
    Value row[TABLE_COLUMN_LIMIT] = {
        rank_value(node->rank->party.number),
        value_text(merged_name(merged, node)),
        value_text(path),
        value_whole(node->costs.calls),
        value_whole(node->costs.self),
        merged_counter_accuracy(merged, node),
    };
    for (size_t i = COUNT_OF(counter_columns); i < filling->sheet->table.column_count; i++) {
        if (recipes[i].formula.step_count)
            row[i] =
                finite_value(formula_evaluate(&recipes[i].formula, merged_variables(merged, node)));
    }
    return add_row(filling, row);
}

static Status add_formula(Filling *filling, Formulas *formulas, Str name, Str text, ValueType type,
                          Error *error)
{
    Sheet *sheet = filling->sheet;
    size_t place = sheet->table.column_count;
    if (place == TABLE_COLUMN_LIMIT)
        return FAIL(error, STATUS_BAD_REQUEST,
                    "it has more counters and formulas than a table has columns; ask for one with "
                    "--formula");
    size_t taken;
    name = arena_printf(&sheet->arena, "%.*s%s", STR_QUOTE(name),
                        table_find_column(&sheet->table, name, &taken) ? "_" : "");
    add_columns(sheet, &(Column){name.data, name.data, type, NULL}, 1);
    Status status = recipe_compile(&formulas->recipes[place], filling->merged.vocabulary,
                                   &sheet->arena, text, error);
    if (status != STATUS_OK)
        formulas->recipes[place] = (Recipe){0};
    return status;
}

/* The one that is asked for; or else each counter, and each of the trace's formulas. */
static Status add_formulas(Filling *filling, Formulas *formulas, Params *params)
{
    const Vocabulary *vocabulary = filling->merged.vocabulary;
    if (params_has(params, "formula"))
        return add_formula(filling, formulas, STR("value"), params_text(params, "formula", STR("")),
                           VALUE_REAL, params->error);
    for (size_t i = VARIABLE_FIRST_SYMBOL; i < vocabulary->names.count; i++) {
        /* In brackets, so that it is not taken for the name of a formula. */
        Str name = vocabulary->names.items[i];
        Str text = arena_printf(&filling->arena, "(%.*s)", (int)name.size, name.data);
        TRY(add_formula(filling, formulas, name, text, VALUE_AMOUNT, params->error));
    }
    for (size_t i = 0; i < vocabulary->formulas.count; i++) {
        Str name = vocabulary->formulas.items[i].name;
        bool is_full = filling->sheet->table.column_count == TABLE_COLUMN_LIMIT;
        Status status = add_formula(filling, formulas, name, name, VALUE_REAL,
                                    is_full ? params->error : &(Error){0});
        TRY(status == STATUS_BAD_REQUEST && !is_full ? STATUS_OK : status);
    }
    return STATUS_OK;
}

static Status fill_counters(Filling *filling, Params *params)
{
    Formulas formulas = {0};
    add_columns(filling->sheet, counter_columns, COUNT_OF(counter_columns));
    filling->merged.is_per_rank = filling->merged.has_counters = true;
    TRY(merged_from_params(&filling->merged, params));
    TRY(add_formulas(filling, &formulas, params));
    return add_by_path(filling, add_counters, &formulas);
}

Status job_make_counters(void *model, Params *params, Table **table)
{
    return make(model, params, fill_counters, table);
}
