#include "pipeline/explain/charger.h"

#include "pipeline/explain/head.h"
#include "pipeline/rows.h"

/* Divisible by every number up to 16, so that nearly every share is exact. */
#define FINEST_PARTS_PER_CYCLE UINT64_C(720720)

#define NO_ACCOUNT UINT32_MAX

/* An op that may still have to pay. */
typedef struct Account {
    Bill bill;
    Range life; /* from the cycle that it starts in up to its last */
    uint64_t largest_payment;
    uint32_t holders; /* or, while it is free, the next free one */
} Account;

/* Cycles that an account pays for, but for those in which an op retires. */
typedef struct Debt {
    Range cycles;
    uint32_t account;
    uint32_t reason;
} Debt;

typedef struct ThreadBooks {
    Range charged;
    Calendar calendar;
    ARRAY_OF(Debt) debts; /* in time order */
    int64_t paid_until;
    int64_t owed_until;
    uint32_t last_retired; /* an account */
    bool is_in_flush;
    bool has_incomplete;
    uint32_t flusher_of_incomplete; /* an account, if flushed ops directly precede the oldest */
} ThreadBooks;

struct Charger {
    Pipeline *pipeline;
    Host *host;
    Terms terms;
    Costs *costs;
    PageStream *stream;
    ThreadBooks *threads;
    IdMap reasons; /* by a pair of stages */
    ARRAY_OF(Account) accounts;
    uint32_t free_account;
};

/* Accounts */

static Status open_account(Charger *charger, const Op *op, InstructionKey key, uint32_t *account)
{
    Account fresh = {.bill.id = op->id, .life.first = op_first_time(op), .holders = 1};
    int64_t end = op_end(op, charger->pipeline->census.horizon);
    fresh.life.end = MAX(fresh.life.first, number_add_saturating(end, -1));
    TRY(costs_meet(charger->costs, key, op->label, &fresh.bill.instruction));
    *account = charger->free_account;
    if (*account == NO_ACCOUNT) {
        *account = (uint32_t)charger->accounts.count;
        return ARRAY_APPEND(charger->host, &charger->accounts, fresh);
    }
    charger->free_account = charger->accounts.items[*account].holders;
    charger->accounts.items[*account] = fresh;
    return STATUS_OK;
}

static uint32_t hold(Charger *charger, uint32_t account)
{
    if (account != NO_ACCOUNT)
        charger->accounts.items[account].holders++;
    return account;
}

static Status release(Charger *charger, uint32_t account)
{
    if (account == NO_ACCOUNT || --charger->accounts.items[account].holders)
        return STATUS_OK;
    charger->accounts.items[account].holders = charger->free_account;
    charger->free_account = account;
    return costs_file_bill(charger->costs, &charger->accounts.items[account].bill);
}

static InstructionCost *cost_of(const Charger *charger, uint32_t account)
{
    return &charger->costs->by_instruction.items[charger->accounts.items[account].bill.instruction];
}

static Status pay(Charger *charger, uint32_t number, uint32_t reason, uint64_t amount,
                  int64_t cycle)
{
    if (!amount || (charger->terms.reason != NO_REASON && reason != charger->terms.reason))
        return STATUS_OK;
    Account *account = &charger->accounts.items[number];
    account->bill.amount += amount;
    if (amount > account->largest_payment) {
        account->largest_payment = amount;
        account->bill.reason = reason;
        account->bill.cycle = CLAMP(cycle, account->life.first, account->life.end);
    }
    return costs_charge(charger->costs, account->bill.instruction, reason, amount);
}

/* Paying, in time order */

/* `next` is the first debt that is not paid in full. */
static Status pay_debts(Charger *charger, ThreadBooks *thread, size_t *next, int64_t until)
{
    Range due = range_within((Range){thread->paid_until, until}, thread->charged);
    for (; *next < thread->debts.count; ++*next) {
        const Debt *debt = &thread->debts.items[*next];
        Range cycles = range_within(debt->cycles, due);
        uint64_t amount = range_length(cycles) * charger->costs->parts_per_cycle;
        TRY(pay(charger, debt->account, debt->reason, amount, cycles.first));
        if (debt->cycles.end > until)
            break;
        TRY(release(charger, debt->account));
    }
    return STATUS_OK;
}

/* What does not divide goes to the oldest ops. */
static Status share_cycle(Charger *charger, ThreadBooks *thread, const Retirement *group,
                          size_t count)
{
    bool is_charged =
        group->cycle >= thread->paid_until && range_holds(thread->charged, group->cycle);
    uint64_t whole = is_charged ? charger->costs->parts_per_cycle : 0;
    uint64_t share = whole / count;
    for (size_t i = 0; i < count; i++) {
        uint64_t amount = share + (i < whole - share * count);
        TRY(pay(charger, group[i].account, REASON_RETIRING, amount, group->cycle));
        TRY(release(charger, group[i].account));
    }
    thread->paid_until = MAX(thread->paid_until, number_add_saturating(group->cycle, 1));
    return STATUS_OK;
}

