/* nvtx_routes.h: Quent's two routes for NVTX data, as requests of the engine.
 *
 *     GET  /api/nvtx/contexts/CONTEXT/catalog?query_start=NS
 *     POST /api/nvtx/contexts/CONTEXT/viewport?query_start=NS
 *
 * CONTEXT is a trace's id, or its capture's uuid. */
#ifndef FERMATA_SERVER_NVTX_ROUTES_H
#define FERMATA_SERVER_NVTX_ROUTES_H

#include "engine/engine.h"

typedef struct NvtxRoute {
    const char *method; /* NULL if the path is neither route */
    const char *verb;
    Str context;
} NvtxRoute;

NvtxRoute nvtx_route_of(const char *path);

/* As engine_request. `query_start` may be empty. */
void nvtx_route_ask(Engine *engine, NvtxRoute route, Str query_start, Str body, Reply *reply);

#endif
