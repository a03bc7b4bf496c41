/* json.h: a small JSON text, such as a request, read whole into a tree in an arena. */
#ifndef FERMATA_TEXT_JSON_H
#define FERMATA_TEXT_JSON_H

#include "base/arena.h"
#include "base/buffer.h"

enum {
    JSON_DEPTH_LIMIT = 64
};

typedef enum JsonType {
    JSON_NULL,
    JSON_FALSE,
    JSON_TRUE,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT,
} JsonType;

typedef struct Json {
    JsonType type;
    Str name; /* of a member of an object */
    Str text; /* a string's value, or a number as written so that no digit is lost; NUL follows */
    struct Json *first_child;
    struct Json *next;
} Json;

/* A failure is STATUS_BAD_REQUEST, worded with the byte's position. */
Status json_parse(Arena *arena, Str text, const Json **root, Error *error);

/* Takes the escape that `text` starts with. False, taking nothing, if JSON has no such one. */
bool json_take_escape(Str *text, uint32_t *character);

/* Appends bytes that are the same only for the same name and value: a key for a cache. */
void json_append_key(Buffer *key, const Json *value);

/* NULL if `object` is NULL or no object, or if the member is absent or null. */
const Json *json_member(const Json *object, const char *name);

#endif
