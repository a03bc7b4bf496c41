/* formats.h: the files that are read as timelines. */
#ifndef FERMATA_TIMELINE_FORMATS_H
#define FERMATA_TIMELINE_FORMATS_H

#include "trace/format.h"

extern const Kind timeline_kind;

extern const Format recording_format;
extern const Format chrome_format;
extern const Format nsys_format;
extern const Format quent_format;
extern const Format vfd_format;

#endif
