/* costs.h: the cycles that each instruction has been charged, by reason.
 *
 * Amounts are whole numbers of parts of a cycle, so that shares add up exactly. Memory follows the
 * number of instructions, at about 250 bytes each, and not the number of ops. */
#ifndef FERMATA_PIPELINE_EXPLAIN_COSTS_H
#define FERMATA_PIPELINE_EXPLAIN_COSTS_H

#include "pipeline/explain/instruction.h"
#include "pipeline/explain/reasons.h"
#include "store/stored_table.h"
#include "trace/anchor.h"

/* What the numbers of instructions and reasons stand for. The costs of two runs share one. */
typedef struct Glossary {
    Instructions instructions;
    Reasons reasons;
} Glossary;

/* The caller frees it, also after a failure. */
Status glossary_init(Glossary *glossary, Host *host);
void glossary_free(Glossary *glossary);

/* All that one op has paid. */
typedef struct Bill {
    uint64_t amount;
    uint64_t id;
    int64_t cycle; /* of its life, nearest to where its largest payment begins */
    uint32_t instruction;
    uint32_t reason; /* of its largest payment */
} Bill;

typedef struct Charge {
    uint64_t amount;
    uint32_t reason;
    uint32_t next; /* of the same instruction: an index in `charges` plus 1, or 0 */
} Charge;

typedef struct InstructionCost {
    uint64_t amount;
    uint64_t executions;
    double latency; /* from fetch to retirement, of all the executions */
    uint64_t flushes;
    Bill worst;
    uint32_t first_charge; /* as Charge.next */
} InstructionCost;

typedef struct Costs {
    Host *host;
    Glossary *glossary;
    uint64_t parts_per_cycle;
    uint64_t total;
    uint64_t executions;
    ARRAY_OF(InstructionCost) by_instruction; /* it may end before the glossary's list */
    ARRAY_OF(Charge) charges;

    /* If this is set, with bill_columns, it gets the bills: all, or those of one instruction. */
    StoredTable *bills;
    const InstructionKey *billed_key;
} Costs;

enum {
    BILL_COLUMN_COUNT = 5
};

/* The amount is the first. */
extern const Column bill_columns[BILL_COLUMN_COUNT];
Bill bill_from_row(const Value *row);
Anchor bill_anchor(const Bill *bill);

static inline Costs costs_make(Host *host, Glossary *glossary)
{
    return (Costs){.host = host, .glossary = glossary, .parts_per_cycle = 1};
}

void costs_free(Costs *costs);

/* The instruction's number, with room for its costs. */
Status costs_meet(Costs *costs, InstructionKey key, Str label, uint32_t *instruction);
Status costs_charge(Costs *costs, uint32_t instruction, uint32_t reason, uint64_t amount);
Status costs_file_bill(Costs *costs, const Bill *bill);

/* Zeros for an instruction that this run does not have. */
const InstructionCost *costs_of(const Costs *costs, uint32_t instruction);

/* For walking an instruction's charges, from its first_charge. NULL after the last. */
static inline const Charge *costs_follow(const Costs *costs, uint32_t link)
{
    return link ? &costs->charges.items[link - 1] : NULL;
}

static inline double costs_in_cycles(const Costs *costs, uint64_t amount)
{
    uint64_t whole = amount / costs->parts_per_cycle;
    return (double)whole +
           (double)(amount % costs->parts_per_cycle) / (double)costs->parts_per_cycle;
}

#endif
