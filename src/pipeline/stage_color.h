/* stage_color.h: which colour a stage gets.
 *
 * The name decides, so that a stage looks the same in every trace and figure: fetch is blue,
 * execute is red, a stall is grey. That colour gives way only when the stages just before it in
 * the pipeline would be hard to tell from it. */
#ifndef FERMATA_PIPELINE_STAGE_COLOR_H
#define FERMATA_PIPELINE_STAGE_COLOR_H

#include "base/str.h"
#include "scene/palette.h"

/* `earlier` has the colours of the stages before it in its lane, the nearest first. */
Slot stage_color(Str name, const Slot *earlier, size_t earlier_count);

/* `list` has words between spaces. Case is ignored. */
bool stage_name_is_among(Str name, const char *list);

#endif
