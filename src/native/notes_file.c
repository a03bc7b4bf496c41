#include "native/notes_file.h"

#include "base/arena.h"
#include "base/buffer.h"
#include "base/number.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define NOTES_SUFFIX ".fermata.json"

enum {
    NOTES_SIZE_LIMIT = 64 << 20,
    READ_SIZE = 16 << 10,
    LOCK_TRIES = 400,
    LOCK_PAUSE_MILLISECONDS = 5,
};

typedef struct NotesFile {
    NotesVisit *visit;
    Arena arena;
    const char *folder;
    const char *path;
    const char *fallback; /* read while there is nothing at `path`; or NULL */
    bool is_in_state_folder;
    Buffer stored;
} NotesFile;

static Status fail_for_errno(const NotesFile *file, const char *path, const char *action)
{
    return FAIL(file->visit->error, STATUS_NOTES_FAILED, "%s: cannot be %s: %s", path, action,
                strerror(errno));
}

static const char *folder_of(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? arena_copy(arena, str_between(path, slash + 1)).data : ".";
}

/* NULL when there is no such folder, or no fingerprint yet. */
static const char *state_path(NotesFile *file)
{
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    bool has_state = state && state[0] == '/';
    if (!file->visit->fingerprint.size || !(has_state || (home && home[0])))
        return NULL;
    return arena_printf(&file->arena, "%s%s/fermata/notes/%.*s.json", has_state ? state : home,
                        has_state ? "" : "/.local/state", STR_QUOTE(file->visit->fingerprint))
        .data;
}

/* Each place is the other's fallback, so notes are still found after a folder's rights change. */
static Status choose_place(NotesFile *file)
{
    const char *trace = file->visit->path;
    const char *beside = trace ? arena_printf(&file->arena, "%s" NOTES_SUFFIX, trace).data : NULL;
    const char *in_state = state_path(file);
    file->is_in_state_folder = !trace || access(folder_of(&file->arena, trace), W_OK | X_OK) != 0;
    file->path = file->is_in_state_folder ? in_state : beside;
    file->fallback = file->is_in_state_folder ? beside : in_state;
    if (!file->path && !file->visit->fingerprint.size)
        return FAIL(file->visit->error, STATUS_BUSY, "notes can be kept once more has been read");
    if (!file->path)
        return FAIL(file->visit->error, STATUS_NOTES_FAILED,
                    "there is no folder to keep notes in; set XDG_STATE_HOME");
    file->folder = folder_of(&file->arena, file->path);
    return arena_status(&file->arena);
}

static Status read_all(NotesFile *file, const char *path, int descriptor)
{
    for (;;) {
        char *room = buffer_reserve(&file->stored, READ_SIZE);
        if (!room)
            return STATUS_NO_MEMORY;
        ssize_t count = read(descriptor, room, READ_SIZE);
        if (count == 0)
            return STATUS_OK;
        if (count < 0 && errno != EINTR)
            return fail_for_errno(file, path, "read");
        file->stored.size += count > 0 ? (size_t)count : 0;
        if (file->stored.size > NOTES_SIZE_LIMIT)
            return FAIL(file->visit->error, STATUS_NOTES_FAILED, "%s: is larger than %d MiB", path,
                        NOTES_SIZE_LIMIT >> 20);
    }
}

/* Sets `found` to the path, unless there is nothing there. */
static Status read_if_there(NotesFile *file, const char *path, const char **found)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0 && (errno == ENOENT || errno == ENOTDIR))
        return STATUS_OK;
    if (descriptor < 0)
        return fail_for_errno(file, path, "read");
    Status status = read_all(file, path, descriptor);
    close(descriptor);
    *found = path;
    return status;
}

static bool write_durably(const char *path, Str bytes, const struct stat *old)
{
    unlink(path);
    FILE *stream = fopen(path, "wbx");
    if (!stream)
        return false;
    if (old)
        fchmod(fileno(stream), old->st_mode & 0777);
    bool is_written = fwrite(bytes.data, 1, bytes.size, stream) == bytes.size &&
                      fflush(stream) == 0 && fsync(fileno(stream)) == 0;
    return fclose(stream) == 0 && is_written;
}

static Status replace(NotesFile *file, Str bytes)
{
    if (bytes.size > NOTES_SIZE_LIMIT)
        return FAIL(file->visit->error, STATUS_NOTES_FAILED,
                    "%s: would be larger than %d MiB; remove some notes", file->path,
                    NOTES_SIZE_LIMIT >> 20);
    /* Always the same name, so that the next change takes away what a crash has left. */
    const char *draft =
        arena_printf(&file->arena, "%s/.fermata-%ld.tmp", file->folder, (long)geteuid()).data;
    TRY(arena_status(&file->arena));
    struct stat old;
    bool has_old = stat(file->path, &old) == 0;
    if (write_durably(draft, bytes, has_old ? &old : NULL) && rename(draft, file->path) == 0)
        return STATUS_OK;
    Status status = fail_for_errno(file, file->path, "written");
    unlink(draft);
    return status;
}

static Status read_and_use(NotesFile *file)
{
    const char *found = NULL;
    TRY(read_if_there(file, file->path, &found));
    if (!found && file->fallback && access(file->fallback, R_OK) == 0)
        TRY(read_if_there(file, file->fallback, &found));
    Str stored = buffer_str(&file->stored);
    Str replacement = {0};
    TRY(file->visit->use(file->visit, found ? &stored : NULL, found ? found : file->path,
                         &replacement));
    return file->visit->changes ? replace(file, replacement) : STATUS_OK;
}

static void make_folders(Arena *arena, const char *folder)
{
    for (const char *slash = folder; (slash = strchr(slash + 1, '/'));)
        mkdir(arena_copy(arena, str_between(folder, slash)).data, 0700);
}

/* The folder is locked, since the file is replaced. Some network file systems have no locks; we go
 * on without, and only two changes in the same instant can then collide. */
static Status change_under_lock(NotesFile *file)
{
    if (file->is_in_state_folder)
        make_folders(&file->arena, file->folder);
    int folder = open(file->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return fail_for_errno(file, file->path, "written");
    int tries = 0;
    while (flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK && ++tries < LOCK_TRIES)
        poll(NULL, 0, LOCK_PAUSE_MILLISECONDS);
    Status status = tries < LOCK_TRIES
                        ? read_and_use(file)
                        : FAIL(file->visit->error, STATUS_NOTES_FAILED,
                               "%s: another program has locked its folder; try again", file->path);
    fsync(folder);
    close(folder);
    return status;
}

bool is_notes_file(const char *path)
{
    Str name = str_from_c(path);
    return str_is(str_skip(name, name.size - MIN(name.size, strlen(NOTES_SUFFIX))), NOTES_SUFFIX);
}

Status notes_file_visit(Host *host, NotesVisit *visit)
{
    NotesFile file = {.visit = visit, .arena = arena_make(host), .stored = buffer_make(host)};
    Status status = choose_place(&file);
    if (status == STATUS_OK)
        status = visit->changes ? change_under_lock(&file) : read_and_use(&file);
    buffer_free(&file.stored);
    arena_free(&file.arena);
    return status;
}
