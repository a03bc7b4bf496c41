/* folder.h: the regular files in a folder, without notes. */
#ifndef FERMATA_NATIVE_FOLDER_H
#define FERMATA_NATIVE_FOLDER_H

#include "engine/trace.h"

typedef enum FolderDepth {
    FOLDER_TOP = 1,   /* those directly in it */
    FOLDER_BELOW = 2, /* those in its subfolders, however deep */
    FOLDER_ALL = FOLDER_TOP | FOLDER_BELOW,
    FOLDER_HIDDEN = 4, /* with either: also what has a name that starts with a dot */
} FolderDepth;

typedef ARRAY_OF(Member) Members;

/* Appends them in byte order of their paths, which are the arena's. Links are followed, and each
 * folder is entered once, so a loop of links does no harm. */
Status folder_list(Arena *arena, const char *folder, FolderDepth depth, Members *members);

#endif
