/* grouping.h: which files make which traces. The same for paths, and for files dropped on a page.
 *
 * A whole file is a trace of its own, and a lead takes the parts that lie nearest below its own
 * folder. Parts below no lead go to the leads that have none, or to the only lead there is;
 * failing that, those of one folder make one trace, and so do all that were named.
 *
 * Parts that are whole by themselves make one trace if they lie in one folder, or are named
 * together with their companion (trace/format.h), which is read after them.
 *
 * In a folder, unknown files are passed over, and so are whole ones in its subfolders. */
#ifndef FERMATA_ENGINE_GROUPING_H
#define FERMATA_ENGINE_GROUPING_H

#include "engine/trace.h"

typedef struct Candidate {
    Member member;
    const Format *format; /* NULL when it is unknown, unreadable, or cannot be read twice */
    bool is_unknown;
} Candidate;

/* A trace, before it is opened. Its source has neither settings nor a path for notes. */
typedef struct Group {
    Source source;
    Member *members; /* the lead, then the parts: of one folder, in byte order of their names */
    size_t count;
} Group;

typedef ARRAY_OF(Group) Groups;

/* Whether what lies directly in a folder calls for a look at its subfolders. */
bool grouping_needs_subfolders(const Candidate *candidates, size_t count);

/* The files of one folder must stand together; they are reordered. A folder that holds no trace
 * gives an empty set, which says so when it is ended. Text is borrowed from the candidates, the
 * members are the arena's, and the caller frees groups->items. */
Status grouping_make(Arena *arena, Candidate *candidates, size_t count, Groups *groups);

/* The folder that the user gave, with its slash; empty for a file that was named. */
static inline Str member_folder(Member member)
{
    return str_head(member.path, member.path.size - member.name.size);
}

#endif
