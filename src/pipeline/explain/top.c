/* top.c: the searcher "top": where the cycles went, by instruction, by reason or by op. */
#include "pipeline/censuses.h"
#include "pipeline/explain/charger.h"
#include "pipeline/explain/ranks.h"
#include "pipeline/explain/remark.h"
#include "pipeline/search/searchers.h"
#include "pipeline/stage_roles.h"
#include "store/table_sort.h"

#include <inttypes.h>

typedef enum TopColumn {
    NUMBER,
    NAME,
    COST,
    SHARE,
    REASON,
    EXECUTIONS,
    LATENCY,
    FLUSHES,
    OP,
    INSTRUCTION,
    LABEL,
    RETIRING,
    FLUSH,
    FRONT_END,
    BACK_END,
    LINK,
    COLUMN_COUNT
} TopColumn;

static const Column all_columns[COLUMN_COUNT] = {
    [NUMBER] = {"number", "#", VALUE_COUNT, NULL},
    [NAME] = {"name", "Name", VALUE_TEXT, NULL},
    [COST] = {"cost", "Cycles", VALUE_AMOUNT, "cycles"},
    [SHARE] = {"share", "Share", VALUE_SHARE, NULL},
    [REASON] = {"reason", "Main reason", VALUE_TEXT, NULL},
    [EXECUTIONS] = {"executions", "Executions", VALUE_COUNT, NULL},
    [LATENCY] = {"mean_latency", "Latency", VALUE_AMOUNT, "cycles"},
    [FLUSHES] = {"flushes", "Flushes", VALUE_COUNT, NULL},
    [OP] = {"op", "Worst op", VALUE_ID, NULL},
    [INSTRUCTION] = {"instruction", "Instruction", VALUE_TEXT, NULL},
    [LABEL] = {"label", "Label", VALUE_TEXT, NULL},
    [RETIRING] = {"retiring", NULL, VALUE_AMOUNT, "cycles"},
    [FLUSH] = {"flush", NULL, VALUE_AMOUNT, "cycles"},
    [FRONT_END] = {"front_end", NULL, VALUE_AMOUNT, "cycles"},
    [BACK_END] = {"back_end", NULL, VALUE_AMOUNT, "cycles"},
    [LINK] = {"anchor", "Place", VALUE_LINK, NULL},
};

#define BIT(column) (1U << (column))
#define ALWAYS (BIT(NUMBER) | BIT(NAME) | BIT(COST) | BIT(SHARE))
#define OF_A_PLACE (BIT(REASON) | BIT(INSTRUCTION) | BIT(LABEL) | BIT(LINK))

/* A bit for each column that a grain has, and for those of them that its name says already. */
static const struct {
    unsigned present;
    unsigned untitled;
} shapes[GRAIN_COUNT] = {
    [GRAIN_INSTRUCTION] = {BIT(COLUMN_COUNT) - 1, BIT(INSTRUCTION)},
    [GRAIN_REASON] = {ALWAYS, 0},
    [GRAIN_INSTRUCTION_AND_REASON] = {ALWAYS | OF_A_PLACE, BIT(INSTRUCTION) | BIT(REASON)},
    [GRAIN_OP] = {ALWAYS | OF_A_PLACE | BIT(OP), BIT(OP)},
};

typedef struct Top {
    Search search;
    Table table;
    Column columns[COLUMN_COUNT];
    Report report;
    Pipeline *pipeline;
    Grain grain;
    Terms terms;
    InstructionKey billed_key;
    Glossary glossary;
    Costs costs;
    Charger *charger; /* until all is charged */
    TableSort *sort;  /* of the bills */
    Ranks ranks;

    /* While rows are visited. */
    uint64_t last_number;
    RowVisitor *visitor;
    void *context;
    Buffer name;
    Buffer link;
} Top;

/* Rows */

static Value cycles_value(const Top *top, uint64_t amount)
{
    return value_real(costs_in_cycles(&top->costs, amount));
}

