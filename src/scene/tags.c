#include "scene/tags.h"

#include "base/memory.h"

enum {
    GAP = 4,
    /* The right edge of a wider box is too far from the corner that a reader looks at. */
    NARROW_WIDTH = 200,
};

static bool is_free(const Tags *tags, Box tag)
{
    for (size_t i = tags->count; i--;) {
        if (boxes_meet(tags->boxes[i], tag))
            return false;
    }
    return true;
}

static Box moved_inside(Box tag, Box area)
{
    tag.x = MAX(MIN(tag.x, area.x + area.width - tag.width), area.x);
    tag.y = MAX(MIN(tag.y, area.y + area.height - tag.height), area.y);
    return tag;
}

void tags_add(Tags *tags, Box subject, Str text)
{
    if (tags->count == TAG_LIMIT || !boxes_meet(subject, tags->area))
        return;
    double y = MAX(subject.y, tags->area.y) + MIN(subject.height, TAG_HEIGHT) / 2;
    Box right = tag_box(subject.x + subject.width + GAP, y, text);
    Box left = tag_box(subject.x - GAP - right.width, y, text);
    Box inside = tag_box(subject.x + GAP, y + GAP, text);
    Box places[] = {right, left, left, left};
    if (subject.width > NARROW_WIDTH) {
        places[0] = inside;
        places[2] = right;
    }
    places[3].y += subject.height > TAG_HEIGHT ? TAG_HEIGHT + 1 : 0;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        Box tag = moved_inside(places[i], tags->area);
        if (!is_free(tags, tag))
            continue;
        buffer_append(&tags->text, text);
        tags->boxes[tags->count] = tag;
        tags->text_ends[tags->count++] = tags->text.size;
        return;
    }
}

Status tags_finish(Tags *tags, Scene *scene, Ink ink)
{
    Status status = buffer_status(&tags->text);
    for (size_t i = 0; status == STATUS_OK && i < tags->count; i++) {
        Str up_to_end = str_head(buffer_str(&tags->text), tags->text_ends[i]);
        scene_tag(scene, tags->boxes[i], str_skip(up_to_end, i ? tags->text_ends[i - 1] : 0), ink);
    }
    buffer_free(&tags->text);
    return status;
}
