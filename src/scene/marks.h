/* marks.h: frames and tags, which must be read on top of whatever a chart shows. */
#ifndef FERMATA_SCENE_MARKS_H
#define FERMATA_SCENE_MARKS_H

#include "scene/scene.h"

enum {
    TAG_HEIGHT = 18
};

/* About its middle. */
Box box_grown(Box box, double width, double height);
Box box_at_least(Box box, double size);
bool boxes_meet(Box one, Box other);

/* Lines of `ink` round the box, set off from it by one of the background. */
void scene_frame(Scene *scene, Box box, int thickness, Ink ink);

/* A line of text in a small panel. */
Box tag_box(double x, double middle_y, Str text);
void scene_tag(Scene *scene, Box box, Str text, Ink ink);

#endif