static void spell_place(Top *top, uint32_t number, const Bill *bill, Value *values)
{
    const Instruction *instruction = &top->glossary.instructions.list.items[number];
    Anchor anchor = bill_anchor(bill);
    values[INSTRUCTION] = value_text(instruction->name);
    values[LABEL] = value_text(instruction->text);
    values[OP] = value_whole(bill->id);
    values[LINK] = anchor_link(&top->link, &pipeline_kind.anchor_names, &anchor);
}

static void spell_instruction(Top *top, const Rank *rank, Value *values)
{
    const InstructionCost *cost = costs_of(&top->costs, rank->instruction);
    uint64_t families[FIXED_REASON_COUNT + 1] = {0};
    Charge largest = {0};
    const Charge *charge = costs_follow(&top->costs, cost->first_charge);
    for (; charge; charge = costs_follow(&top->costs, charge->next)) {
        families[MIN(charge->reason, FIXED_REASON_COUNT)] += charge->amount;
        largest = charge->amount > largest.amount ? *charge : largest;
    }
    for (size_t family = 0; family < COUNT_OF(families); family++)
        values[RETIRING + family] = cycles_value(top, families[family]);
    uint32_t reason = rank->reason == NO_REASON ? largest.reason : rank->reason;
    values[REASON] = value_text(reason_name(&top->glossary.reasons, reason));
    values[EXECUTIONS] = value_whole(cost->executions);
    values[LATENCY] = value_ratio(cost->latency, cost->executions);
    values[FLUSHES] = value_whole(cost->flushes);
    spell_place(top, rank->instruction, &cost->worst, values);
}

static Status hand_over(Top *top, uint64_t amount, Value *values)
{
    values[NUMBER] = value_whole(++top->last_number);
    values[COST] = cycles_value(top, amount);
    values[SHARE] = value_ratio((double)amount, top->costs.total);
    size_t count = 0;
    for (TopColumn column = 0; column < COLUMN_COUNT; column++) {
        if (shapes[top->grain].present & BIT(column))
            values[count++] = values[column];
    }
    TRY(buffer_status(&top->name));
    TRY(buffer_status(&top->link));
    return top->visitor(top->context, values);
}

static Status visit_rank(Top *top, const Rank *rank)
{
    Value values[COLUMN_COUNT] = {[NAME] = rank_name(&top->glossary, rank, &top->name)};
    if (rank->instruction != NO_INSTRUCTION)
        spell_instruction(top, rank, values);
    return hand_over(top, rank->amounts[SIDE_AFTER], values);
}

static Status visit_bill(void *context, const Value *row)
{
    Top *top = context;
    Bill bill = bill_from_row(row);
    top->name.size = 0;
    buffer_printf(&top->name, "op %" PRIu64, bill.id);
    Value values[COLUMN_COUNT] = {
        [NAME] = value_text(buffer_str(&top->name)),
        [REASON] = value_text(reason_name(&top->glossary.reasons, bill.reason)),
    };
    spell_place(top, bill.instruction, &bill, values);
    return hand_over(top, bill.amount, values);
}

static Status visit(Table *table, uint64_t first, uint64_t end, RowVisitor *visitor, void *context)
{
    Top *top = (Top *)((char *)table - offsetof(Top, table));
    top->last_number = first;
    top->visitor = visitor;
    top->context = context;
    Table *bills = top->sort ? table_sort_result(top->sort) : NULL;
    if (bills)
        return bills->visit(bills, first, end, visit_bill, top);
    for (uint64_t i = first; i < end; i++)
        TRY(visit_rank(top, &top->ranks.items[i]));
    return STATUS_OK;
}

/* The job */

static Status finish(Top *top, uint64_t row_count)
{
    Report *report = &top->report;
    const char *remark = NULL;
    TRY(charges_remark(top->pipeline, &top->terms, &top->costs, &report->arena, &remark));
    if (!row_count && top->costs.total && top->costs.billed_key)
        remark = "No op of that instruction is charged here.";
    report_remark(report, remark);
    report_add(report, (Column){"dispatch_stage", "Dispatch stage", VALUE_TEXT, NULL},
               stage_name_value(&top->pipeline->stages, top->terms.dispatch));
    report_add(report, (Column){"charged", "Charged", VALUE_AMOUNT, "cycles"},
               cycles_value(top, top->costs.total));
    top->table.row_count = row_count;
    top->search.done = true;
    return report_status(report);
}

