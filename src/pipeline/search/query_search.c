/* query_search.c: running a phase or interval query. */
#include "pipeline/search/pairing.h"
#include "pipeline/search/phase_test.h"
#include "pipeline/search/query_table.h"
#include "pipeline/search/searchers.h"

/* Of an interval query's time, roughly. Pairing takes the rest. */
static const double scan_share = 0.8;

typedef struct QuerySearch {
    QueryMatches results;
    Arena arena;
    PhaseTest tests[ROLE_COUNT];
    Pairing pairing;
} QuerySearch;

static uint8_t bit_of(Role role)
{
    return (uint8_t)(1U << role);
}

/* A byte for each of the op's phases, with a bit for each role in which it matches. */
static Status mark_phases(const QuerySearch *search, ScanTask *task, const uint8_t **marked)
{
    uint8_t *marks = (uint8_t *)buffer_reserve(&task->scratch.flags, task->op->phase_count);
    if (!marks)
        return STATUS_NO_MEMORY;
    memset(marks, 0, task->op->phase_count);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (search->tests[role].endpoint)
            TRY(phase_test_mark(&search->tests[role], task, marks, bit_of(role)));
    }
    *marked = marks;
    return STATUS_OK;
}

static Status scan_for_phases(const void *context, ScanTask *task)
{
    const QuerySearch *search = context;
    const uint8_t *marks;
    TRY(mark_phases(search, task, &marks));
    for (uint32_t i = 0; i < task->op->phase_count; i++) {
        if (!marks[i])
            continue;
        const Phase *phase = &task->op->phases[i];
        int64_t end = phase_end(phase, search->tests[ROLE_SOURCE].horizon);
        Match match = {{task->spot, i},
                       {task->spot, i},
                       phase->start,
                       number_subtract_saturating(end, phase->start)};
        buffer_append_bytes(&task->found, &match, sizeof match);
    }
    return STATUS_OK;
}

static Boundary boundary_of(const QuerySearch *search, const ScanTask *task, uint32_t phase,
                            Role role)
{
    const PhaseTest *test = &search->tests[role];
    int64_t cycle = endpoint_cycle(test->endpoint, &task->op->phases[phase], test->horizon);
    return (Boundary){task->spot, cycle, phase, task->op->thread, (uint16_t)role};
}

static void append_if_marked(const QuerySearch *search, ScanTask *task, const uint8_t *marks,
                             uint32_t phase, Role role)
{
    if (!(marks[phase] & bit_of(role)))
        return;
    Boundary boundary = boundary_of(search, task, phase, role);
    buffer_append_bytes(&task->found, &boundary, sizeof boundary);
}

/* A row is one target, at its earliest boundary. */
static void append_earliest_target(const QuerySearch *search, ScanTask *task, const uint8_t *marks)
{
    Boundary earliest = {.role = ROLE_COUNT};
    for (uint32_t i = 0; i < task->op->phase_count; i++) {
        if (!(marks[i] & bit_of(ROLE_TARGET)))
            continue;
        Boundary boundary = boundary_of(search, task, i, ROLE_TARGET);
        if (earliest.role == ROLE_COUNT || boundary.cycle < earliest.cycle)
            earliest = boundary;
    }
    if (earliest.role == ROLE_TARGET)
        buffer_append_bytes(&task->found, &earliest, sizeof earliest);
}

/* A source pairs with what comes after it. So the row's target goes before its sources; or, within
 * an op, each phase goes as a target before it goes as a source. */
static Status scan_for_boundaries(const void *context, ScanTask *task)
{
    const QuerySearch *search = context;
    const Query *query = &search->results.query;
    const uint8_t *marks;
    TRY(mark_phases(search, task, &marks));
    for (uint32_t i = 0; i < task->op->phase_count; i++)
        append_if_marked(search, task, marks, i, ROLE_EXCLUSION);
    if (!query->is_within_op)
        append_earliest_target(search, task, marks);
    for (uint32_t i = 0; i < task->op->phase_count; i++) {
        if (query->is_within_op)
            append_if_marked(search, task, marks, i, ROLE_TARGET);
        append_if_marked(search, task, marks, i, ROLE_SOURCE);
    }
    return STATUS_OK;
}

static Status collect_boundaries(void *context, Str found)
{
    QuerySearch *search = context;
    const Boundary *list = (const Boundary *)(const void *)found.data;
    for (size_t i = 0; i < found.size / sizeof *list; i++)
        TRY(pairing_add(&search->pairing, &list[i]));
    return STATUS_OK;
}

static Status step_intervals(Search *base)
{
    QuerySearch *search = (QuerySearch *)base;
    Matches *matches = &search->results.matches;
    Pairing *pairing = &search->pairing;
    TRY(scan_is_done(&matches->scan) ? pairing_step(pairing, matches) : matches_step(base));
    double paired = (double)pairing->paired_count / (double)MAX(pairing->sources.count, 1);
    base->progress = scan_share * scan_progress(&matches->scan) + (1 - scan_share) * paired;
    base->done = scan_is_done(&matches->scan) && pairing->paired_count == pairing->sources.count;
    if (base->done)
        pairing_free(pairing);
    return STATUS_OK;
}

static void destroy(Search *base)
{
    QuerySearch *search = (QuerySearch *)base;
    matches_free(&search->results.matches);
    pairing_free(&search->pairing);
    for (Role role = 0; role < ROLE_COUNT; role++)
        phase_test_free(&search->tests[role]);
    arena_free(&search->arena);
    memory_free(search->arena.host, search);
}

static Status prepare(QuerySearch *search, Pipeline *pipeline, Params *params)
{
    Matches *matches = &search->results.matches;
    Query *query = &search->results.query;
    TRY(matches_init(matches, pipeline, true));
    Str text = params_text(params, "query", STR(""));
    TRY(params_status(params));
    TRY(query_parse(query, &search->arena, text, params->error));
    matches->drawing = query->drawing;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (query->endpoints[role].clauses)
            TRY(phase_test_init(&search->tests[role], pipeline, &query->endpoints[role],
                                params->error));
    }
    if (query->drawing.is_of_phases) {
        matches_scan(matches, scan_for_phases);
        return STATUS_OK;
    }
    matches->search.step = step_intervals;
    scan_init(&matches->scan, &pipeline->pages, scan_for_boundaries, collect_boundaries, search);
    return pairing_init(&search->pairing, query, pipeline);
}

Status pipeline_start_query(void *model, Params *params, Search **started)
{
    Pipeline *pipeline = model;
    QuerySearch *search = MEMORY_NEW(pipeline->workspace.host, QuerySearch);
    if (!search)
        return STATUS_NO_MEMORY;
    search->arena = arena_make(pipeline->workspace.host);
    *started = &search->results.matches.search;
    **started = (Search){.skipped = value_whole(0),
                         .step = matches_step,
                         .present = query_present,
                         .gather_drawn = matches_gather_drawn,
                         .destroy = destroy};
    return prepare(search, pipeline, params);
}

Status pipeline_take_query_apart(void *model, Params *params, Buffer *out)
{
    Pipeline *pipeline = model;
    Arena arena = arena_make(pipeline->workspace.host);
    Query query;
    Status status =
        query_parse(&query, &arena, params_text(params, "query", STR("")), params->error);
    if (status == STATUS_OK)
        query_write_json(&query, out);
    arena_free(&arena);
    return status;
}
