/* patches.h: the patch table, for ops that get a line after their page was sealed.
 *
 * An op that never ends is sealed with its neighbours, so it pins nothing. If a line comes for it,
 * it is revived here. A sealed page never changes: now and then the table is folded, which writes
 * a new page for each one that has patches. So the table stays small, and no reader needs to
 * look in it. Until the fold, readers see the op as it was sealed. */
#ifndef FERMATA_PIPELINE_PATCHES_H
#define FERMATA_PIPELINE_PATCHES_H

#include "pipeline/pages.h"

typedef struct Patch {
    uint64_t row;
    LiveOp *live;
} Patch;

typedef struct Patches {
    Pages *pages;
    OpPool *pool;
    ARRAY_OF(Patch) list;
    size_t heap_size; /* the account of its ops */
} Patches;

void patches_free(Patches *patches);

/* The row must be in a sealed page, and have no patch. */
Status patches_revive(Patches *patches, uint64_t row, LiveOp **live);

bool patches_are_full(const Patches *patches);

/* Empties the table. Its ops are gone afterwards, also when it fails. */
Status patches_fold(Patches *patches);

#endif
