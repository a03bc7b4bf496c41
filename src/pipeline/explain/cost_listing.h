/* cost_listing.h: costs as a Listing: one routine, in address order, in whole cycles. */
#ifndef FERMATA_PIPELINE_EXPLAIN_COST_LISTING_H
#define FERMATA_PIPELINE_EXPLAIN_COST_LISTING_H

#include "listing/listing.h"
#include "pipeline/explain/costs.h"

typedef struct CostListing {
    Listing listing;
    const Costs *costs;
    const Instruction **lines;
    Arena arena;
} CostListing;

CostListing cost_listing_make(Workspace workspace, const Costs *costs);
void cost_listing_free(CostListing *made);

/* Once the costs are complete. With none, the listing has no routine. */
Status cost_listing_fill(CostListing *made);

#endif
