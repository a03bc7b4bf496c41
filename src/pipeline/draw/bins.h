/* bins.h: an Outline for each line of pixels, at a cost that follows the pixels and not the rows.
 *
 * Bins start at multiples of their size, so they do not shimmer while the view scrolls. They are
 * filled from the coarsest summaries that fit in one: runs of pages, groups of rows, or ops. A
 * summary belongs to the bin it starts in, or to the first if it reaches in from above, so nothing
 * is ever left out or more than a bin off. */
#ifndef FERMATA_PIPELINE_DRAW_BINS_H
#define FERMATA_PIPELINE_DRAW_BINS_H

#include "pipeline/rows.h"

typedef struct Bins {
    double rows_per_bin;
    uint64_t first; /* the number of items[0], counting bins from the top of the trace */
    size_t count;
    Outline *items; /* in cycles; the caller frees it */
} Bins;

/* Covers the `shown` rows. Needs rows_per_bin >= 1. */
Status bins_fill(Bins *bins, Pages *pages, Range shown, double rows_per_bin, bool hide_flushed);

/* The envelope of all the `shown` rows, in cycles. It may take in a few rows on either side. */
Status bins_envelope(Pages *pages, Range shown, bool hide_flushed, Envelope *envelope);

#endif
