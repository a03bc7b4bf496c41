/* formats.h: the files that make a stall profile: a table of samples, and disassembly. */
#ifndef FERMATA_LISTING_FORMATS_H
#define FERMATA_LISTING_FORMATS_H

#include "trace/format.h"

extern const Format stall_table_format, perf_script_format;
extern const Format mesa_listing_format, mesa_log_format, igc_format, objdump_format;

/* Any of those, in a tar. */
extern const Format archive_format;

#endif
