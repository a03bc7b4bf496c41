/* places.h: between anchors, the hits of scenes, and the slices that they name.
 *
 * An anchor has a lane and a time. With a name it is a slice, the `nth` of those alike; without,
 * it is just that point. */
#ifndef FERMATA_TIMELINE_PLACES_H
#define FERMATA_TIMELINE_PLACES_H

#include "timeline/lane_ids.h"

/* What covers the slices beneath it, and is nothing itself. ui/timeline/chart-state.ts reads it. */
#define COVER_HIT UINT64_C(1)
#define SAMPLE_HIT (UINT64_C(1) << 62)

static inline uint64_t slice_hit(Place place)
{
    return (uint64_t)(place.lane + 1) << 32 | place.slice;
}

static inline uint64_t sample_hit(uint32_t track, size_t sample)
{
    return SAMPLE_HIT | (uint64_t)track << 32 | sample;
}

/* False unless it is that of a slice. */
bool place_from_hit(const Timeline *timeline, uint64_t hit, Place *place);

/* What an anchor names. */
typedef struct Target {
    Level level;
    int64_t time;
    Place place; /* its lane is NONE where there is no slice */
} Target;

Status anchor_resolve_target(Timeline *timeline, const Anchor *anchor, Error *error,
                             Target *target);

/* Makes anchors into the values of tables. Failure is sticky. */
typedef struct Linker {
    const Timeline *timeline;
    Buffer lane;
    Buffer link;
} Linker;

Linker linker_make(const Timeline *timeline);
void linker_free(Linker *linker);
Status linker_status(const Linker *linker);

/* Valid until the next call. */
Value link_to_slice(Linker *linker, Place place);

static inline Value category_value(const Category *category)
{
    return value_if(category->id, value_text(category->name.text));
}

static inline Value slice_duration(const Slice *slice)
{
    return value_if(!slice->is_incomplete, value_whole(slice_length(slice)));
}

#endif