static Status settle(Charger *charger, ThreadBooks *thread, int64_t floor)
{
    size_t count = calendar_settle(&thread->calendar, floor);
    const Retirement *retirements = thread->calendar.list.items;
    size_t paid = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && retirements[end].cycle == retirements[first].cycle)
            end++;
        TRY(pay_debts(charger, thread, &paid, retirements[first].cycle));
        TRY(share_cycle(charger, thread, retirements + first, end - first));
    }
    if (floor == INT64_MAX)
        TRY(pay_debts(charger, thread, &paid, INT64_MAX));
    calendar_drop(&thread->calendar, count);
    thread->debts.count -= paid;
    if (paid)
        memmove(thread->debts.items, thread->debts.items + paid,
                thread->debts.count * sizeof(Debt));
    return STATUS_OK;
}

/* Owing, in row order */

static Status find_reason(Charger *charger, const HeadRun *run, uint32_t *reason)
{
    uint64_t pair = (uint64_t)run->stage << 32 | run->beside;
    *reason = (uint32_t)id_map_get(&charger->reasons, pair) - 1;
    if (*reason != NO_REASON)
        return STATUS_OK;
    const Stages *stages = &charger->pipeline->stages;
    const Stage *beside = run->beside == NO_STAGE ? NULL : stages_get(stages, run->beside);
    TRY(reasons_add(&charger->costs->glossary->reasons, stages, run->stage, beside, reason));
    return id_map_set(&charger->reasons, pair, (uint64_t)*reason + 1);
}

static Status add_debt(Charger *charger, ThreadBooks *thread, Debt debt)
{
    if (thread->debts.count) {
        Debt *last = &thread->debts.items[thread->debts.count - 1];
        if (last->account == debt.account && last->reason == debt.reason) {
            last->cycles.end = debt.cycles.end;
            return STATUS_OK;
        }
    }
    hold(charger, debt.account);
    return ARRAY_APPEND(charger->host, &thread->debts, debt);
}

/* The op is the head until that cycle. `flusher` may be NO_ACCOUNT. */
static Status owe_wait(Charger *charger, const Op *op, uint32_t account, uint32_t flusher,
                       int64_t until)
{
    ThreadBooks *thread = &charger->threads[op->thread];
    Range wait = range_within((Range){thread->owed_until, until}, thread->charged);
    thread->owed_until = MAX(thread->owed_until, number_add_saturating(until, 1));
    if (wait.first == wait.end)
        return STATUS_OK;
    HeadWalk walk = head_walk_make(op, &charger->pipeline->stages, charger->terms.dispatch, wait);
    for (HeadRun run; head_walk_next(&walk, &run);) {
        Debt debt = {run.cycles, account, REASON_FRONT_END};
        if (run.stage != NO_STAGE)
            TRY(find_reason(charger, &run, &debt.reason));
        else if (flusher != NO_ACCOUNT)
            debt = (Debt){run.cycles, flusher, REASON_FLUSH};
        TRY(add_debt(charger, thread, debt));
    }
    return STATUS_OK;
}

static uint32_t flusher_of_next(const ThreadBooks *thread)
{
    return thread->is_in_flush ? thread->last_retired : NO_ACCOUNT;
}

static Status take_retired(Charger *charger, const Op *op, InstructionKey key, uint64_t row)
{
    ThreadBooks *thread = &charger->threads[op->thread];
    int64_t cycle = op_leaving_cycle(op, charger->pipeline->pages.clock);
    uint32_t account;
    TRY(open_account(charger, op, key, &account));
    if (range_holds(thread->charged, cycle)) {
        cost_of(charger, account)->executions++;
        cost_of(charger, account)->latency += (double)number_distance(op->fetch, op->end);
        charger->costs->executions++;
    }
    TRY(owe_wait(charger, op, account, flusher_of_next(thread), cycle));
    TRY(release(charger, thread->last_retired));
    thread->last_retired = hold(charger, account);
    return calendar_add(&thread->calendar, charger->host, (Retirement){cycle, row, account});
}

static void take_flushed(Charger *charger, const Op *op)
{
    const ThreadBooks *thread = &charger->threads[op->thread];
    int64_t cycle = op_leaving_cycle(op, charger->pipeline->pages.clock);
    if (!thread->is_in_flush && thread->last_retired != NO_ACCOUNT &&
        range_holds(thread->charged, cycle))
        cost_of(charger, thread->last_retired)->flushes++;
}

