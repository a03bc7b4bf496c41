/* zoom_index.h: the summary of any run of leaves, without visiting them all.
 *
 * A zoomed-out frame asks once per pixel, so its cost follows the window's size and not the
 * trace's length. What a summary is belongs to the caller, who gives its size and how two merge.
 * Each level merges ZOOM_FAN_OUT summaries of the one below, so the levels add a seventh to the
 * leaves, and setting a leaf or asking for a run takes O(log n) merges. */
#ifndef FERMATA_STORE_ZOOM_INDEX_H
#define FERMATA_STORE_ZOOM_INDEX_H

#include "base/buffer.h"

enum {
    ZOOM_FAN_OUT = 8,
    ZOOM_LEVEL_COUNT = 8, /* queries stay logarithmic up to 8^8 leaves, and right beyond */
};

/* Adds `later` to `into`. It must be associative; it need not be commutative. */
typedef void ZoomMerge(void *into, const void *later);

typedef struct ZoomIndex {
    size_t summary_size;
    ZoomMerge *merge;
    size_t leaf_count;
    Buffer levels[ZOOM_LEVEL_COUNT]; /* leaves first; above them, only complete groups */
} ZoomIndex;

void zoom_index_init(ZoomIndex *index, Host *host, size_t summary_size, ZoomMerge *merge);
void zoom_index_free(ZoomIndex *index);

/* Replaces a leaf, or appends one when leaf == leaf_count. On failure nothing has changed. */
Status zoom_index_set(ZoomIndex *index, size_t leaf, const void *summary);
void zoom_index_truncate(ZoomIndex *index, size_t leaf_count);

const void *zoom_index_leaf(const ZoomIndex *index, size_t leaf);

/* Merges the leaves [first, end), in order, into `into`. */
void zoom_index_merge(const ZoomIndex *index, size_t first, size_t end, void *into);

typedef enum Verdict {
    VERDICT_NO,
    VERDICT_MAYBE, /* the summary cannot tell */
    VERDICT_YES,
} Verdict;

/* `leaf` is SIZE_MAX for a summary of several. For one leaf, the judge must decide. */
typedef Verdict ZoomJudge(void *context, const void *summary, size_t leaf);

/* Whether any of the leaves [first, end) is judged yes. Looks inside only where it may be. */
bool zoom_index_any(const ZoomIndex *index, size_t first, size_t end, ZoomJudge *judge,
                    void *context);

#endif
