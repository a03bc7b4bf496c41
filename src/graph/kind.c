/* kind.c: compiler graphs, as the engine sees them. */
#include "graph/answers.h"
#include "graph/formats.h"
#include "graph/sight.h"
#include "text/lines.h"

static void *create(Workspace workspace)
{
    Host *host = workspace.host;
    Program *program = MEMORY_NEW(host, Program);
    if (program)
        *program =
            (Program){workspace, .names = interner_make(host), .events = interner_make(host)};
    return program;
}

static void destroy(void *model)
{
    Program *program = model;
    memos_forget(program);
    for (size_t i = 0; i < program->compilations.count; i++)
        compilation_destroy(program->compilations.items[i]);
    memory_free(program->workspace.host, program->compilations.items);
    program_forget_profile(program);
    interner_free(&program->names);
    interner_free(&program->events);
    memory_free(program->workspace.host, program);
}

/* `perf` is whole lines of perf script text. They replace the profile, or with `append` go on
 * with it; and `more` puts the matching off until the last lines have come. */
static Status configure(void *model, Params *params)
{
    Program *program = model;
    Str text = params_text(params, "perf", STR(""));
    bool appends = params_bool(params, "append", false);
    bool has_more = params_bool(params, "more", false);
    TRY(params_status(params));
    if (!params_has(params, "perf"))
        return STATUS_OK;
    memos_forget(program);
    if (!appends)
        program_forget_profile(program);
    while (text.size)
        TRY(program_read_sample_line(program, line_take(&text)));
    return has_more ? STATUS_OK : program_match_samples(program);
}

static Status settle(void *model, bool *done)
{
    *done = true;
    memos_forget(model);
    return program_match_samples(model);
}

#define SIGHT_PARAMETERS "function", "phase", "show"

static const View views[] = {
    {"phase", graph_draw, graph_draw_figure,
     NAMES(SIGHT_PARAMETERS, "reason", "types", "changes", "selection", "search", "notes")},
    {"ranges", graph_draw, graph_draw_figure, NAMES("function", "phase", "selection", "notes")},
    {"code", graph_draw_code, graph_draw_code, NAMES("function", "reason", "rows")},
};

static const TableMaker tables[] = {
    {"nodes", "Nodes", graph_make_node_table, NAMES(SIGHT_PARAMETERS, "reason"), NULL},
    {"edges", "Edges", graph_make_edge_table, NAMES(SIGHT_PARAMETERS), NULL},
    {"blocks", "Blocks", graph_make_block_table, NAMES("function", "phase", "reason"), NULL},
    {"phases", "Phases", graph_make_phase_table, NAMES("function"), NULL},
    {"instructions", "Machine code", graph_make_instruction_table, NAMES("function", "reason"),
     NULL},
    {"functions", "Functions", graph_make_function_table, NAMES("function", "reason"), NULL},
};

static const Document documents[] = {
    {"dot", "Phase for Graphviz", ".dot", graph_count_dot, graph_write_dot,
     NAMES(SIGHT_PARAMETERS)},
};

static const char *const search_parameters[] = {"pattern",  "regex", "case",
                                                "function", "phase", NULL};
static const char *const top_parameters[] = {"by", "reason", "function", "phase", NULL};
static const char *const diff_parameters[] = {"by", SIGHT_PARAMETERS, NULL};

static const Searcher searchers[] = {
    {"search", search_parameters, .start = graph_start_search},
    {"top", top_parameters, .start = graph_start_top},
    {"diff", diff_parameters, .compare = graph_start_diff},
};

static const Service services[] = {
    {"graph.follow", graph_follow, NAMES("function", "phase", "selection", "limit")},
    {"graph.layout", graph_answer_layout, NAMES(SIGHT_PARAMETERS, "types")},
};

#define PLACE_PARAMETERS                                                                           \
    "function", "phase", "node", "block", "range", "offset", "position", "line", "bytecode",       \
        "inlining", "row"

const Kind graph_kind = {
    .name = "graph",
    .anchor_names = GRAPH_ANCHOR_NAMES,
    .create = create,
    .destroy = destroy,
    .configure = configure,
    .settings = NAMES("perf", "append", "more"),
    .settle = settle,
    .summarise = graph_summarise,
    .views = views,
    .view_count = COUNT_OF(views),
    .describe = graph_describe,
    .tables = tables,
    .table_count = COUNT_OF(tables),
    .documents = documents,
    .document_count = COUNT_OF(documents),
    .searchers = searchers,
    .searcher_count = COUNT_OF(searchers),
    .services = services,
    .service_count = COUNT_OF(services),
    .inspect = graph_inspect,
    .find = graph_find,
    .place = graph_place,
    .spot = graph_spot,
    .place_parameters = NAMES(PLACE_PARAMETERS),
    .inspect_parameters = NAMES(PLACE_PARAMETERS, "reason", "history", "brief"),
};
