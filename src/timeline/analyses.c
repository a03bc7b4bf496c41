#include "timeline/analyses.h"

#include "timeline/ranks/curves.h"
#include "timeline/ranks/traffic.h"

static Analyses analyses_make(Host *host)
{
    return (Analyses){.group_ids = interner_make(host),
                      .lane_ids = interner_make(host),
                      .chosen.key = buffer_make(host),
                      .highlighted.key = buffer_make(host)};
}

Analyses *analyses_create(Host *host)
{
    Analyses *analyses = MEMORY_NEW(host, Analyses);
    if (analyses)
        *analyses = analyses_make(host);
    return analyses;
}

void analyses_forget(Host *host, Analyses *analyses)
{
    interner_free(&analyses->group_ids);
    interner_free(&analyses->lane_ids);
    memory_free(host, analyses->stems);
    memory_free(host, analyses->slots);
    kept_sieve_free(&analyses->chosen);
    kept_sieve_free(&analyses->highlighted);
    for (size_t i = 0; i < PROFILE_LIMIT; i++)
        profile_destroy(analyses->profiles[i]);
    for (size_t i = 0; i < COUNT_OF(analyses->curves); i++)
        curves_destroy(analyses->curves[i]);
    vocabulary_destroy(analyses->vocabulary);
    matrix_destroy(analyses->matrix, host);
    parties_destroy(analyses->parties, host);
    *analyses = analyses_make(host);
}

void analyses_destroy(Host *host, Analyses *analyses)
{
    if (analyses)
        analyses_forget(host, analyses);
    memory_free(host, analyses);
}
