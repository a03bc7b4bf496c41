/* json_writer.h: compact JSON, appended to a Buffer.
 *
 * Every call takes the member's name, or NULL for an element of an array or the outermost value.
 * Commas follow from the last byte written, so there is no state but the buffer. Text is made
 * valid UTF-8, and control characters are escaped, so the output is safe on a terminal too. */
#ifndef FERMATA_TEXT_JSON_WRITER_H
#define FERMATA_TEXT_JSON_WRITER_H

#include "base/buffer.h"
#include "text/json.h"

void json_begin_object(Buffer *out, const char *name);
void json_end_object(Buffer *out);
void json_begin_array(Buffer *out, const char *name);
void json_end_array(Buffer *out);

void json_put_null(Buffer *out, const char *name);
void json_put_bool(Buffer *out, const char *name, bool value);
void json_put_text(Buffer *out, const char *name, Str text);
/* NULL is written as null. */
void json_put_c(Buffer *out, const char *name, const char *text);
void json_put_count(Buffer *out, const char *name, uint64_t count);
/* What is not finite is written as null. */
void json_put_real(Buffer *out, const char *name, double value);

/* Ids and times are written as strings, so that all 64 bits survive any JSON reader. */
void json_put_id(Buffer *out, const char *name, uint64_t id);
void json_put_time(Buffer *out, const char *name, int64_t time);

/* `json` is a whole value, already valid. */
void json_put_raw(Buffer *out, const char *name, Str json);

/* A value that json_parse has read. */
void json_put_tree(Buffer *out, const char *name, const Json *value);

/* Just the quoted text, with no comma before it. */
void json_append_string(Buffer *out, Str text);

/* The fewest digits that read back as the same double. */
void append_shortest_real(Buffer *out, double value);

#endif
