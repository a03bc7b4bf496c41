#include "pipeline/search/phase_test.h"

#include "pipeline/op_text.h"
#include "pipeline/search/query_tokens.h"

/* In a phase's byte, for a moment: some line of its metadata matches. */
static const uint8_t has_line = 0x80;

static Status compile(const PhaseTest *test, const Clause *clause, Pattern *pattern, Error *error)
{
    Error own = {0};
    Status status = pattern_compile(pattern, test->pipeline->workspace.host, clause->value,
                                    clause->syntax, true, &own);
    if (status != STATUS_BAD_REQUEST)
        return status;
    return FAIL_AT(error, "query", typed_offset(&clause->place, own.position - 1), "in %s, %s",
                   clause->field, strstr(own.message, ": ") + 2);
}

static Status add_clause(PhaseTest *test, const Clause *clause, Error *error)
{
    TextTest text = {.subject = clause->subject};
    TRY(compile(test, clause, &text.pattern, error));
    bool is_name = clause->subject == SUBJECT_PHASE || clause->subject == SUBJECT_LANE;
    Status status;
    if (is_name)
        status = stages_narrow(test->pipeline, &text.pattern, clause->subject == SUBJECT_LANE,
                               &test->stages);
    else
        status = ARRAY_APPEND(test->pipeline->workspace.host, &test->texts, text);
    if (is_name || status != STATUS_OK)
        pattern_free(&text.pattern);
    return status;
}

Status phase_test_init(PhaseTest *test, const Pipeline *pipeline, const Endpoint *endpoint,
                       Error *error)
{
    *test = (PhaseTest){pipeline, endpoint, .horizon = pipeline_cycles(pipeline).end};
    for (const Clause *clause = endpoint->clauses; clause; clause = clause->next) {
        if (clause->subject >= SUBJECT_PHASE)
            TRY(add_clause(test, clause, error));
    }
    return STATUS_OK;
}

void phase_test_free(PhaseTest *test)
{
    if (!test->pipeline)
        return;
    for (size_t i = 0; i < test->texts.count; i++)
        pattern_free(&test->texts.items[i].pattern);
    memory_free(test->pipeline->workspace.host, test->texts.items);
    memory_free(test->pipeline->workspace.host, test->stages);
}

static bool number_passes(const PhaseTest *test, const Clause *clause, const Op *op,
                          const Phase *phase)
{
    if (clause->subject == SUBJECT_STATUS)
        return clause->number >> op->status & 1;
    if (clause->subject == SUBJECT_DURATION) {
        uint64_t duration = number_distance(phase->start, phase_end(phase, test->horizon));
        return clause_passes(clause, ORDER(duration, clause->number));
    }
    if (clause->subject == SUBJECT_CYCLE) {
        int64_t cycle = endpoint_cycle(test->endpoint, phase, test->horizon);
        return clause_passes(clause, cycle < 0 ? -1 : ORDER((uint64_t)cycle, clause->number));
    }
    Value number = op_number(test->pipeline, op, (OpNumber)clause->subject);
    return number.known && clause_passes(clause, ORDER(number.whole, clause->number));
}

static bool numbers_pass(const PhaseTest *test, const Op *op, const Phase *phase)
{
    for (const Clause *clause = test->endpoint->clauses; clause; clause = clause->next) {
        if (clause->subject <= SUBJECT_STATUS && !number_passes(test, clause, op, phase))
            return false;
    }
    return true;
}

static bool any_line_matches(const PhaseTest *test, const Pattern *pattern, Str text,
                             ScanTask *task)
{
    if (!pattern_may_be_in(pattern, text))
        return false;
    while (text.size) {
        Str line = op_text_take_line(&text, test->pipeline->pages.escaped);
        if (pattern_find(pattern, line, &task->scratch.pattern, NULL))
            return true;
    }
    return false;
}

/* Sets `passes` if the op as a whole does; else marks the phases that do with has_line. */
static Status try_text(const PhaseTest *test, const TextTest *text_test, ScanTask *task,
                       uint8_t *marks, bool *passes)
{
    const Pattern *pattern = &text_test->pattern;
    if (text_test->subject == SUBJECT_LABEL) {
        *passes = pattern_find(pattern, task->op->label, &task->scratch.pattern, NULL);
        return STATUS_OK;
    }
    OpText text;
    TRY(scan_text(task, &text));
    *passes = text_test->subject != SUBJECT_PHASE_METADATA &&
              any_line_matches(test, pattern, text.metadata, task);
    if (*passes || text_test->subject == SUBJECT_OP_METADATA)
        return STATUS_OK;
    for (Note note; op_text_take_note(&text, &note);) {
        if (test->stages[task->op->phases[note.phase].stage] &&
            any_line_matches(test, pattern, note.text, task))
            marks[note.phase] |= has_line;
    }
    return STATUS_OK;
}

/* Returns how many phases still have `bit`. */
static uint32_t keep_those_with_line(const Op *op, uint8_t *marks, uint8_t bit)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < op->phase_count; i++) {
        if (!(marks[i] & has_line))
            marks[i] &= (uint8_t)~bit;
        marks[i] &= (uint8_t)~has_line;
        count += (marks[i] & bit) != 0;
    }
    return count;
}

Status phase_test_mark(const PhaseTest *test, ScanTask *task, uint8_t *marks, uint8_t bit)
{
    const Op *op = task->op;
    uint32_t count = 0;
    for (uint32_t i = 0; i < op->phase_count; i++) {
        if (test->stages[op->phases[i].stage] && numbers_pass(test, op, &op->phases[i])) {
            marks[i] |= bit;
            count++;
        }
    }
    for (size_t i = 0; count && i < test->texts.count; i++) {
        bool passes;
        TRY(try_text(test, &test->texts.items[i], task, marks, &passes));
        count = passes ? count : keep_those_with_line(op, marks, bit);
    }
    for (uint32_t i = 0; count && test->endpoint->is_at_end && i < op->phase_count; i++) {
        if (marks[i] & bit && op->phases[i].ending == ENDING_OPEN) {
            marks[i] &= (uint8_t)~bit;
            task->skipped++;
        }
    }
    return STATUS_OK;
}
