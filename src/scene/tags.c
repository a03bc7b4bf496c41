#include "scene/tags.h"

#include "base/memory.h"

enum {
    GAP = 6,
    LEADER_WIDTH = 3,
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

/* A bar across the gap between two boxes, from the first corner of the side that they share. */
static Box leader_between(Box tag, Box subject)
{
    double left = MAX(tag.x, subject.x);
    double right = MIN(tag.x + tag.width, subject.x + subject.width);
    double top = MAX(tag.y, subject.y);
    double bottom = MIN(tag.y + tag.height, subject.y + subject.height);
    return (Box){MIN(left, right), MIN(top, bottom), MAX(left - right, LEADER_WIDTH),
                 MAX(top - bottom, LEADER_WIDTH)};
}

void tags_add(Tags *tags, Box subject, Str text)
{
    if (tags->count == TAG_LIMIT || !boxes_meet(subject, tags->area))
        return;
    Box tag = tag_box(subject.x, 0, text);
    double top = MAX(subject.y, tags->area.y);
    Box places[] = {
        {subject.x, top - GAP - tag.height, tag.width, tag.height},
        {subject.x - GAP - tag.width, top, tag.width, tag.height},
        {subject.x + subject.width + GAP, top, tag.width, tag.height},
        {subject.x, subject.y + subject.height + GAP, tag.width, tag.height},
    };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        tag = moved_inside(places[i], tags->area);
        if (!is_free(tags, tag))
            continue;
        buffer_append(&tags->text, text);
        tags->boxes[tags->count] = tag;
        tags->leaders[tags->count] = leader_between(tag, subject);
        tags->text_ends[tags->count++] = tags->text.size;
        return;
    }
}

Status tags_finish(Tags *tags, Scene *scene, Ink ink)
{
    Status status = buffer_status(&tags->text);
    for (size_t i = 0; status == STATUS_OK && i < tags->count; i++) {
        Str up_to_end = str_head(buffer_str(&tags->text), tags->text_ends[i]);
        scene_rectangle(scene, tags->leaders[i], ink);
        scene_tag(scene, tags->boxes[i], str_skip(up_to_end, i ? tags->text_ends[i - 1] : 0), ink);
    }
    buffer_free(&tags->text);
    return status;
}
