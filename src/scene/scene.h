/* scene.h: a picture as a flat list of rectangles, lines and text, painted in order.
 *
 * Positions are pixels from the top left of the window that was asked for, so they are small
 * whatever the times behind them. The page paints the list on a canvas, and figures write the same
 * list to a file. Failure is sticky, as in a Buffer. */
#ifndef FERMATA_SCENE_SCENE_H
#define FERMATA_SCENE_SCENE_H

#include "base/buffer.h"
#include "base/number.h"
#include "scene/palette.h"

/* All text is monospace: a character is this many times the font's size wide. */
#define CHARACTER_WIDTH 0.6

typedef enum Shape {
    SHAPE_RECTANGLE,
    SHAPE_LINE,  /* from (x, y) to (x + width, y + height) */
    SHAPE_TEXT,  /* y is its middle; `height` is the font's size */
    SHAPE_GUIDE, /* not painted: where a row has its ink, for hit tests and for scrolling */
} Shape;

enum {
    STYLE_CENTERED = 1 << 0, /* text, about x */
    STYLE_ENDING = 1 << 1,   /* text, ending at x */
    STYLE_PIN_X = 1 << 2,    /* stays in place while the page slides the scene sideways */
    STYLE_PIN_Y = 1 << 3,    /* or up and down */
};

typedef struct Box {
    double x;
    double y;
    double width;
    double height;
} Box;

typedef struct Ink {
    Slot slot;
    double opacity;
    unsigned style;
    uint64_t hit; /* the kind's own name for what is drawn; 0 for nothing */
} Ink;

/* The page reads these bytes directly: see ui/canvas/scene.ts. */
typedef struct SceneItem {
    uint8_t shape;
    uint8_t slot;
    uint8_t opacity;
    uint8_t style;
    uint32_t text_offset; /* of NUL-terminated, printable UTF-8 */
    float x;
    float y;
    float width;
    float height;
    uint64_t hit;
} SceneItem;

typedef struct SceneHeader {
    uint32_t item_count;
    uint32_t text_size;
    float width;
    float height;
} SceneHeader;

typedef struct Scene {
    double width;
    double height;
    Box clip; /* rectangles and lines are cut to it, and text that starts outside is dropped */
    Buffer items;
    Buffer text;
} Scene;

/* A scene as it is sent: the header, the items, the text. */
typedef struct PackedScene {
    SceneHeader header;
    const SceneItem *items;
    const char *text;
} PackedScene;

static inline Ink ink_solid(Slot slot)
{
    return (Ink){.slot = slot, .opacity = 1};
}

static inline Ink ink_styled(Slot slot, unsigned style)
{
    return (Ink){.slot = slot, .opacity = 1, .style = style};
}

/* `box`, made to reach from `left` to `right`. Edges are held near enough that a width is still
 * exact: the far end of a phase of 10^18 cycles must not swallow the near one. */
static inline Box box_across(Box box, double left, double right)
{
    const double reach = 1e12;
    box.x = CLAMP(left, -reach, reach);
    box.width = CLAMP(right, -reach, reach) - box.x;
    return box;
}

static inline double text_width(size_t characters, double font_size)
{
    return (double)characters * font_size * CHARACTER_WIDTH;
}

/* Cuts a line to the part of it inside `clip`. False when there is none. */
bool path_clip(Box *path, Box clip);

Scene scene_make(Host *host);
void scene_free(Scene *scene);
Status scene_status(const Scene *scene);

/* Sets the size, and clips to `margin` pixels around it. */
void scene_set_window(Scene *scene, double width, double height, double margin);

void scene_rectangle(Scene *scene, Box box, Ink ink);
void scene_outline(Scene *scene, Box box, Ink ink);
/* Not clipped, since it also says where ink lies outside the window. */
void scene_guide(Scene *scene, Box box, uint64_t hit);
void scene_line(Scene *scene, Box path, Ink ink);
void scene_arrow(Scene *scene, Box path, Ink ink);
void scene_text(Scene *scene, double x, double y, double font_size, Str text, Ink ink);

Status scene_pack(const Scene *scene, Buffer *out);

/* `bytes` is what scene_pack wrote, at the start of its buffer. */
PackedScene scene_unpack(Str bytes);

#endif
