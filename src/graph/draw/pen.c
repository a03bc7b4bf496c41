#include "graph/draw/pen.h"

#include "scene/marks.h"
#include "text/utf8.h"

enum {
    SMALLEST_MARK = 5
};

static const double smallest_writing_scale = 0.34;
static const double largest_summing_scale = 0.2;

void pen_begin(Pen *pen, Scene *scene, Camera camera)
{
    *pen = (Pen){.scene = scene, .camera = camera, .text = buffer_make(scene->text.host)};
}

Status pen_end(Pen *pen)
{
    Status status = buffer_status(&pen->text);
    buffer_free(&pen->text);
    return status == STATUS_OK ? scene_status(pen->scene) : status;
}

Box pen_window(const Pen *pen)
{
    Box clip = pen->scene->clip;
    Camera camera = pen->camera;
    return (Box){camera.x + clip.x / camera.scale, camera.y + clip.y / camera.scale,
                 clip.width / camera.scale, clip.height / camera.scale};
}

Box pen_project(const Pen *pen, Box box)
{
    Camera camera = pen->camera;
    return (Box){(box.x - camera.x) * camera.scale, (box.y - camera.y) * camera.scale,
                 box.width * camera.scale, box.height * camera.scale};
}

bool pen_writes(const Pen *pen)
{
    return pen->camera.scale >= smallest_writing_scale;
}

static bool was_just_filled(Pen *pen, Box pixels, Slot slot)
{
    const double reach = 1e9;
    double edges[] = {pixels.x, pixels.y, pixels.x + pixels.width, pixels.y + pixels.height};
    uint64_t hash = (uint64_t)slot + 1;
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        hash += (uint64_t)(CLAMP(edges[i], -reach, reach) + reach + 0.5);
        hash *= UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    uint64_t *recent = &pen->recent[hash % RECENT_COUNT];
    bool is_same = *recent == hash;
    *recent = hash;
    return is_same;
}

void pen_fill_pixels(Pen *pen, Box pixels, Ink ink)
{
    if (pen->camera.scale > largest_summing_scale || !was_just_filled(pen, pixels, ink.slot))
        scene_rectangle(pen->scene, pixels, ink);
}

void pen_fill(Pen *pen, Box box, Ink ink)
{
    pen_fill_pixels(pen, box_at_least(pen_project(pen, box), 1), ink);
}

void pen_outline(Pen *pen, Box box, Ink ink)
{
    if (pen->camera.scale > largest_summing_scale)
        scene_outline(pen->scene, pen_project(pen, box), ink);
}

void pen_mark(Pen *pen, Box box, unsigned marks)
{
    if (!(marks & (MARK_SELECTED | MARK_MATCHED)))
        return;
    Ink ink = ink_solid(marks & MARK_SELECTED ? SLOT_ACCENT : SLOT_ALERT);
    Box pixels = pen_project(pen, box);
    if (pixels.height < SMALLEST_MARK)
        pen_fill_pixels(pen, box_at_least(pixels, SMALLEST_MARK), ink);
    else
        scene_frame(pen->scene, box_grown(pixels, 2, 2), 2, ink);
}

void pen_write(Pen *pen, double x, double y, double font_size, Str text, Ink ink)
{
    if (!pen_writes(pen))
        return;
    Box start = pen_project(pen, (Box){x, y, text_width(1, font_size), font_size});
    /* A scene drops text that starts outside it. */
    for (; text.size && start.x < pen->scene->clip.x; start.x += start.width)
        utf8_take(&text);
    scene_text(pen->scene, start.x, start.y, start.height, text, ink);
}
