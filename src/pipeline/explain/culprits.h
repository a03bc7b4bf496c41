/* culprits.h: the ops that probably held up another, or had it flushed. A log does not say. */
#ifndef FERMATA_PIPELINE_EXPLAIN_CULPRITS_H
#define FERMATA_PIPELINE_EXPLAIN_CULPRITS_H

#include "pipeline/pipeline.h"
#include "pipeline/rows.h"

enum {
    CHAIN_LIMIT = 16
};

/* The last op of its thread before it that was not flushed. `culprit` may be none. */
Status row_of_flusher(Pipeline *pipeline, const Row *flushed, Row *culprit);

typedef struct ChainLink {
    const Row *consumer;
    const Row *producer;
    int64_t result_cycle;
    uint64_t wait; /* from the consumer's dispatch until then */
} ChainLink;

typedef Status ChainVisitor(void *context, const ChainLink *link);

/* An op waited for the producer whose result came last, if that was after its own dispatch. This
 * goes from producer to producer, up to CHAIN_LIMIT. */
Status chain_visit(Pipeline *pipeline, const Row *row, ChainVisitor *visitor, void *context);

#endif
