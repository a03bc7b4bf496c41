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

/* Members of an open object: the `line` that is next below the parameter `line` in cost, or with
 * `hotter` next above, and its `key`. Without `line`, the costliest. Reads `reason`. */
Status cost_listing_describe_neighbour(const CostListing *made, Params *params, Buffer *out);

#endif
