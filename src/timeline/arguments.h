/* arguments.h: a slice's payload or arguments, with those of its closing edge, as JSON members. */
#ifndef FERMATA_TIMELINE_ARGUMENTS_H
#define FERMATA_TIMELINE_ARGUMENTS_H

#include "timeline/timeline.h"

/* Appends a strict JSON object, or nothing if the slice has no details. A number is its member
 * `payload`, and so is any JSON that is no object. */
Status append_arguments(Buffer *out, const Timeline *timeline, DetailsCursor *cursor,
                        const Slice *slice);

#endif
