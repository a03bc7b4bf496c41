#include "native/paths.h"

#include "native/feed.h"
#include "native/file.h"
#include "native/folder.h"

#include <assert.h>
#include <stdlib.h>
#include <unistd.h>

typedef ARRAY_OF(Candidate) Candidates;

Paths paths_make(Cache *cache)
{
    return (Paths){.arena = arena_make(cache->host), .cache = cache};
}

void paths_free(Paths *paths)
{
    memory_free(paths->arena.host, paths->traces.items);
    arena_free(&paths->arena);
}

static Member named_member(const char *path)
{
    return member_make(str_from_c(path), strlen(path), file_size(path));
}

static Status add_candidate(Paths *paths, Member member, bool probes, Candidates *candidates)
{
    Candidate candidate = {.member = member};
    Status status = STATUS_OK;
    if (probes)
        status = feed_probe(paths->cache, member.path.data, &candidate.format, &(Error){0});
    if (status == STATUS_NO_MEMORY)
        return status;
    candidate.is_unknown = status == STATUS_UNKNOWN_FORMAT;
    return ARRAY_APPEND(paths->arena.host, candidates, candidate);
}

static Status add_listed(Paths *paths, const char *folder, FolderDepth depth,
                         Candidates *candidates)
{
    Members members = {0};
    Status status = folder_list(&paths->arena, folder, depth, &members);
    for (size_t i = 0; status == STATUS_OK && i < members.count; i++)
        status = add_candidate(paths, members.items[i], true, candidates);
    memory_free(paths->arena.host, members.items);
    return status;
}

/* A folder with no file stands for itself, and opening it then says so. */
static Status add_path(Paths *paths, const char *path, bool is_alone, Candidates *candidates)
{
    size_t first = candidates->count;
    if (is_folder(path)) {
        TRY(add_listed(paths, path, FOLDER_TOP, candidates));
        if (candidates->count == first ||
            grouping_needs_subfolders(candidates->items + first, candidates->count - first))
            TRY(add_listed(paths, path, FOLDER_BELOW, candidates));
    }
    if (candidates->count > first)
        return STATUS_OK;
    return add_candidate(paths, named_member(path), !is_alone, candidates);
}

/* Notes lie beside a folder, and "." has to be spelt out for that. */
static void complete_source(Paths *paths, Source *source)
{
    const char *name = arena_copy(&paths->arena, source->name).data;
    source->name = str_from_c(path_is_stdin(name) ? "stdin" : name);
    char *resolved = is_folder(name) ? realpath(name, NULL) : NULL;
    if (resolved)
        source->path = arena_copy(&paths->arena, str_from_c(resolved));
    else if (path_is_lasting(name))
        source->path = source->name;
    free(resolved);
}

Status paths_add(Paths *paths, char *const *given, size_t count)
{
    Candidates candidates = {0};
    size_t first = paths->traces.count;
    Status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < count; i++)
        status = add_path(paths, given[i], count == 1, &candidates);
    if (status == STATUS_OK)
        status = grouping_make(&paths->arena, candidates.items, candidates.count, &paths->traces);
    memory_free(paths->arena.host, candidates.items);
    for (size_t i = first; i < paths->traces.count; i++)
        complete_source(paths, &paths->traces.items[i].source);
    TRY(status);
    return arena_status(&paths->arena);
}

static Status list_set(Paths *paths, const char *lead, const char *parts, Members *members)
{
    if (lead) {
        TRY(ARRAY_APPEND(paths->arena.host, members, named_member(lead)));
        members->items[0].is_lead = true;
    }
    if (parts && is_folder(parts))
        return folder_list(&paths->arena, parts, FOLDER_ALL | FOLDER_HIDDEN, members);
    return parts ? ARRAY_APPEND(paths->arena.host, members, named_member(parts)) : STATUS_OK;
}

static Status add_set(Paths *paths, const char *name, const Members *members)
{
    Group group = {.source = {.name = str_from_c(name), .is_set = true}};
    group.members = arena_allocate(&paths->arena, members->count + 1, sizeof(Member));
    complete_source(paths, &group.source);
    TRY(arena_status(&paths->arena));
    for (; group.count < members->count; group.count++) {
        group.members[group.count] = members->items[group.count];
        group.source.size += members->items[group.count].size;
    }
    return ARRAY_APPEND(paths->arena.host, &paths->traces, group);
}

Status paths_add_set(Paths *paths, const char *lead, const char *parts, Error *error)
{
    assert(lead || parts);
    if (!lead && !parts)
        return STATUS_OK;
    if (parts && !path_is_stdin(parts) && access(parts, R_OK) != 0) {
        Error cause;
        file_word_errno(&cause);
        return FAIL(error, STATUS_UNREADABLE, "%s: %s", parts, cause.message);
    }
    Members members = {0};
    Status status = list_set(paths, lead, parts, &members);
    if (status == STATUS_OK)
        status = add_set(paths, lead ? lead : parts, &members);
    memory_free(paths->arena.host, members.items);
    return status;
}

/* What is read only once cannot be checked beforehand. */
static Status check_company(Paths *paths, const Group *group, const Format *given, const char *path,
                            Error *error)
{
    const Format *first = NULL;
    if (group->count)
        TRY(feed_probe(paths->cache, group->members[0].path.data, &first, error));
    if (first && !first->companion)
        return FAIL(error, STATUS_BAD_REQUEST, "%s: --perf goes with V8's traces, and this is %s",
                    group->source.name.data, first->title);
    if (first && given && format_beside(first, given) != first->companion)
        return FAIL(error, STATUS_BAD_REQUEST, "%s: --perf takes %s, and this is %s", path,
                    first->companion->title, given->title);
    return STATUS_OK;
}

/* It takes the place of one that was found in a folder. */
static Status add_last_member(Paths *paths, Group *group, Member member)
{
    Member *members = arena_allocate(&paths->arena, group->count + 1, sizeof(Member));
    if (!members)
        return STATUS_NO_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < group->count; i++) {
        if (group->members[i].is_companion)
            group->source.size -= group->members[i].size;
        else
            members[count++] = group->members[i];
    }
    members[count++] = member;
    group->members = members;
    group->count = count;
    group->source.is_set = true;
    group->source.size += member.size;
    return STATUS_OK;
}

Status paths_add_companion(Paths *paths, const char *path, Error *error)
{
    const Format *given;
    TRY(feed_probe(paths->cache, path, &given, error));
    for (size_t i = 0; i < paths->traces.count; i++) {
        TRY(check_company(paths, &paths->traces.items[i], given, path, error));
        TRY(add_last_member(paths, &paths->traces.items[i], named_member(path)));
    }
    return STATUS_OK;
}
