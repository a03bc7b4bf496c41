/* json_scan.h: JSON of any size, read in place and fast, as trace writers really write it.
 *
 * Nothing is allocated and nothing recurses. A string may hold raw control characters, bytes that
 * are not UTF-8, and unknown escapes. The text may stop anywhere: the scan then says so, and the
 * caller tries again with more.
 *
 *     JsonScan scan = json_scan(text);
 *     for (bool more = json_scan_open(&scan); more; more = json_scan_on(&scan))
 *         use(json_scan_key(&scan), json_scan_value(&scan));      (in two statements)
 *     if (scan.fault)
 *         ... */
#ifndef FERMATA_TEXT_JSON_SCAN_H
#define FERMATA_TEXT_JSON_SCAN_H

#include "text/json.h"

enum {
    JSON_SCAN_CHECKED_DEPTH = 64 /* deeper than this, any closing bracket fits any opening one */
};

typedef enum JsonFault {
    JSON_SOUND,
    JSON_CUT,
    JSON_INVALID,
} JsonFault;

/* A fault is sticky. */
typedef struct JsonScan {
    const char *next;
    const char *end;
    JsonFault fault;
} JsonScan;

/* A value as it is written, a string without its quotes. Zeroed means null. */
typedef struct JsonToken {
    JsonType type;
    bool is_plain; /* a string of ASCII without escapes */
    Str text;
} JsonToken;

static inline JsonScan json_scan(Str text)
{
    return (JsonScan){text.data, text.size ? text.data + text.size : text.data, JSON_SOUND};
}

/* Take the "{" of an object, and then each "," or its "}". They say whether a member follows. */
bool json_scan_open(JsonScan *scan);
bool json_scan_on(JsonScan *scan);

/* With its colon. */
JsonToken json_scan_key(JsonScan *scan);
JsonToken json_scan_value(JsonScan *scan);

typedef struct JsonMember {
    Str key; /* as it is written */
    JsonToken value;
} JsonMember;

/* The calls above in one tight loop, after json_scan_open has said that a member follows. Returns
 * how many members it has found; `more` says whether the object has others. */
size_t json_scan_members(JsonScan *scan, JsonMember *members, size_t room, bool *more);

/* The last member of that name, or null. `object` is a token that was scanned without fault. */
JsonToken json_token_find(JsonToken object, Str name);

static inline JsonToken json_token_member(JsonToken object, const char *name)
{
    return object.type == JSON_OBJECT ? json_token_find(object, str_from_c(name)) : (JsonToken){0};
}

/* A string's value, as valid UTF-8; any other token as it is written. It may lie in `scratch`,
 * whose status tells whether all is there. */
Str json_token_unescaped(JsonToken token, Buffer *scratch);

static inline Str json_token_text(JsonToken token, Buffer *scratch)
{
    bool is_as_written = token.is_plain || token.type != JSON_STRING;
    return is_as_written ? token.text : json_token_unescaped(token, scratch);
}

/* A number, quoted or not, times 10 to the power `shift`, rounded to the nearest whole, halves
 * away from zero, exactly. False if it is no number or does not fit. */
bool json_token_scaled(JsonToken token, int shift, int64_t *value);
bool json_token_real(JsonToken token, double *value);

/* Appends a scanned value as strict and compact JSON, as json_writer.h does. */
void json_put_token(Buffer *out, const char *name, JsonToken token);
/* The same, with no comma before it. */
void json_append_token(Buffer *out, JsonToken token);

#endif
