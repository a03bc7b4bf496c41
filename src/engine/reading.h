/* reading.h: one file of a trace, from its first bytes to its format's reader. For trace.c alone.
 *
 * A failure is worded in the trace's error, and is the whole trace's. So what is only wrong with
 * one part of a set is a warning, and closes that file. */
#ifndef FERMATA_ENGINE_READING_H
#define FERMATA_ENGINE_READING_H

#include "engine/trace.h"

/* The member's text must last as long as the trace. */
void reading_begin(Trace *trace, Member member);
Status reading_feed(Trace *trace, Str chunk);

/* These three close the file. The last may come at any time. */
Status reading_finish(Trace *trace, const char *damage);
Status reading_give_up(Trace *trace, const char *cause);
void reading_close(Trace *trace);

#endif
