#include "native/paths.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

Paths paths_make(Host *host)
{
    return (Paths){.arena = arena_make(host)};
}

void paths_free(Paths *paths)
{
    memory_free(paths->arena.host, paths->list.items);
    arena_free(&paths->arena);
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static Status add_entries(Paths *paths, const char *folder, DIR *entries, PathFilter *filter,
                          void *context)
{
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (const struct dirent *entry; (entry = readdir(entries));) {
        const char *path = arena_printf(&paths->arena, "%s%s%s", folder, slash, entry->d_name).data;
        TRY(arena_status(&paths->arena));
        struct stat facts;
        if (entry->d_name[0] != '.' && stat(path, &facts) == 0 && S_ISREG(facts.st_mode) &&
            filter(context, path))
            TRY(ARRAY_APPEND(paths->arena.host, &paths->list, path));
    }
    return STATUS_OK;
}

Status paths_add(Paths *paths, const char *path, PathFilter *filter, void *context)
{
    size_t first = paths->list.count;
    DIR *entries = path_is_stdin(path) ? NULL : opendir(path);
    if (entries) {
        Status status = add_entries(paths, path, entries, filter, context);
        closedir(entries);
        TRY(status);
    }
    if (paths->list.count == first)
        return ARRAY_APPEND(paths->arena.host, &paths->list, path);
    qsort(paths->list.items + first, paths->list.count - first, sizeof path, compare_paths);
    return STATUS_OK;
}

bool path_is_lasting(const char *path)
{
    Str text = str_from_c(path);
    struct stat facts;
    bool is_descriptor = path_is_stdin(path) || str_is(text, "/dev/stdin") ||
                         str_starts_with(text, STR("/dev/fd/")) ||
                         str_starts_with(text, STR("/proc/"));
    return !is_descriptor && stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

static Status refuse_for_errno(Error *error)
{
    if (errno == ENOENT || errno == ENOTDIR)
        return FAIL(error, STATUS_UNREADABLE, "no such file or folder; check the path");
    if (errno == EACCES)
        return FAIL(error, STATUS_UNREADABLE, "permission denied; make it readable to you");
    return FAIL(error, STATUS_UNREADABLE, "cannot be opened: %s", strerror(errno));
}

Status path_open(const char *path, int *file, uint64_t *size, Error *error)
{
    /* Without O_NONBLOCK, opening a named pipe would wait here for its writer. */
    *file = path_is_stdin(path) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (*file < 0)
        return refuse_for_errno(error);
    struct stat facts = {0};
    fstat(*file, &facts);
    *size = S_ISREG(facts.st_mode) ? (uint64_t)facts.st_size : 0;
    if (!S_ISDIR(facts.st_mode))
        return STATUS_OK;
    close(*file);
    return FAIL(error, STATUS_UNREADABLE, "the folder holds no trace");
}
