/* o3_debug.h: gem5's other debug lines, which give ops their metadata, threads and dependencies.
 *
 * A line usually comes long before its op's record, which gem5 prints when it frees the op. So
 * lines wait here by sequence number. Those whose op never comes are dropped, oldest first. */
#ifndef FERMATA_PIPELINE_O3_DEBUG_H
#define FERMATA_PIPELINE_O3_DEBUG_H

#include "pipeline/pipeline.h"

typedef struct WaitingLines WaitingLines;

typedef struct DebugLines {
    Pipeline *pipeline;
    IdMap waiting; /* sequence number to WaitingLines */
    WaitingLines *oldest;
    WaitingLines *newest;
    size_t waiting_size;
    bool has_named;
    uint64_t last_named;
    Interner registers;
    ARRAY_OF(OpKey) writers; /* of each of `registers` */
} DebugLines;

DebugLines debug_lines_make(Pipeline *pipeline);
void debug_lines_free(DebugLines *debug);

/* `has_named` is whether any line so far has named an op. */
bool debug_lines_would_use(Str line, bool *has_named);

/* Takes any line that is not a record. */
Status debug_lines_read(DebugLines *debug, Str line);

/* Moves the op's waiting lines into its phases. The first to name a thread gives the op that
 * thread, unless it has one. */
Status debug_lines_attach(DebugLines *debug, LiveOp *live);

/* Finds the op's dependencies in its attached lines. Ops must come in row order. */
Status debug_lines_link(DebugLines *debug, LiveOp *live);

#endif
