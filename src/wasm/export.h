/* export.h: how a function becomes one of the module's exports. */
#ifndef FERMATA_WASM_EXPORT_H
#define FERMATA_WASM_EXPORT_H

/* Declares first, as -Wmissing-prototypes wants of every function that is not static. */
#define EXPORT(type, name, parameters)                                                             \
    __attribute__((export_name(#name))) type module_##name parameters;                             \
    type module_##name parameters

#endif
