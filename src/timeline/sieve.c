#include "timeline/sieve.h"

Status sieve_init(Sieve *sieve, const Timeline *timeline)
{
    Host *host = timeline->workspace.host;
    *sieve = (Sieve){
        .timeline = timeline,
        .filter.labels = memory_allocate_zeroed(host, timeline->labels.count, sizeof(bool)),
        .indexes = memory_allocate_zeroed(host, timeline->lanes.count, sizeof(ZoomIndex *)),
        .lane_count = timeline->lanes.count,
    };
    return sieve->filter.labels && sieve->indexes ? STATUS_OK : STATUS_NO_MEMORY;
}

void sieve_free(Sieve *sieve)
{
    if (!sieve->timeline)
        return;
    Host *host = sieve->timeline->workspace.host;
    for (size_t i = 0; sieve->indexes && i < sieve->lane_count; i++)
        lane_index_destroy(host, sieve->indexes[i]);
    memory_free(host, sieve->indexes);
    memory_free(host, sieve->filter.labels);
    memory_free(host, sieve->filter.serials);
    *sieve = (Sieve){0};
}

Status sieve_visit(const Timeline *timeline, const Sieve *sieve, uint32_t lane, LaneVisit visit)
{
    visit.lane = &timeline->lanes.items[lane];
    visit.index = visit.lane->index;
    if (sieve) {
        TRY(lane_index_grow(timeline->workspace.host, visit.lane, &sieve->filter,
                            &sieve->indexes[lane], &(size_t){SIZE_MAX}));
        visit.filter = &sieve->filter;
        visit.index = sieve->indexes[lane];
    }
    lane_visit(&visit);
    return STATUS_OK;
}

void kept_sieve_free(KeptSieve *kept)
{
    buffer_free(&kept->key);
    sieve_free(&kept->sieve);
}

Status kept_sieve_get(KeptSieve *kept, const Timeline *timeline, Str key, bool *is_new)
{
    *is_new = !kept->sieve.timeline || !str_equal(buffer_str(&kept->key), key);
    if (!*is_new)
        return STATUS_OK;
    sieve_free(&kept->sieve);
    buffer_clear(&kept->key);
    buffer_append(&kept->key, key);
    TRY(buffer_status(&kept->key));
    Status status = sieve_init(&kept->sieve, timeline);
    if (status != STATUS_OK)
        sieve_free(&kept->sieve);
    return status;
}
