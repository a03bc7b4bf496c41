#include "scene/scene.h"

#include <math.h>

#include "text/utf8.h"

_Static_assert(sizeof(SceneItem) == 32 && sizeof(SceneHeader) == 16, "the page reads this layout");

static const double arrow_head_length = 6;
static const double arrow_head_spread = 0.45; /* radians */

Scene scene_make(Host *host)
{
    return (Scene){.items = buffer_make(host), .text = buffer_make(host)};
}

void scene_free(Scene *scene)
{
    buffer_free(&scene->items);
    buffer_free(&scene->text);
}

Status scene_status(const Scene *scene)
{
    TRY(buffer_status(&scene->items));
    return buffer_status(&scene->text);
}

void scene_set_window(Scene *scene, double width, double height, double margin)
{
    scene->width = width;
    scene->height = height;
    scene->clip = (Box){-margin, -margin, width + 2 * margin, height + 2 * margin};
}

static void add_item(Scene *scene, Shape shape, Box box, Ink ink)
{
    SceneItem item = {
        .shape = (uint8_t)shape,
        .slot = (uint8_t)ink.slot,
        .opacity = (uint8_t)(CLAMP(ink.opacity, 0, 1) * UINT8_MAX + 0.5),
        .style = (uint8_t)ink.style,
        .text_offset = (uint32_t)scene->text.size,
        .x = (float)box.x,
        .y = (float)box.y,
        .width = (float)box.width,
        .height = (float)box.height,
        .hit = ink.hit,
    };
    buffer_append_bytes(&scene->items, &item, sizeof item);
}

void scene_rectangle(Scene *scene, Box box, Ink ink)
{
    double left = MAX(box.x, scene->clip.x);
    double top = MAX(box.y, scene->clip.y);
    double right = MIN(box.x + box.width, scene->clip.x + scene->clip.width);
    double bottom = MIN(box.y + box.height, scene->clip.y + scene->clip.height);
    if (left < right && top < bottom && ink.opacity > 0)
        add_item(scene, SHAPE_RECTANGLE, (Box){left, top, right - left, bottom - top}, ink);
}

void scene_outline(Scene *scene, Box box, Ink ink)
{
    scene_rectangle(scene, (Box){box.x, box.y, box.width, 1}, ink);
    scene_rectangle(scene, (Box){box.x, box.y + box.height - 1, box.width, 1}, ink);
    scene_rectangle(scene, (Box){box.x, box.y + 1, 1, box.height - 2}, ink);
    scene_rectangle(scene, (Box){box.x + box.width - 1, box.y + 1, 1, box.height - 2}, ink);
}

void scene_guide(Scene *scene, Box box, uint64_t hit)
{
    add_item(scene, SHAPE_GUIDE, box, (Ink){.hit = hit});
}

/* Narrows [*enter, *leave], a share of a path, to where one coordinate lies in [low, high]. */
static void clip_axis(double start, double run, double low, double high, double *enter,
                      double *leave)
{
    if (run == 0) {
        *leave = start < low || start > high ? -1 : *leave;
        return;
    }
    double at_low = (low - start) / run;
    double at_high = (high - start) / run;
    *enter = MAX(*enter, MIN(at_low, at_high));
    *leave = MIN(*leave, MAX(at_low, at_high));
}

bool path_clip(Box *path, Box clip)
{
    double enter = 0;
    double leave = 1;
    clip_axis(path->x, path->width, clip.x, clip.x + clip.width, &enter, &leave);
    clip_axis(path->y, path->height, clip.y, clip.y + clip.height, &enter, &leave);
    *path = (Box){path->x + path->width * enter, path->y + path->height * enter,
                  path->width * (leave - enter), path->height * (leave - enter)};
    return enter < leave;
}

void scene_line(Scene *scene, Box path, Ink ink)
{
    if (path_clip(&path, scene->clip))
        add_item(scene, SHAPE_LINE, path, ink);
}

void scene_arrow(Scene *scene, Box path, Ink ink)
{
    scene_line(scene, path, ink);
    double backwards = atan2(-path.height, -path.width);
    for (int side = -1; side <= 1; side += 2) {
        double angle = backwards + side * arrow_head_spread;
        Box barb = {path.x + path.width, path.y + path.height, arrow_head_length * cos(angle),
                    arrow_head_length * sin(angle)};
        scene_line(scene, barb, ink);
    }
}

void scene_text(Scene *scene, double x, double y, double font_size, Str text, Ink ink)
{
    Box clip = scene->clip;
    bool inside =
        x >= clip.x && x <= clip.x + clip.width && y >= clip.y && y <= clip.y + clip.height;
    if (!inside || !text.size || ink.opacity <= 0)
        return;
    add_item(scene, SHAPE_TEXT, (Box){x, y, 0, font_size}, ink);
    utf8_append_printable(&scene->text, text);
    buffer_append_byte(&scene->text, '\0');
}

Status scene_pack(const Scene *scene, Buffer *out)
{
    TRY(scene_status(scene));
    SceneHeader header = {
        .item_count = (uint32_t)(scene->items.size / sizeof(SceneItem)),
        .text_size = (uint32_t)scene->text.size,
        .width = (float)scene->width,
        .height = (float)scene->height,
    };
    buffer_append_bytes(out, &header, sizeof header);
    buffer_append(out, buffer_str(&scene->items));
    buffer_append(out, buffer_str(&scene->text));
    return buffer_status(out);
}

PackedScene scene_unpack(Str bytes)
{
    PackedScene packed;
    memcpy(&packed.header, bytes.data, sizeof packed.header);
    packed.items = (const SceneItem *)(const void *)(bytes.data + sizeof packed.header);
    packed.text = (const char *)(packed.items + packed.header.item_count);
    return packed;
}
