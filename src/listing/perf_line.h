/* perf_line.h: one line of `perf script`, whichever fields -F chose. They come in this order:
 *
 *     comm pid/tid [cpu] time: period event: addr ip symbol+0xOFF (binary) insn: ... */
#ifndef FERMATA_LISTING_PERF_LINE_H
#define FERMATA_LISTING_PERF_LINE_H

#include "base/str.h"
#include "scene/palette.h"

enum {
    PERF_EVENT_NAME_LIMIT = 64
};

/* Text that the line lacks is empty, and so is what perf calls [unknown]. */
typedef struct PerfLine {
    Str event;
    bool has_address;
    bool is_address_sure; /* it is padded as perf pads one, or follows the event */
    uint64_t address;
    Str symbol;
    bool has_offset;
    uint64_t offset;
    bool has_binary;
    Str binary; /* its path */
    bool is_inlined;
} PerfLine;

PerfLine perf_line_parse(Str line);

/* A comment, a PERF_RECORD_ line, or source code. */
bool perf_line_is_aside(Str line);

/* "  walk.c:12" or "  libc.so.6[2724a]", from the field srcline. */
bool perf_line_is_source(Str line);

/* Whether it has a sample's address. If not, a call chain may follow. */
bool perf_line_is_sample(const PerfLine *parsed, Str line);

/* For a Format. */
bool perf_uses_line(Str line, bool *flag);

/* A name that is safe for a column. */
void perf_name_event(Str event, char name[PERF_EVENT_NAME_LIMIT]);
Slot perf_event_color(size_t number);

#endif
