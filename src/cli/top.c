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
        "A pipeline's cycles are ranked --by instruction (default), reason, instruction-reason or "
        "op.\n"
        "A stall profile is ranked --by shader (default), instruction, reason or shader-reason.\n"
        "A compiler trace's samples are ranked --by instruction (default), line, node or "
        "function.\n"
        "A timeline's names are ranked --by total (default), self or gpu time, or by count.\n"
        "The functions of MPI ranks are also ranked --by imbalance.",
    .example = "fermata top --by instruction --limit 10 profile/",
    .groups = GROUP_OUTPUT | GROUP_LIST | GROUP_RANKING | GROUP_COST | GROUP_CODE | GROUP_PHASE |
              GROUP_SCOPE | GROUP_NAMES | GROUP_CYCLES | GROUP_THREAD | GROUP_TOP | GROUP_STRICT,
    .run = top,
};
