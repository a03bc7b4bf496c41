#include "native/folder.h"

#include "base/intern.h"
#include "native/notes_file.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct Walk {
    Arena *arena;
    size_t root_size;
    bool takes_hidden;
    ARRAY_OF(Str) folders; /* each with its slash, in the order they are entered */
    Interner entered;      /* by device and inode */
    Members *members;
} Walk;

static int compare_paths(const void *left, const void *right)
{
    return str_compare(*(const Str *)left, *(const Str *)right);
}

static int compare_members(const void *left, const void *right)
{
    return str_compare(((const Member *)left)->path, ((const Member *)right)->path);
}

static bool is_listed(const Walk *walk, const char *name)
{
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return false;
    return (name[0] != '.' || walk->takes_hidden) && !is_notes_file(name);
}

static Status add_entry(Walk *walk, Str folder, const char *name, bool takes_files)
{
    Host *host = walk->arena->host;
    Str path = arena_printf(walk->arena, "%s%s", folder.data, name);
    TRY(arena_status(walk->arena));
    struct stat facts;
    if (!is_listed(walk, name) || stat(path.data, &facts) != 0)
        return STATUS_OK;
    if (S_ISDIR(facts.st_mode))
        return ARRAY_APPEND(host, &walk->folders, arena_printf(walk->arena, "%s/", path.data));
    Member member = member_make(path, path.size - walk->root_size, (uint64_t)facts.st_size);
    return takes_files && S_ISREG(facts.st_mode) ? ARRAY_APPEND(host, walk->members, member)
                                                 : STATUS_OK;
}

static Status note_entering(Walk *walk, DIR *entries, bool *is_new)
{
    struct stat facts = {0};
    fstat(dirfd(entries), &facts);
    uint64_t identity[] = {facts.st_dev, facts.st_ino};
    uint32_t before = interner_count(&walk->entered);
    uint32_t number = 0;
    TRY(interner_add(&walk->entered, (Str){(const char *)identity, sizeof identity}, &number));
    *is_new = number == before;
    return STATUS_OK;
}

/* It is listed like a file, so that reading it fails and the user hears why. */
static Status add_shut_folder(Walk *walk, Str folder)
{
    Member member = {folder, str_skip(folder, walk->root_size), .size = 0};
    return member.name.size ? ARRAY_APPEND(walk->arena->host, walk->members, member) : STATUS_OK;
}

/* Subfolders are put in order, so that of two ways to one the same is always taken. */
static Status enter(Walk *walk, Str folder, bool takes_files)
{
    DIR *entries = opendir(folder.data);
    if (!entries)
        return add_shut_folder(walk, folder);
    size_t first = walk->folders.count;
    bool is_new = false;
    Status status = note_entering(walk, entries, &is_new);
    for (const struct dirent *entry; status == STATUS_OK && is_new && (entry = readdir(entries));)
        status = add_entry(walk, folder, entry->d_name, takes_files);
    closedir(entries);
    qsort(walk->folders.items + first, walk->folders.count - first, sizeof(Str), compare_paths);
    TRY(status);
    return arena_status(walk->arena);
}

Status folder_list(Arena *arena, const char *folder, FolderDepth depth, Members *members)
{
    Str root = arena_printf(arena, "%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    Walk walk = {arena, root.size, depth & FOLDER_HIDDEN, .entered = interner_make(arena->host),
                 .members = members};
    size_t first = members->count;
    Status status = ARRAY_APPEND(arena->host, &walk.folders, root);
    if (status == STATUS_OK)
        status = enter(&walk, root, depth & FOLDER_TOP);
    for (size_t i = 1; status == STATUS_OK && depth & FOLDER_BELOW && i < walk.folders.count; i++)
        status = enter(&walk, walk.folders.items[i], true);
    interner_free(&walk.entered);
    memory_free(arena->host, walk.folders.items);
    if (members->count > first)
        qsort(members->items + first, members->count - first, sizeof(Member), compare_members);
    return status;
}
