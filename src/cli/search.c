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
    .details = "PATTERN is plain text, in any case. An empty one matches all that the options let\n"
               "through. It is looked for in:\n"
               "  pipeline   each op's disassembly, metadata and stage names\n"
               "  listing    each line of the disassembly\n"
               "  timeline   the names of ranges, marks and kernels\n"
               "  graph      the source, every phase's nodes and the machine code; or one --phase",
    .example = "fermata search --regex 'l[wd] a[0-7]' --status flushed run.log.gz",
    .groups = GROUP_OUTPUT | GROUP_LIST | GROUP_SEARCH | GROUP_CYCLES | GROUP_CODE | GROUP_PHASE |
              GROUP_SCOPE | GROUP_STRICT,
    .run = search,
};
