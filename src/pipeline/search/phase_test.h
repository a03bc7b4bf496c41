/* phase_test.h: an endpoint of a query, made ready to judge the phases of one trace.
 *
 * Names are matched once for each stage, and metadata is read only for ops that pass the rest. */
#ifndef FERMATA_PIPELINE_SEARCH_PHASE_TEST_H
#define FERMATA_PIPELINE_SEARCH_PHASE_TEST_H

#include "pipeline/search/query.h"

typedef struct TextTest {
    Subject subject;
    Pattern pattern;
} TextTest;

typedef struct PhaseTest {
    const Pipeline *pipeline;
    const Endpoint *endpoint;
    int64_t horizon;
    bool *stages;
    ARRAY_OF(TextTest) texts;
} PhaseTest;

/* A bad regex fails with its position in the query. The test must be freed either way. */
Status phase_test_init(PhaseTest *test, const Pipeline *pipeline, const Endpoint *endpoint,
                       Error *error);
/* A zeroed one too. */
void phase_test_free(PhaseTest *test);

/* Sets `bit` in the byte, one for each of task->op's phases, of those that match and whose
 * boundary is known. The others that match are counted in task->skipped. */
Status phase_test_mark(const PhaseTest *test, ScanTask *task, uint8_t *marks, uint8_t bit);

/* The cycle of the endpoint's boundary. */
static inline int64_t endpoint_cycle(const Endpoint *endpoint, const Phase *phase, int64_t horizon)
{
    return endpoint->is_at_end ? phase_end(phase, horizon) : phase->start;
}

#endif
