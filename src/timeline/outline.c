#include "timeline/outline.h"

#include <inttypes.h>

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
    size_t low = 0;
    for (size_t high = outline->bands.count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (outline->bands.items[middle].first_row <= row)
            low = middle;
        else
            high = middle;
    }
    return &outline->bands.items[low];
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

static void append_process_name(Buffer *out, const Process *process)
{
    if (process->name.is_given)
        buffer_append(out, process->name.text);
    else
        buffer_printf(out, "pid %" PRIu64, process->id);
}

void append_slice_process(Buffer *out, const Timeline *timeline, Place place)
{
    const Track *track = lane_track(timeline, place.lane);
    uint32_t process = timeline->labels.items[timeline_slice(timeline, place)->label].maker - 1;
    const Domain *domain = track_domain(timeline, track);
    if (track->thread != NONE && domain->role != DOMAIN_GPU)
        process = timeline->threads.items[track->thread].process;
    bool is_the_domain = domain->stands_alone && domain->role == DOMAIN_RANGES;
    if (process != NONE && timeline->processes.count > 1 && !is_the_domain)
        append_process_name(out, &timeline->processes.items[process]);
}

void append_level_title(Buffer *out, const Timeline *timeline, Level level)
{
    const Domain *domain = &timeline->domains.items[level.domain];
    if (level.track == NONE) {
        buffer_append(out, domain->name.text);
        return;
    }
    const Track *track = &timeline->tracks.items[level.track];
    buffer_append(out, track_name(timeline, track));
    if (track->kind != TRACK_THREAD || !domain->has_several_processes)
        return;
    const Process *process =
        &timeline->processes.items[timeline->threads.items[track->thread].process];
    buffer_append_c(out, " \xC2\xB7 ");
    append_process_name(out, process);
}
