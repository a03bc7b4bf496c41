/* hot_spots.c: where the cycles went, as a listing, for the page and for a figure. */
#include "listing/answers.h"
#include "pipeline/censuses.h"
#include "pipeline/explain/cost_listing.h"
#include "pipeline/explain/remark.h"
#include "pipeline/kind_parts.h"
#include "pipeline/stage_roles.h"
#include "text/json_writer.h"

enum {
    LISTED_CHOICE_LIMIT = 256
};

typedef struct HotSpots {
    Job job;
    Pipeline *pipeline;
    Terms terms;
    Glossary glossary;
    Costs costs;
    Charger *charger; /* until all is charged */
    CostListing made;
    const char *remark;
} HotSpots;

static Status step(Job *job)
{
    HotSpots *spots = (HotSpots *)job;
    bool is_charged = false;
    TRY(charger_step(spots->charger, &is_charged));
    job->progress = charger_progress(spots->charger);
    if (!is_charged)
        return STATUS_OK;
    charger_destroy(spots->charger);
    spots->charger = NULL;
    job->done = true;
    TRY(cost_listing_fill(&spots->made));
    return charges_remark(spots->pipeline, &spots->terms, &spots->costs, &spots->made.arena,
                          &spots->remark);
}

static void destroy(Job *job)
{
    HotSpots *spots = (HotSpots *)job;
    cost_listing_free(&spots->made);
    charger_destroy(spots->charger);
    costs_free(&spots->costs);
    glossary_free(&spots->glossary);
    memory_free(spots->costs.host, spots);
}

static Status start(void *context, JobKey key, Job **job)
{
    Pipeline *pipeline = context;
    Host *host = pipeline->workspace.host;
    HotSpots *spots = MEMORY_NEW(host, HotSpots);
    if (!spots)
        return STATUS_NO_MEMORY;
    spots->job = (Job){.step = step, .destroy = destroy};
    spots->pipeline = pipeline;
    spots->terms =
        (Terms){key.cycles, {key.numbers[0], key.numbers[1]}, (uint32_t)key.numbers[2], NO_REASON};
    spots->costs = costs_make(host, &spots->glossary);
    spots->made = cost_listing_make(pipeline->workspace, &spots->costs);
    *job = &spots->job;
    TRY(glossary_init(&spots->glossary, host));
    spots->charger = charger_create(pipeline, &spots->terms, &spots->costs);
    return spots->charger ? STATUS_OK : STATUS_NO_MEMORY;
}

/* As jobs_get. */
static Status get(Pipeline *pipeline, Params *params, HotSpots **spots)
{
    *spots = NULL;
    Terms terms;
    TRY(pipeline_require_loaded(pipeline, params->error));
    TRY(terms_from_params(pipeline, params, &terms));
    JobKey key = {
        JOB_HOT_SPOTS, terms.cycles, {terms.threads.lowest, terms.threads.highest, terms.dispatch}};
    Job *job;
    Status status = jobs_get(&pipeline->jobs, key, params, start, pipeline, &job);
    *spots = (HotSpots *)job;
    return status;
}

static void describe_choices(const Pipeline *pipeline, Buffer *out)
{
    const Stages *stages = &pipeline->stages;
    json_begin_array(out, "stages");
    for (uint32_t i = 0; i < MIN(stages->list.count, LISTED_CHOICE_LIMIT); i++) {
        if (stages_get(stages, i)->lane == stages->main_lane)
            json_put_text(out, NULL, stages_get(stages, i)->name);
    }
    json_end_array(out);
    json_begin_array(out, "threads");
    for (size_t i = 0; i < MIN(pipeline->threads.numbers.count, LISTED_CHOICE_LIMIT); i++) {
        if (pipeline_thread_has_ops(pipeline, i))
            json_put_id(out, NULL, pipeline->threads.numbers.items[i]);
    }
    json_end_array(out);
}

static void describe_job(const HotSpots *spots, Buffer *out)
{
    json_put_bool(out, "done", spots->job.done);
    json_put_real(out, "progress", spots->job.progress);
    json_put_c(out, "remark", spots->remark);
    json_put_real(out, "charged", costs_in_cycles(&spots->costs, spots->costs.total));
    value_write_json(out, &(Column){.name = "dispatch_stage", .type = VALUE_TEXT},
                     stage_name_value(&spots->pipeline->stages, spots->terms.dispatch));
    describe_choices(spots->pipeline, out);
}

Status pipeline_describe_hot_spots(void *model, Params *params, Buffer *out)
{
    HotSpots *spots;
    Status status = get(model, params, &spots);
    Str part = params_text(params, "part", STR(""));
    if (spots && str_is(part, "job")) {
        describe_job(spots, out);
        return STATUS_OK;
    }
    TRY(status);
    if (str_is(part, "neighbour"))
        return cost_listing_describe_neighbour(&spots->made, params, out);
    return listing_describe(&spots->made.listing, params, out);
}

Status pipeline_draw_hot_spots(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    (void)overlays; /* notes and matches are on ops, and not on lines */
    HotSpots *spots;
    TRY(get(model, params, &spots));
    if (!spots->costs.total)
        return FAIL(params->error, STATUS_NOT_FOUND, "there are no hot spots: no cycle is charged");
    return listing_draw_code(&spots->made.listing, params, &(Overlays){0}, scene);
}
