/* paths.h: from the paths that a user gave to the files that they mean. */
#ifndef FERMATA_NATIVE_PATHS_H
#define FERMATA_NATIVE_PATHS_H

#include "base/arena.h"
#include "base/memory.h"

typedef struct Paths {
    Arena arena;
    ARRAY_OF(const char *) list; /* "-" is standard input */
} Paths;

Paths paths_make(Host *host);
void paths_free(Paths *paths);

typedef bool PathFilter(void *context, const char *path);

/* Adds the files directly in a folder that pass `filter`, by name and without hidden ones. Else it
 * adds the path itself, also that of a folder with no such file: opening it then says so. */
Status paths_add(Paths *paths, const char *path, PathFilter *filter, void *context);

static inline bool path_is_stdin(const char *path)
{
    return str_is(STR("-"), path);
}

/* Whether it names a file that will be the same one another day: no pipe, and no /dev/stdin. */
bool path_is_lasting(const char *path);

/* A descriptor to read from, or a failure worded without the path. `size` is 0 for a pipe. */
Status path_open(const char *path, int *file, uint64_t *size, Error *error);

#endif
