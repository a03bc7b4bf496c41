#include "pipeline/explain/costs.h"

const Column bill_columns[BILL_COLUMN_COUNT] = {
    {"amount", NULL, VALUE_COUNT, NULL}, {"op", NULL, VALUE_ID, NULL},
    {"cycle", NULL, VALUE_TIME, NULL},   {"instruction", NULL, VALUE_ID, NULL},
    {"reason", NULL, VALUE_ID, NULL},
};

Status glossary_init(Glossary *glossary, Host *host)
{
    glossary->instructions = instructions_make(host);
    return reasons_init(&glossary->reasons, host);
}

void glossary_free(Glossary *glossary)
{
    instructions_free(&glossary->instructions);
    reasons_free(&glossary->reasons);
}

Bill bill_from_row(const Value *row)
{
    return (Bill){row[0].whole, row[1].whole, row[2].time, (uint32_t)row[3].whole,
                  (uint32_t)row[4].whole};
}

Anchor bill_anchor(const Bill *bill)
{
    return (Anchor){.item = value_whole(bill->id), .position = value_time(bill->cycle)};
}

void costs_free(Costs *costs)
{
    memory_free(costs->host, costs->by_instruction.items);
    memory_free(costs->host, costs->charges.items);
    table_destroy(costs->bills ? &costs->bills->table : NULL);
}

Status costs_meet(Costs *costs, InstructionKey key, Str label, uint32_t *instruction)
{
    TRY(instructions_add(&costs->glossary->instructions, key, label, instruction));
    while (costs->by_instruction.count <= *instruction)
        TRY(ARRAY_APPEND(costs->host, &costs->by_instruction, (InstructionCost){0}));
    return STATUS_OK;
}

Status costs_charge(Costs *costs, uint32_t instruction, uint32_t reason, uint64_t amount)
{
    InstructionCost *cost = &costs->by_instruction.items[instruction];
    uint32_t link = cost->first_charge;
    while (link && costs->charges.items[link - 1].reason != reason)
        link = costs->charges.items[link - 1].next;
    if (!link) {
        Charge fresh = {0, reason, cost->first_charge};
        TRY(ARRAY_APPEND(costs->host, &costs->charges, fresh));
        link = cost->first_charge = (uint32_t)costs->charges.count;
    }
    costs->charges.items[link - 1].amount += amount;
    cost->amount += amount;
    costs->total += amount;
    return STATUS_OK;
}

Status costs_file_bill(Costs *costs, const Bill *bill)
{
    InstructionCost *cost = &costs->by_instruction.items[bill->instruction];
    if (bill->amount > cost->worst.amount)
        cost->worst = *bill;
    if (!costs->bills || !bill->amount)
        return STATUS_OK;
    InstructionKey key = costs->glossary->instructions.list.items[bill->instruction].key;
    if (costs->billed_key && key != *costs->billed_key)
        return STATUS_OK;
    Value row[BILL_COLUMN_COUNT] = {value_whole(bill->amount), value_whole(bill->id),
                                    value_time(bill->cycle), value_whole(bill->instruction),
                                    value_whole(bill->reason)};
    return stored_table_append(costs->bills, row);
}

const InstructionCost *costs_of(const Costs *costs, uint32_t instruction)
{
    static const InstructionCost none;
    bool is_known = instruction < costs->by_instruction.count;
    return is_known ? &costs->by_instruction.items[instruction] : &none;
}