static Status take_page(Charger *charger, const StreamedPage *page)
{
    int64_t floor = charger->pipeline->census.floors[page->index];
    for (size_t i = 0; i < page->count; i++) {
        const Op *op = &page->ops[i];
        ThreadBooks *thread = &charger->threads[op->thread];
        if (thread->charged.first == thread->charged.end)
            continue;
        if (calendar_is_due(&thread->calendar))
            TRY(settle(charger, thread, floor));
        if (op->status == OP_RETIRED) {
            TRY(take_retired(charger, op, page->keys[i], page->first_row + i));
        } else if (op->status == OP_FLUSHED) {
            take_flushed(charger, op);
        } else if (!thread->has_incomplete) {
            thread->has_incomplete = true;
            thread->flusher_of_incomplete = hold(charger, flusher_of_next(thread));
        }
        thread->is_in_flush = op->status == OP_FLUSHED;
    }
    return STATUS_OK;
}

static Status owe_last_wait(Charger *charger, const Op *op)
{
    uint32_t flusher = charger->threads[op->thread].flusher_of_incomplete;
    uint32_t account;
    TRY(open_account(charger, op, instruction_key(op->label), &account));
    TRY(owe_wait(charger, op, account, flusher, charger->pipeline->census.horizon));
    TRY(release(charger, flusher));
    return release(charger, account);
}

static Status close_books(Charger *charger, size_t index)
{
    Pipeline *pipeline = charger->pipeline;
    ThreadBooks *thread = &charger->threads[index];
    if (thread->has_incomplete) {
        Row row;
        TRY(row_at(&pipeline->pages, pipeline->census.threads[index].first_incomplete_row, false,
                   &row));
        Status status = owe_last_wait(charger, row.op);
        row_release(&pipeline->pages, &row);
        TRY(status);
    }
    TRY(settle(charger, thread, INT64_MAX));
    return release(charger, thread->last_retired);
}

Status charger_step(Charger *charger, bool *done)
{
    const StreamedPage *page;
    TRY(page_stream_next(charger->stream, &page));
    if (page)
        return take_page(charger, page);
    for (size_t i = 0; i < charger->pipeline->threads.numbers.count; i++)
        TRY(close_books(charger, i));
    *done = true;
    return STATUS_OK;
}

/* Setting up */

static void open_books(Charger *charger, uint16_t index)
{
    const Pipeline *pipeline = charger->pipeline;
    int64_t first = pipeline->census.threads[index].first_fetch;
    bool is_chosen =
        number_range_holds(charger->terms.threads, pipeline_thread_number(pipeline, index));
    charger->threads[index] = (ThreadBooks){
        .charged = is_chosen ? charger->terms.cycles : (Range){0},
        .paid_until = first,
        .owed_until = first,
        .last_retired = NO_ACCOUNT,
    };
}

Charger *charger_create(Pipeline *pipeline, const Terms *terms, Costs *costs)
{
    Host *host = pipeline->workspace.host;
    size_t thread_count = pipeline->threads.numbers.count;
    Charger *charger = MEMORY_NEW(host, Charger);
    if (!charger)
        return NULL;
    *charger = (Charger){
        pipeline, host, *terms, costs, .reasons = id_map_make(host), .free_account = NO_ACCOUNT};
    charger->stream = page_stream_create(&pipeline->pages);
    charger->threads = memory_allocate_zeroed(host, thread_count, sizeof(ThreadBooks));
    if (!charger->stream || !charger->threads) {
        charger_destroy(charger);
        return NULL;
    }
    for (size_t i = 0; i < thread_count; i++)
        open_books(charger, (uint16_t)i);
    uint64_t most_cycles = thread_count * range_length(terms->cycles);
    uint64_t room = most_cycles ? UINT64_MAX / most_cycles : 1;
    costs->parts_per_cycle = MIN(room, FINEST_PARTS_PER_CYCLE);
    return charger;
}

void charger_destroy(Charger *charger)
{
    if (!charger)
        return;
    Host *host = charger->host;
    for (size_t i = 0; charger->threads && i < charger->pipeline->threads.numbers.count; i++) {
        calendar_free(&charger->threads[i].calendar, host);
        memory_free(host, charger->threads[i].debts.items);
    }
    memory_free(host, charger->threads);
    memory_free(host, charger->accounts.items);
    id_map_free(&charger->reasons);
    page_stream_destroy(charger->stream);
    memory_free(host, charger);
}

void charger_choose(Charger *charger, uint16_t thread, Range cycles)
{
    charger->threads[thread].charged = range_within(cycles, charger->terms.cycles);
}

double charger_progress(const Charger *charger)
{
    return page_stream_progress(charger->stream);
}
