#include "native/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Zeroed when there is nothing there. */
static struct stat facts_of(const char *path)
{
    struct stat facts;
    int outcome = path_is_stdin(path) ? fstat(STDIN_FILENO, &facts) : stat(path, &facts);
    return outcome == 0 ? facts : (struct stat){0};
}

bool path_is_lasting(const char *path)
{
    Str text = str_from_c(path);
    bool is_descriptor = path_is_stdin(path) || str_is(text, "/dev/stdin") ||
                         str_starts_with(text, STR("/dev/fd/")) ||
                         str_starts_with(text, STR("/proc/"));
    return !is_descriptor && S_ISREG(facts_of(path).st_mode);
}

bool path_is_read_once(const char *path)
{
    mode_t mode = facts_of(path).st_mode;
    return path_is_stdin(path) || (mode && !S_ISREG(mode) && !S_ISDIR(mode));
}

bool path_names_file(const char *path, const struct stat *file)
{
    struct stat facts;
    int outcome = path_is_stdin(path) ? fstat(STDIN_FILENO, &facts) : stat(path, &facts);
    return outcome == 0 && facts.st_dev == file->st_dev && facts.st_ino == file->st_ino;
}

bool is_folder(const char *path)
{
    return !path_is_stdin(path) && S_ISDIR(facts_of(path).st_mode);
}

uint64_t file_size(const char *path)
{
    struct stat facts = facts_of(path);
    return S_ISREG(facts.st_mode) ? (uint64_t)facts.st_size : 0;
}

void file_word_errno(Error *error)
{
    if (errno == ENOENT || errno == ENOTDIR)
        error_word(error, "no such file or folder; check the path");
    else if (errno == EACCES)
        error_word(error, "permission denied; make it readable to you");
    else if (errno == EISDIR)
        error_word(error, "the folder holds no trace");
    else
        error_word(error, "cannot be read: %s", strerror(errno));
}

Status file_open(const char *path, int *file, Error *error)
{
    /* Without O_NONBLOCK, opening a named pipe would wait here for its writer. */
    *file = path_is_stdin(path) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (*file >= 0)
        return STATUS_OK;
    file_word_errno(error);
    return STATUS_UNREADABLE;
}
