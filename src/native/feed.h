/* feed.h: feeding a trace its bytes as stored, on the engine's own thread.
 *
 * For bytes that come a few at a time anyway. A file is loaded faster through input.h. */
#ifndef FERMATA_NATIVE_FEED_H
#define FERMATA_NATIVE_FEED_H

#include "engine/trace.h"
#include "native/decompressor.h"

/* Ends the trace after the last bytes, or at damage. */
void feed_stored_bytes(Trace *trace, Decompressor *decompressor, Str bytes, bool is_last);

/* Reads just enough of a file to know that it is a trace; else fails as loading it would. A pipe
 * can be read only once, and passes unread. */
Status feed_probe(Cache *cache, const char *path, Error *error);

/* Fails the trace with the words for an errno. */
void feed_fail_to_read(Trace *trace, int error_number);

#endif
