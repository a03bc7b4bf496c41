/* kind_parts.h: the functions that kind.c puts in the timeline's table. See trace/kind.h. */
#ifndef FERMATA_TIMELINE_KIND_PARTS_H
#define FERMATA_TIMELINE_KIND_PARTS_H

#include "timeline/timeline.h"

/* summary.c */
extern const Column anomaly_columns[ANOMALY_COUNT];
Status timeline_summarise(void *model, Report *report);

#endif
