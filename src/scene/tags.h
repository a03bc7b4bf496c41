/* tags.h: tags for many boxes, placed clear of each other and drawn over them all.
 *
 * A tag that finds no free place is left out, so the first to be added have the best chance. */
#ifndef FERMATA_SCENE_TAGS_H
#define FERMATA_SCENE_TAGS_H

#include "scene/marks.h"

enum {
    TAG_LIMIT = 256
};

typedef struct Tags {
    Box area; /* that they must stay in */
    Box boxes[TAG_LIMIT];
    Box leaders[TAG_LIMIT];
    size_t text_ends[TAG_LIMIT];
    size_t count;
    Buffer text;
} Tags;

void tags_add(Tags *tags, Box subject, Str text);

/* Draws them, and frees their text. */
Status tags_finish(Tags *tags, Scene *scene, Ink ink);

#endif
