#include "cli/verb.h"

static Status query(Run *run)
{
    return run_finder(run, &(Finder){"query", "trace.query", "query", GROUP_QUERY});
}

const Verb query_verb = {
    .name = "query",
    .operands = "QUERY PATH",
    .purpose = "list a pipeline's phases, or intervals between them",
    .details =
        "A QUERY has one of these forms:\n"
        "  phase=X & duration>=10               each phase that passes every clause\n"
        "  from=X & instr=lw -> to=X; gap>=0    from each source to its thread's next target\n"
        "  from=Ds & phase_pos=START -> to=Is; same_op\n"
        "                                       between two phases of one op\n"
        "Its clauses are on:\n"
        "  text       phase, lane, instr, meta, op_meta, phase_meta; * and ? are wildcards.\n"
        "             The last three also with _contains, and the last four with _re.\n"
        "  numbers    op, global, thread, rid, duration, cycle; with = != < <= > >=\n"
        "  others     status=retired|flushed|incomplete|all, phase_pos=START|END\n"
        "  after a ;  gap, row_distance, skip=N, same_op, exclude=\"ENDPOINT\",\n"
        "             exclude_scope=rows|all, label, span=both|source|target|all, row_pad=N",
    .example = "fermata query 'phase=stl & duration>=10' --sort longest --limit 5 run.log.gz",
    .groups = GROUP_OUTPUT | GROUP_LIST | GROUP_QUERY | GROUP_STRICT,
    .run = query,
};