static Status step_sort(Top *top)
{
    TRY(table_sort_step(top->sort));
    top->search.progress = (1 + table_sort_progress(top->sort)) / 2;
    const Table *sorted = table_sort_result(top->sort);
    return sorted ? finish(top, sorted->row_count) : STATUS_OK;
}

static Status step(Search *search)
{
    Top *top = (Top *)search;
    if (top->sort)
        return step_sort(top);
    bool is_charged = false;
    TRY(charger_step(top->charger, &is_charged));
    search->progress = charger_progress(top->charger) / (top->grain == GRAIN_OP ? 2 : 1);
    if (!is_charged)
        return STATUS_OK;
    charger_destroy(top->charger);
    top->charger = NULL;
    if (top->grain != GRAIN_OP) {
        TRY(ranks_gather(&top->ranks, NULL, &top->costs, top->grain));
        return finish(top, top->ranks.count);
    }
    top->sort = table_sort_create(top->report.cache, &top->costs.bills->table,
                                  (SortOrder){.descending = true});
    return top->sort ? STATUS_OK : STATUS_NO_MEMORY;
}

static void destroy(Search *search)
{
    Top *top = (Top *)search;
    Host *host = top->costs.host;
    table_sort_destroy(top->sort);
    charger_destroy(top->charger);
    costs_free(&top->costs);
    glossary_free(&top->glossary);
    report_free(&top->report);
    buffer_free(&top->name);
    buffer_free(&top->link);
    memory_free(host, top->ranks.items);
    memory_free(host, top);
}

static void choose_columns(Top *top)
{
    top->table = (Table){top->columns, .visit = visit};
    for (TopColumn column = 0; column < COLUMN_COUNT; column++) {
        Column own = all_columns[column];
        own.title = shapes[top->grain].untitled & BIT(column) ? NULL : own.title;
        if (shapes[top->grain].present & BIT(column))
            top->columns[top->table.column_count++] = own;
    }
}

/* Naming an instruction asks for its ops. */
static Status read_grain(Top *top, Params *params)
{
    top->grain = grain_from_params(params);
    if (params_has(params, "instruction")) {
        if (params_has(params, "by") && top->grain != GRAIN_OP)
            params_refuse(params, "by", "op, or left out, where an instruction is named");
        top->grain = GRAIN_OP;
        top->billed_key = instruction_key(params_text(params, "instruction", STR("")));
        top->costs.billed_key = &top->billed_key;
    }
    TRY(params_status(params));
    choose_columns(top);
    if (top->grain != GRAIN_OP)
        return STATUS_OK;
    top->costs.bills = stored_table_create(top->report.cache, bill_columns, BILL_COLUMN_COUNT);
    return top->costs.bills ? STATUS_OK : STATUS_NO_MEMORY;
}

Status pipeline_start_top(void *model, Params *params, Search **search)
{
    Pipeline *pipeline = model;
    Host *host = pipeline->workspace.host;
    TRY(pipeline_require_loaded(pipeline, params->error));
    Top *top = MEMORY_NEW(host, Top);
    if (!top)
        return STATUS_NO_MEMORY;
    top->search = (Search){.found = &top->table,
                           .unit = "cycles",
                           .report = &top->report,
                           .step = step,
                           .destroy = destroy};
    top->pipeline = pipeline;
    top->report = report_make(pipeline->workspace.cache);
    top->costs = costs_make(host, &top->glossary);
    top->name = top->link = buffer_make(host);
    *search = &top->search;
    TRY(glossary_init(&top->glossary, host));
    TRY(read_grain(top, params));
    TRY(terms_from_params(pipeline, params, &top->terms));
    TRY(terms_read_reason(pipeline, params, &top->glossary, &top->terms));
    top->charger = charger_create(pipeline, &top->terms, &top->costs);
    return top->charger ? STATUS_OK : STATUS_NO_MEMORY;
}
