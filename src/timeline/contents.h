/* contents.h: the slices, samples and arrows in a scope, numbered so that they can be read in runs.
 *
 * Slices come lane by lane, as the lanes are shown. */
#ifndef FERMATA_TIMELINE_CONTENTS_H
#define FERMATA_TIMELINE_CONTENTS_H

#include "timeline/scope.h"

typedef enum ContentKind {
    CONTENT_SLICES,
    CONTENT_SAMPLES,
    CONTENT_LINKS, /* that have both ends in the scope */
} ContentKind;

/* For a sample, `source` is its track; for a slice its lane; for a link, 0. */
typedef Status ContentVisitor(void *context, uint32_t source, uint32_t index);

uint64_t contents_count(const Scope *scope, ContentKind kind);

/* Those from `first` up to `end`, as far as there are any. */
Status contents_visit(const Scope *scope, ContentKind kind, uint64_t first, uint64_t end,
                      ContentVisitor *visitor, void *context);

#endif
