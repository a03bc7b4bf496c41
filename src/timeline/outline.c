#include "timeline/outline.h"

#include "base/bisect.h"

/* While the bands are made, the arrays of bands say which groups were listed. */
enum {
    UNLISTED,
    LISTED
};

static Status read_levels(Outline *outline, Params *params)
{
    Level level;
    for (const Json *each = params_array(params, "folded"); each; each = each->next) {
        Status status = level_from_id(outline->timeline, each->text, &level);
        if (status == STATUS_NOT_FOUND)
            continue;
        TRY(status);
        *(level.track == NONE ? &outline->domain_bands[level.domain]
                              : &outline->track_bands[level.track]) = LISTED;
    }
    for (const Json *each = params_array(params, "pinned"); each; each = each->next) {
        Status status = level_from_id(outline->timeline, each->text, &level);
        if (status == STATUS_NOT_FOUND || outline->pinned_count == PINNED_LIMIT)
            continue;
        TRY(status);
        if (level.track != NONE && outline->scope.domains[level.domain])
            outline->pinned[outline->pinned_count++] = level;
    }
    return params_status(params);
}

static Status add_band(Outline *outline, Level level, uint32_t row_count, bool is_folded)
{
    Band band = {level, outline->row_count, is_folded ? 1 : row_count, is_folded};
    outline->row_count += band.row_count;
    return ARRAY_APPEND(outline->timeline->workspace.host, &outline->bands, band);
}

static Status add_domain(Outline *outline, uint32_t number, bool folds_tracks)
{
    const Timeline *timeline = outline->timeline;
    const Domain *domain = &timeline->domains.items[number];
    bool is_shown = outline->scope.domains[number];
    bool is_folded = (outline->domain_bands[number] == LISTED) != (folds_tracks && timeline->job);
    folds_tracks &= !timeline->job;
    outline->domain_bands[number] = is_shown ? (uint32_t)outline->bands.count : NONE;
    if (is_shown)
        TRY(add_band(outline, (Level){number, NONE, 0}, 1, is_folded));
    for (size_t i = domain->first_track; i < domain->end_track; i++) {
        uint32_t track = timeline->track_order.items[i];
        uint32_t rows = timeline->tracks.items[track].lane_count;
        bool is_listed = outline->track_bands[track] == LISTED;
        outline->track_bands[track] = outline->domain_bands[number];
        if (!is_shown || is_folded ||
            (timeline->tracks.items[track].holds_messages && !outline->has_bands))
            continue;
        outline->track_bands[track] = (uint32_t)outline->bands.count;
        TRY(add_band(outline, (Level){number, track, 0}, rows ? rows : COUNTER_ROWS,
                     rows != 1 && is_listed != folds_tracks));
    }
    return STATUS_OK;
}

Status outline_from_params(Outline *outline, Timeline *timeline, Params *params, bool folds_tracks)
{
    Host *host = timeline->workspace.host;
    *outline = (Outline){
        .timeline = timeline,
        .track_bands = memory_allocate_zeroed(host, timeline->tracks.count, sizeof(uint32_t)),
        .domain_bands = memory_allocate_zeroed(host, timeline->domains.count, sizeof(uint32_t)),
    };
    if (!outline->track_bands || !outline->domain_bands)
        return STATUS_NO_MEMORY;
    folds_tracks = params_bool(params, "fold_tracks", folds_tracks);
    outline->has_bands = params_bool(params, "bands", true);
    outline->is_upturned = params_bool(params, "upturned", false);
    TRY(scope_from_params(&outline->scope, timeline, params));
    TRY(read_levels(outline, params));
    for (size_t i = 0; i < timeline->domain_order.count; i++)
        TRY(add_domain(outline, timeline->domain_order.items[i], folds_tracks));
    return STATUS_OK;
}

void outline_free(Outline *outline)
{
    Host *host = outline->timeline->workspace.host;
    scope_free(&outline->scope);
    memory_free(host, outline->bands.items);
    memory_free(host, outline->track_bands);
    memory_free(host, outline->domain_bands);
}

const Band *outline_band_at(const Outline *outline, uint64_t row)
{
    size_t after;
    BISECT(after, 1, outline->bands.count, outline->bands.items[after].first_row <= row);
    return &outline->bands.items[after - 1];
}

/* From a depth to its row within the band, and back. */
static uint32_t turned(const Outline *outline, const Band *band, uint32_t place)
{
    place = MIN(place, band->row_count - 1);
    bool is_stack = band->row_count > 1 && level_lane(outline->timeline, band->level) != NONE;
    return outline->is_upturned && is_stack ? band->row_count - 1 - place : place;
}

Level outline_level_at(const Outline *outline, uint64_t row)
{
    const Band *band = outline_band_at(outline, row);
    Level level = band->level;
    level.depth = turned(outline, band, (uint32_t)(row - band->first_row));
    return level_lane(outline->timeline, level) == NONE ? band->level : level;
}

bool outline_row_of(const Outline *outline, Level level, uint64_t *row)
{
    uint32_t number = level.track == NONE ? outline->domain_bands[level.domain]
                                          : outline->track_bands[level.track];
    if (number == NONE)
        return false;
    const Band *band = &outline->bands.items[number];
    *row = band->first_row + turned(outline, band, level.depth);
    return true;
}
