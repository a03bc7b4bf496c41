/* kind.c: a stall profile, as the engine sees it. */
#include "listing/answers.h"
#include "listing/profile.h"

enum {
    LINES_PER_STEP = 100000,
    ROWS_PER_STEP = 50000,
};

const Vocabulary gpu_words = {"Shader",
                              "Shaders",
                              "Reason",
                              "samples",
                              {"no such kernel", "no instruction there", "ambiguous"}};
const Vocabulary cpu_words = {"Function",
                              "Functions",
                              "Event",
                              "samples",
                              {"no such function", "no instruction there", "ambiguous"}};

static void *create(Workspace workspace)
{
    Profile *profile = MEMORY_NEW(workspace.host, Profile);
    if (!profile)
        return NULL;
    profile->listing = listing_make(workspace, &gpu_words);
    profile->listing.takes_function = true;
    profile->warnings = workspace.warnings;
    profile->samples = samples_make(&profile->listing);
    profile->drafts = drafts_make(workspace.host);
    return profile;
}

static void destroy(void *model)
{
    Profile *profile = model;
    drafts_free(&profile->drafts);
    samples_free(&profile->samples);
    listing_free(&profile->listing);
    memory_free(profile->listing.host, profile);
}

static Status configure(void *model, Params *params)
{
    (void)model;
    (void)params;
    return STATUS_OK;
}

static void end_stage_at(Profile *profile, size_t count)
{
    if (profile->progress < count)
        return;
    profile->stage++;
    profile->progress = 0;
}

static Status arrange(Profile *profile)
{
    if (!profile->has_table)
        warnings_add(
            profile->warnings, "no-table",
            "no file is perf script text, or has a header with offset, ip or address and one of "
            "active, sbid, send, dist_acc, pipestall, control, sync, inst_fetch, tdr, other; name "
            "the table with -c FILE");
    samples_sort(&profile->samples);
    profile->stage++;
    return drafts_arrange(&profile->drafts);
}

/* Matching and adding both go through the drafts. */
static Status take_drafts(Profile *profile)
{
    for (size_t work = 0;
         work < LINES_PER_STEP && profile->progress < profile->drafts.list.count;) {
        Draft *draft = &profile->drafts.list.items[profile->progress++];
        work += draft->routine.line_count;
        if (profile->stage == STAGE_MATCHING)
            samples_match(&profile->samples, draft);
        else
            TRY(listing_add_routine(&profile->listing, &draft->routine));
    }
    end_stage_at(profile, profile->drafts.list.count);
    return STATUS_OK;
}

static Status credit(Profile *profile)
{
    Samples *samples = &profile->samples;
    for (size_t work = 0; work < ROWS_PER_STEP && profile->progress < samples->rows.count; work++)
        TRY(samples_credit(samples, &samples->rows.items[profile->progress++]));
    end_stage_at(profile, samples->rows.count);
    return STATUS_OK;
}

static Status settle(void *model, bool *done)
{
    static Status (*const stages[STAGE_DONE])(Profile *) = {arrange, take_drafts, credit,
                                                            take_drafts};
    Profile *profile = model;
    TRY(stages[profile->stage](profile));
    *done = profile->stage == STAGE_DONE;
    if (*done)
        listing_sort_strays(&profile->listing);
    return STATUS_OK;
}

#define ROUTINE_PARAMETERS "shader", "function"
#define LENS_PARAMETERS ROUTINE_PARAMETERS, "reason", "blame"

static const View views[] = {
    {"code", listing_draw_code, listing_draw_code, NAMES(LENS_PARAMETERS, "rows", "notes")},
    {"shaders", listing_draw_ranking, listing_draw_ranking, NAMES(ROUTINE_PARAMETERS, "reason")},
};

static const TableMaker tables[] = {
    {"instructions", "Instructions", listing_make_instruction_table, NAMES(LENS_PARAMETERS), NULL},
    {"shaders", "Shaders", listing_make_routine_table, NAMES(LENS_PARAMETERS), NULL},
    {"waits", "Waits", listing_make_wait_table, NAMES(LENS_PARAMETERS), NULL},
    {"unmatched", "Unmatched samples", listing_make_stray_table, NULL, NULL},
};

static const Document documents[] = {
    {"annotated", "Annotated listing", ".txt", listing_count_annotated, listing_write_annotated,
     NAMES(LENS_PARAMETERS)},
};

static const char *const search_parameters[] = {"pattern", "regex", "case", ROUTINE_PARAMETERS,
                                                NULL};
static const char *const rank_parameters[] = {"by", LENS_PARAMETERS, NULL};

static const Searcher searchers[] = {
    {"search", search_parameters, .start = listing_start_search},
    {"top", rank_parameters, .start = listing_start_top},
    {"diff", rank_parameters, .compare = listing_start_diff},
};

#define PLACE_PARAMETERS LENS_PARAMETERS, "offset", "line", "row", "move"

const Kind listing_kind = {
    .name = "listing",
    .anchor_names = LISTING_ANCHOR_NAMES,
    .create = create,
    .destroy = destroy,
    .configure = configure,
    .settle = settle,
    .summarise = listing_summarise,
    .views = views,
    .view_count = COUNT_OF(views),
    .describe = listing_describe,
    .tables = tables,
    .table_count = COUNT_OF(tables),
    .documents = documents,
    .document_count = COUNT_OF(documents),
    .searchers = searchers,
    .searcher_count = COUNT_OF(searchers),
    .find = listing_find,
    .place = listing_place,
    .spot = listing_spot,
    .inspect = listing_inspect,
    .place_parameters = NAMES(PLACE_PARAMETERS),
    .inspect_parameters = NAMES(PLACE_PARAMETERS, "brief"),
};
