/* wasm_host.h: the Host inside a WebAssembly module. Tasks run inline, and pages spill to the
 * module's own memory, up to a limit. */
#ifndef FERMATA_WASM_WASM_HOST_H
#define FERMATA_WASM_WASM_HOST_H

#include "base/host.h"

typedef struct WasmHost {
    Host host;
    size_t spill_limit;
    size_t spill_size;
} WasmHost;

WasmHost wasm_host_make(size_t spill_limit);

#endif
