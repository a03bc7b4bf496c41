/* censuses.h: the census of a whole trace, and of the spans that requests name. */
#ifndef FERMATA_PIPELINE_CENSUSES_H
#define FERMATA_PIPELINE_CENSUSES_H

#include "pipeline/pipeline.h"

/* Takes pipeline->census a step further, from its beginning if it has been freed. */
Status pipeline_step_census(Pipeline *pipeline);

/* The whole trace's, once it has been read. Before that, of what there is, while that is little.
 * Else STATUS_BUSY. */
Status pipeline_whole_census(Pipeline *pipeline, Error *error, const Census **census);

/* For the parameter `cycles`, or the whole without it. STATUS_BUSY until it has been taken. */
Status pipeline_census(Pipeline *pipeline, Params *params, const Census **census);

/* STATUS_BUSY until the trace has loaded, and its census is done. */
Status pipeline_require_loaded(Pipeline *pipeline, Error *error);

/* Reads `cycles`, and cuts it to the trace's. */
Range pipeline_span_from_params(const Pipeline *pipeline, Params *params);

#endif
