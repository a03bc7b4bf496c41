#include "cli/verb.h"

static Status top(Run *run)
{
    TRY(run_gather_paths(run, 0));
    TRY(run_require_one_path(run, "top"));
    return run_print_results(run, &(Finder){"top", "trace.top", NULL,
                                            GROUP_RANKING | GROUP_COST | GROUP_CODE | GROUP_PHASE |
                                                GROUP_SCOPE | GROUP_NAMES | GROUP_CYCLES |
                                                GROUP_THREAD | GROUP_TOP});
}

const Verb top_verb = {
    .name = "top",
    .operands = "PATH",
    .purpose = "rank what cost most",
    .details =
        "Each row has a name, its cost, and its share of the whole; the largest comes first.\n"
        "Each kind's first --by is the default:\n"
        "  pipeline   cycles by instruction, reason, instruction-reason or op\n"
        "  listing    samples by shader (or function), instruction, reason or shader-reason\n"
        "  timeline   names by total, self or gpu time, or by count; MPI also by imbalance\n"
        "  graph      samples by instruction, line, node or function",
    .example = "fermata top --by instruction --limit 10 profile/",
    .groups = GROUP_OUTPUT | GROUP_LIST | GROUP_RANKING | GROUP_COST | GROUP_CODE | GROUP_PHASE |
              GROUP_SCOPE | GROUP_NAMES | GROUP_CYCLES | GROUP_THREAD | GROUP_TOP | GROUP_STRICT,
    .run = top,
};
