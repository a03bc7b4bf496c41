#include "scene/marks.h"

#include "scene/axis.h"
#include "text/utf8.h"

enum {
    TAG_PADDING = 6
};

Box box_grown(Box box, double width, double height)
{
    return (Box){box.x - width / 2, box.y - height / 2, box.width + width, box.height + height};
}

Box box_at_least(Box box, double size)
{
    return box_grown(box, MAX(size - box.width, 0), MAX(size - box.height, 0));
}

bool boxes_meet(Box one, Box other)
{
    return one.x <= other.x + other.width && other.x <= one.x + one.width &&
           one.y <= other.y + other.height && other.y <= one.y + one.height;
}

void scene_frame(Scene *scene, Box box, int thickness, Ink ink)
{
    scene_outline(scene, box, ink_solid(SLOT_BACKGROUND));
    for (int line = 1; line <= thickness; line++)
        scene_outline(scene, box_grown(box, 2 * line, 2 * line), ink);
}

Box tag_box(double x, double middle_y, Str text)
{
    double width = text_width(utf8_count(text), AXIS_FONT_SIZE) + 2 * TAG_PADDING;
    return (Box){x, middle_y - TAG_HEIGHT / 2.0, width, TAG_HEIGHT};
}

void scene_tag(Scene *scene, Box box, Str text, Ink ink)
{
    scene_rectangle(scene, box, (Ink){SLOT_PANEL, 1, ink.style, ink.hit});
    scene_outline(scene, box, ink);
    scene_text(scene, box.x + box.width / 2, box.y + box.height / 2, AXIS_FONT_SIZE, text,
               ink_styled(ink.slot, ink.style | STYLE_CENTERED));
}
