/* describe.h: what the parts of describe.c share. ui/listing/replies.ts has the shapes. */
#ifndef FERMATA_LISTING_DESCRIBE_H
#define FERMATA_LISTING_DESCRIBE_H

#include "listing/lens.h"

/* The members `cost`, `share` and `counts`; and `bar` and `heat`, which `peak` scales. */
void describe_cost(const Listing *listing, const Lens *lens, Tally tally, uint64_t peak,
                   Buffer *out);

/* The members `lines` and `arrows`, for `count` lines from `first`, and marked for a `search`. */
Status describe_lines(Listing *listing, const Lens *lens, Params *params, Buffer *out);

#endif
