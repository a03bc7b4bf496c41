/* loose_json.h: what V8 writes and calls JSON, walked in one pass.
 *
 * It differs from text/json_scan.h in where a string ends. V8 leaves some quotes unescaped, so a
 * quote ends one only if the next character after any space is one of `, : } ]`.
 *
 *     FOR_MEMBERS(walk) {
 *         if (walk_key_is(walk, "id"))
 *             id = walk_index(walk);
 *         else
 *             walk_skip(walk);
 *     }
 *
 * A value of the wrong type is skipped, and reads as absent. Faults and failures are sticky. */
#ifndef FERMATA_GRAPH_READ_LOOSE_JSON_H
#define FERMATA_GRAPH_READ_LOOSE_JSON_H

#include "base/buffer.h"
#include "base/intern.h"
#include "base/warnings.h"

/* Finds where a value ends, in text that may still grow. Zeroed means at the value's start. */
typedef struct Skipper {
    size_t offset;
    size_t depth;
    bool is_in_string;
} Skipper;

/* True once the value is whole: `offset` is then its size. It only counts brackets. */
bool skipper_run(Skipper *skipper, Str text);

typedef struct Walk {
    const char *next;
    const char *end;
    Str key; /* the last that was read, as it is written */
    bool is_faulty;
    Status status;
    Interner *texts;
    Buffer *scratch;
    Warnings *warnings; /* of what was repaired */
} Walk;

/* The next byte after any space, which stays untaken; or NUL at the end. */
static inline char walk_peek(Walk *walk)
{
    while (walk->next < walk->end && is_space(*walk->next))
        walk->next++;
    return (char)(walk->next < walk->end ? *walk->next : '\0');
}

/* These say whether a member or an element follows. The first two read its key. */
bool walk_first_member(Walk *walk);
bool walk_next_member(Walk *walk);
bool walk_first_element(Walk *walk);
bool walk_next_element(Walk *walk);

/* The body must take one value. */
#define FOR_MEMBERS(walk)                                                                          \
    for (bool more = walk_first_member(walk); more; more = walk_next_member(walk))
#define FOR_ELEMENTS(walk)                                                                         \
    for (bool more = walk_first_element(walk); more; more = walk_next_element(walk))

/* With its colon. */
bool walk_take_key(Walk *walk);

static inline bool walk_key_is(const Walk *walk, const char *name)
{
    return str_is(walk->key, name);
}

/* A key that is an id, or UINT32_MAX. */
uint32_t walk_key_index(const Walk *walk);

void walk_skip(Walk *walk);

/* A whole number in [low, high], or else `low`. */
int64_t walk_integer(Walk *walk, int64_t low, int64_t high);

/* From 0, or UINT32_MAX. */
static inline uint32_t walk_index(Walk *walk)
{
    return (uint32_t)walk_integer(walk, -1, INT32_MAX);
}

/* From 0, or -1. */
static inline int32_t walk_offset(Walk *walk)
{
    return (int32_t)walk_integer(walk, -1, INT32_MAX - 1);
}

/* `true`, or a number other than 0. */
bool walk_bool(Walk *walk);

/* A string's value, as valid UTF-8. It is good until the next is read. */
Str walk_string(Walk *walk);

/* Numbers in `texts`, where 0 must be the empty one. */
uint32_t walk_intern(Walk *walk, Str text);

static inline uint32_t walk_text(Walk *walk)
{
    return walk_intern(walk, walk_string(walk));
}

static inline void walk_keep_status(Walk *walk, Status status)
{
    if (status != STATUS_OK)
        walk->status = status;
}

/* Appends to an array, with the walk's sticky failure. `item` must have no side effect. */
#define WALK_APPEND(walk, array, item)                                                             \
    walk_keep_status((walk), ARRAY_APPEND((walk)->scratch->host, array, item))

#endif
