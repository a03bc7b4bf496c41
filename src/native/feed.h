/* feed.h: feeding a trace its bytes as stored, on the engine's own thread.
 *
 * For bytes that come a few at a time anyway. A file is loaded faster through input.h. */
#ifndef FERMATA_NATIVE_FEED_H
#define FERMATA_NATIVE_FEED_H

#include "engine/trace.h"
#include "native/decompressor.h"

/* Ends the file after its last bytes, or at damage. False when no more of it is wanted. */
bool feed_stored_bytes(Trace *trace, Decompressor *decompressor, Str bytes, bool is_last);

/* Reads just enough of a file to know its format; else fails as loading it would. One that can be
 * read only once passes unread, with NULL. */
Status feed_probe(Cache *cache, const char *path, const Format **format, Error *error);

#endif
