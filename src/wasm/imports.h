/* imports.h: all that the module asks of the JavaScript around it, as the object `host`. */
#ifndef FERMATA_WASM_IMPORTS_H
#define FERMATA_WASM_IMPORTS_H

#include "base/host.h"

#define IMPORT(name) __attribute__((import_module("host"), import_name(#name))) host_##name

double IMPORT(milliseconds)(void);

/* A Regex is any number but 0. For a wrong pattern it is 0, and the two texts of `size` bytes are
 * filled in. The engine behind it must take linear time: JavaScript's own does not. */
Regex *IMPORT(compile_regex)(const char *pattern, size_t pattern_size, bool ignore_case,
                             char *reason, char *fragment, size_t size);
/* Unless `span` is NULL, it gets the match's start and end, in bytes. */
bool IMPORT(match_regex)(const Regex *regex, const char *text, size_t size, uint32_t span[2]);
void IMPORT(free_regex)(Regex *regex);

/* The size of the notes kept under a key, or -1. Unless `room` is NULL, it gets their bytes. */
int32_t IMPORT(read_notes)(const char *key, size_t key_size, char *room);
bool IMPORT(write_notes)(const char *key, size_t key_size, const char *bytes, size_t size);

#endif
