#include "graph/draw/figure.h"

#include <math.h>

#include "scene/viewport.h"
#include "text/utf8.h"

enum {
    TITLE_HEIGHT = 28,
    TITLE_FONT_SIZE = 13,
    TITLE_INSET = 8,
    NARROWEST_FIGURE = 640,
    LARGEST_AREA = 32 << 20, /* pixels, each of which takes 4 bytes while a PNG is made */
};

void mount_size_scene(const Mount *mount, Scene *scene)
{
    double width = MAX(mount->bounds.width, 1);
    double height = MAX(mount->bounds.height, 1);
    double scale = MIN(
        1, MIN(VIEWPORT_SIZE_LIMIT / MAX(width, height), sqrt(LARGEST_AREA / (width * height))));
    double title_width = text_width(utf8_count(mount->title), TITLE_FONT_SIZE) + 2 * TITLE_INSET;
    width = ceil(CLAMP(MAX(width * scale, title_width), NARROWEST_FIGURE, VIEWPORT_SIZE_LIMIT));
    height = ceil(height * scale + TITLE_HEIGHT + legend_height(&mount->legend, width));
    scene_set_window(scene, width, MIN(height, VIEWPORT_SIZE_LIMIT), 0);
}

Camera mount_draw(const Mount *mount, Scene *scene)
{
    double foot = legend_height(&mount->legend, scene->width);
    scene_rectangle(scene, (Box){0, 0, scene->width, TITLE_HEIGHT}, ink_solid(SLOT_PANEL));
    scene_rectangle(scene, (Box){0, TITLE_HEIGHT - 1, scene->width, 1}, ink_solid(SLOT_BORDER));
    scene_text(scene, TITLE_INSET, TITLE_HEIGHT / 2.0, TITLE_FONT_SIZE, mount->title,
               ink_solid(SLOT_TEXT));
    legend_draw(&mount->legend, scene, (Box){0, scene->height - foot, scene->width, foot});

    Box bounds = mount->bounds;
    double room = MAX(scene->height - TITLE_HEIGHT - foot, 1);
    double scale = MIN(1, MIN(scene->width / MAX(bounds.width, 1), room / MAX(bounds.height, 1)));
    double left = floor((scene->width - bounds.width * scale) / 2);
    return (Camera){bounds.x - left / scale, bounds.y - TITLE_HEIGHT / scale, scale};
}

static Mount mount_drawing(const Drawing *drawing, const Dress *dress, Str title)
{
    Mount mount = {.bounds = drawing_bounds(drawing, dress), .title = title};
    drawing_legend(drawing, dress, &mount.legend);
    return mount;
}

void drawing_size_figure(const Drawing *drawing, const Dress *dress, Str title, Scene *scene)
{
    Mount mount = mount_drawing(drawing, dress, title);
    mount_size_scene(&mount, scene);
}

Status drawing_paint_figure(const Drawing *drawing, const Dress *dress, Str title, Scene *scene,
                            Camera *camera)
{
    Mount mount = mount_drawing(drawing, dress, title);
    *camera = mount_draw(&mount, scene);
    return drawing_paint(drawing, dress, *camera, scene);
}
