/* places.h: between anchors and rows.
 *
 * An op's anchor is its id and a cycle in its life, which tells apart ops that reuse an id. A
 * phase's adds its lane and stage, and its cycle is the phase's start. */
#ifndef FERMATA_PIPELINE_PLACES_H
#define FERMATA_PIPELINE_PLACES_H

#include "pipeline/pipeline.h"
#include "pipeline/rows.h"

/* `phase` may be NULL. */
Anchor anchor_of(const Pipeline *pipeline, const Op *op, const Phase *phase);

/* The same as a VALUE_LINK, whose text is in `scratch`. */
Value link_to(const Pipeline *pipeline, const Op *op, const Phase *phase, Buffer *scratch);

/* The caller releases `row`. `phase` is NULL if the anchor names none that exists. */
Status anchor_resolve(Pipeline *pipeline, const Anchor *anchor, Error *error, Row *row,
                      const Phase **phase);

#endif
