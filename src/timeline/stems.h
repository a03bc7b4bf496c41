/* stems.h: names that differ only in a number, which a request may take for one. */
#ifndef FERMATA_TIMELINE_STEMS_H
#define FERMATA_TIMELINE_STEMS_H

#include "timeline/timeline.h"

/* A name without its numeric suffixes: "step, op_id = 7", "step #7" and "step 7" are "step". */
Str name_stem(Str name);

/* Fills analyses->stems. */
Status analyses_find_stems(Timeline *timeline);

#endif
