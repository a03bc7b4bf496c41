/* formats.h: the logs that load as a pipeline. docs/input-formats.md has the rules of each. */
#ifndef FERMATA_PIPELINE_FORMATS_H
#define FERMATA_PIPELINE_FORMATS_H

#include "trace/format.h"

extern const Format kanata_format;
extern const Format o3_format;

#endif
