/* wasm_host.h: the Host inside a WebAssembly module. Tasks run inline; the rest is imports.h. */
#ifndef FERMATA_WASM_WASM_HOST_H
#define FERMATA_WASM_WASM_HOST_H

#include "base/host.h"

Host wasm_host_make(void);

#endif
