/* sought.h: what a search looks for, so that a view can mark the same lines. */
#ifndef FERMATA_LISTING_SOUGHT_H
#define FERMATA_LISTING_SOUGHT_H

#include "listing/listing.h"
#include "text/pattern.h"

/* Zeroed means one that needs no freeing. */
typedef struct Sought {
    Pattern pattern;
    bool is_empty; /* then it is every instruction */
    Buffer scratch;
    Buffer squeezed;
    bool spans_words; /* or may */
    bool is_offset;   /* such as 0x370, which also finds the instruction that starts there */
    uint64_t offset;
} Sought;

/* Reads `pattern`, `regex` and `case`. */
Status sought_init(Sought *sought, Host *host, Params *params);
void sought_free(Sought *sought);
Status sought_status(const Sought *sought);

/* A line matches as it is written, or with each run of spaces made one, as lists show it. */
bool sought_is_at(Sought *sought, Site site);

/* Leaves the squeezed line in sought->squeezed. `match` may be NULL. */
bool sought_find_squeezed(Sought *sought, Site site, Str *match);

/* For a result's `snippets`. `match` lies in sought->squeezed, or is empty. */
Value sought_snippets(const Sought *sought, Str match, Buffer *out);

#endif
