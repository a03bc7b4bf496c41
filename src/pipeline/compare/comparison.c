#include "pipeline/compare/comparison.h"

#include "pipeline/censuses.h"

static Host *host_of(const Comparison *comparison)
{
    return comparison->runs[SIDE_BEFORE]->workspace.host;
}

static Status read_terms(Comparison *comparison, Params *params)
{
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Pipeline *run = comparison->runs[side];
        TRY(pipeline_require_loaded(run, params->error));
        TRY(terms_from_params(run, params, &comparison->terms[side]));
        TRY(terms_read_reason(run, params, &comparison->glossary, &comparison->terms[side]));
    }
    if (params_has(params, "cycles"))
        return FAIL(params->error, STATUS_BAD_REQUEST, "runs are compared whole, not by cycles");
    return STATUS_OK;
}

static Str counted_reason(const Comparison *comparison)
{
    uint32_t reason = comparison->terms[SIDE_BEFORE].reason;
    return reason == NO_REASON ? STR("") : reason_name(&comparison->glossary.reasons, reason);
}

static bool are_alike(const Comparison *one, const Comparison *other)
{
    bool are_alike = str_equal(counted_reason(one), counted_reason(other));
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Terms *own = &one->terms[side];
        const Terms *others = &other->terms[side];
        are_alike &= one->runs[side] == other->runs[side] && own->dispatch == others->dispatch &&
                     own->threads.lowest == others->threads.lowest &&
                     own->threads.highest == others->threads.highest;
    }
    return are_alike;
}

static Status share_or_begin(Comparison **comparison)
{
    Comparison *fresh = *comparison;
    for (Comparison *older = fresh->next; older; older = older->next) {
        if (older->status == STATUS_OK && are_alike(older, fresh)) {
            older->holder_count++;
            comparison_release(fresh);
            *comparison = older;
            return STATUS_OK;
        }
    }
    return alignment_init(&fresh->alignment, fresh->runs, fresh->terms[SIDE_BEFORE].threads);
}

Status comparison_hold(Pipeline *before, Pipeline *after, Params *params, Comparison **comparison)
{
    Host *host = before->workspace.host;
    Comparison *fresh = MEMORY_NEW(host, Comparison);
    if (!fresh)
        return STATUS_NO_MEMORY;
    fresh->runs[SIDE_BEFORE] = before;
    fresh->runs[SIDE_AFTER] = after;
    fresh->costs[SIDE_BEFORE] = fresh->costs[SIDE_AFTER] = costs_make(host, &fresh->glossary);
    fresh->holder_count = 1;
    fresh->next = before->comparisons;
    *comparison = before->comparisons = fresh;
    TRY(glossary_init(&fresh->glossary, host));
    TRY(read_terms(fresh, params));
    return share_or_begin(comparison);
}

void comparison_release(Comparison *comparison)
{
    if (!comparison || --comparison->holder_count)
        return;
    Comparison **link = &comparison->runs[SIDE_BEFORE]->comparisons;
    while (*link != comparison)
        link = &(*link)->next;
    *link = comparison->next;
    page_stream_destroy(comparison->stream);
    charger_destroy(comparison->charger);
    alignment_free(&comparison->alignment);
    for (Side side = 0; side < SIDE_COUNT; side++)
        costs_free(&comparison->costs[side]);
    glossary_free(&comparison->glossary);
    memory_free(host_of(comparison), comparison);
}

static void finish_side(Comparison *comparison)
{
    comparison->side = other_side(comparison->side);
    if (comparison->side == SIDE_BEFORE)
        comparison->pass++;
}

/* Aligning is quick, so the four passes over pages make up the progress. */
static void set_progress(Comparison *comparison, double of_side)
{
    double earlier = (comparison->pass == COMPARISON_CHARGING ? SIDE_COUNT : 0) + comparison->side;
    comparison->progress = (earlier + of_side) / (2 * SIDE_COUNT);
}

static Status list_page(Comparison *comparison)
{
    if (!comparison->stream)
        comparison->stream = page_stream_create(&comparison->runs[comparison->side]->pages);
    if (!comparison->stream)
        return STATUS_NO_MEMORY;
    const StreamedPage *page;
    TRY(page_stream_next(comparison->stream, &page));
    set_progress(comparison, page_stream_progress(comparison->stream));
    if (page)
        return sequences_take_page(&comparison->alignment.sequences[comparison->side], page);
    page_stream_destroy(comparison->stream);
    comparison->stream = NULL;
    finish_side(comparison);
    return STATUS_OK;
}

static Status align(Comparison *comparison)
{
    if (!alignment_is_done(&comparison->alignment))
        return alignment_step(&comparison->alignment);
    comparison->pass++;
    return STATUS_OK;
}

static Status begin_charging(Comparison *comparison)
{
    Side side = comparison->side;
    Terms terms = comparison->terms[side];
    terms.threads = (NumberRange){1, 0};
    comparison->charger = charger_create(comparison->runs[side], &terms, &comparison->costs[side]);
    if (!comparison->charger)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < comparison->alignment.pairs.count; i++) {
        const ThreadPair *pair = &comparison->alignment.pairs.items[i];
        charger_choose(comparison->charger, pair->threads[side], pair->compared[side]);
    }
    return STATUS_OK;
}

static Status charge_page(Comparison *comparison)
{
    if (!comparison->charger)
        TRY(begin_charging(comparison));
    bool done = false;
    TRY(charger_step(comparison->charger, &done));
    set_progress(comparison, charger_progress(comparison->charger));
    if (!done)
        return STATUS_OK;
    charger_destroy(comparison->charger);
    comparison->charger = NULL;
    finish_side(comparison);
    return STATUS_OK;
}

Status comparison_step(Comparison *comparison)
{
    static Status (*const passes[COMPARISON_DONE])(Comparison *) = {list_page, align, charge_page};
    if (comparison->status == STATUS_OK && comparison->pass != COMPARISON_DONE)
        comparison->status = passes[comparison->pass](comparison);
    return comparison->status;
}
