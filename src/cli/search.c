#include "cli/verb.h"

static Status search(Run *run)
{
    return run_finder(
        run, &(Finder){"search", "trace.search", "pattern",
                       GROUP_SEARCH | GROUP_CYCLES | GROUP_CODE | GROUP_PHASE | GROUP_SCOPE});
}

const Verb search_verb = {
    .name = "search",
    .operands = "PATTERN PATH",
    .purpose = "list what matches",
    .details =
        "PATTERN is looked for in each op's disassembly, metadata and stage names, whatever\n"
        "their case. An empty one matches every op that passes the filters.\n"
        "In a stall profile it is looked for in each line of the disassembly, and in a timeline\n"
        "in the names of ranges, marks and kernels. In a compiler trace it is looked for in\n"
        "the source, the nodes of every phase and the machine code, or in one --phase.",
    .example = "fermata search --regex 'l[wd] a[0-7]' --status flushed run.log.gz",
    .groups = GROUP_OUTPUT | GROUP_LIST | GROUP_SEARCH | GROUP_CYCLES | GROUP_CODE | GROUP_PHASE |
              GROUP_SCOPE | GROUP_STRICT,
    .run = search,
};
