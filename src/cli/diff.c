#include "cli/verb.h"
#include "native/file.h"

static Status add_side(Run *run, char *path, const char *shared_parts)
{
    size_t before = run->paths.traces.count;
    if (shared_parts)
        return paths_add_set(&run->paths, path, shared_parts, &run->error);
    TRY(paths_add(&run->paths, &path, 1));
    if (run->paths.traces.count == before + 1)
        return STATUS_OK;
    return FAIL(&run->error, STATUS_BAD_REQUEST, "%s: holds %zu traces; each side of diff is one",
                path, run->paths.traces.count - before);
}

/* Each side is gathered alone, so that its files are never grouped with the other's. */
static Status gather_sides(Run *run)
{
    const Arguments *arguments = &run->arguments;
    const char *table = arguments->values[OPTION_STALL_CSV];
    const char *shaders = arguments->values[OPTION_SHADERS];
    const char *phases = arguments->values[OPTION_PHASE];
    if (arguments->word_count == 1 && !table && phases && strchr(phases, ':'))
        return add_side(run, arguments->words[0], NULL);
    if (arguments->word_count + (table != NULL) != 2)
        return FAIL(&run->error, STATUS_BAD_REQUEST,
                    "diff needs two traces; see fermata diff --help");
    if (path_is_stdin(table ? table : arguments->words[1]) && path_is_stdin(arguments->words[0]))
        return FAIL(&run->error, STATUS_BAD_REQUEST, "standard input (-) can be read only once");
    if (table)
        TRY(paths_add_set(&run->paths, table, shaders, &run->error));
    for (size_t i = 0; i < arguments->word_count; i++)
        TRY(add_side(run, arguments->words[i], table ? NULL : shaders));
    return STATUS_OK;
}

static Status diff(Run *run)
{
    TRY(gather_sides(run));
    return run_print_results(run,
                             &(Finder){"diff", "trace.diff", NULL,
                                       GROUP_RANKING | GROUP_COST | GROUP_CODE | GROUP_PHASE |
                                           GROUP_SHOW | GROUP_SCOPE | GROUP_NAMES | GROUP_THREAD});
}

const Verb diff_verb = {
    .name = "diff",
    .operands = "A B",
    .purpose = "rank what changed from one run to another",
    .details =
        "Each row has a name, its cost in A and in B, and the change; the largest comes\n"
        "first, up or down. Each kind's first --by is the default:\n"
        "  pipeline   cycles of aligned ops by instruction, reason, instruction-reason or op\n"
        "  listing    samples by shader (or function), instruction, reason or shader-reason\n"
        "  timeline   names by total, self or gpu time, or by count; MPI also by imbalance\n"
        "  graph      nodes by opcode, in the last graph or a --phase\n"
        "With -s DIR alone, A and B are tables that share that folder.\n"
        "--phase A:B compares two phases, and then one trace will do.",
    .example = "fermata diff --limit 10 before/ after/",
    .groups = GROUP_OUTPUT | GROUP_LIST | GROUP_RANKING | GROUP_COST | GROUP_CODE | GROUP_PHASE |
              GROUP_SHOW | GROUP_SCOPE | GROUP_NAMES | GROUP_THREAD | GROUP_STRICT,
    .run = diff,
};
