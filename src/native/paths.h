/* paths.h: from the paths that a user gave to the traces that they mean. */
#ifndef FERMATA_NATIVE_PATHS_H
#define FERMATA_NATIVE_PATHS_H

#include "engine/grouping.h"

/* Every member's path, and every source's name, ends in a NUL. */
typedef struct Paths {
    Arena arena;
    Cache *cache;
    Groups traces;
} Paths;

Paths paths_make(Cache *cache);
void paths_free(Paths *paths);

/* Each path is a file, a folder, or "-". One that cannot be read gives a trace that will fail. */
Status paths_add(Paths *paths, char *const *given, size_t count);

/* One trace, of a lead and all the parts in a file or below a folder. One of them may be NULL. */
Status paths_add_set(Paths *paths, const char *lead, const char *parts, Error *error);

/* Adds a file to every trace so far, as the companion of its format. */
Status paths_add_companion(Paths *paths, const char *path, Error *error);

#endif
