/* file.h: what a path names, and opening it to be read. "-" is standard input. */
#ifndef FERMATA_NATIVE_FILE_H
#define FERMATA_NATIVE_FILE_H

#include "base/status.h"
#include "base/str.h"

#include <sys/stat.h>

static inline bool path_is_stdin(const char *path)
{
    return str_is(STR("-"), path);
}

/* Whether it names a file that will be the same one another day: no pipe, and no /dev/stdin. */
bool path_is_lasting(const char *path);

/* Whether what has been read of it is gone: a pipe, a device, or standard input. */
bool path_is_read_once(const char *path);

/* By identity and not by name, so that a link cannot get an input overwritten. */
bool path_names_file(const char *path, const struct stat *file);

bool is_folder(const char *path);

/* 0 for anything but a regular file. */
uint64_t file_size(const char *path);

/* A descriptor to read from. These two word a failure without the path. */
Status file_open(const char *path, int *file, Error *error);
void file_word_errno(Error *error);

#endif
