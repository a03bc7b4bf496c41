#include "scene/legend.h"

#include "scene/axis.h"
#include "text/json_writer.h"
#include "text/utf8.h"

enum {
    LINE_HEIGHT = 20,
    LINE_LIMIT = 3,
    PADDING = 8,
    SWATCH_SIZE = 10,
    SWATCH_GAP = 5,
    ENTRY_GAP = 14,
    NAME_LIMIT = 24,
};

void legend_add(Legend *legend, Str name, Slot color)
{
    for (size_t i = 0; i < legend->count; i++) {
        if (legend->entries[i].color == color && str_equal(legend->entries[i].name, name))
            return;
    }
    if (legend->count == LEGEND_LIMIT)
        legend->has_more = true;
    else
        legend->entries[legend->count++] = (LegendEntry){name, color};
}

void legend_write_json(const Legend *legend, Buffer *out)
{
    json_begin_array(out, "legend");
    for (size_t i = 0; i < legend->count; i++) {
        json_begin_object(out, NULL);
        json_put_text(out, "name", legend->entries[i].name);
        json_put_count(out, "slot", legend->entries[i].color);
        json_end_object(out);
    }
    json_end_array(out);
    json_put_bool(out, "legend_has_more", legend->has_more);
}

/* Draws, if there is a scene, and returns how many lines that takes. */
static size_t lay_out(const Legend *legend, Scene *scene, Box box)
{
    size_t line = 0;
    double x = PADDING;
    for (size_t i = 0; i < legend->count; i++) {
        Str name = utf8_head(legend->entries[i].name, NAME_LIMIT);
        double width = SWATCH_SIZE + SWATCH_GAP + text_width(utf8_count(name), AXIS_FONT_SIZE);
        if (x > PADDING && x + width > box.width - PADDING) {
            if (line + 1 == LINE_LIMIT)
                break;
            line++;
            x = PADDING;
        }
        double y = box.y + PADDING / 2.0 + ((double)line + 0.5) * LINE_HEIGHT;
        if (scene) {
            scene_rectangle(scene,
                            (Box){box.x + x, y - SWATCH_SIZE / 2.0, SWATCH_SIZE, SWATCH_SIZE},
                            ink_solid(legend->entries[i].color));
            scene_text(scene, box.x + x + SWATCH_SIZE + SWATCH_GAP, y, AXIS_FONT_SIZE, name,
                       ink_solid(SLOT_TEXT));
        }
        x += width + ENTRY_GAP;
    }
    return line + 1;
}

double legend_height(const Legend *legend, double width)
{
    return (double)lay_out(legend, NULL, (Box){.width = width}) * LINE_HEIGHT + PADDING;
}

void legend_draw(const Legend *legend, Scene *scene, Box box)
{
    scene_rectangle(scene, box, ink_solid(SLOT_PANEL));
    scene_rectangle(scene, (Box){box.x, box.y, box.width, 1}, ink_solid(SLOT_BORDER));
    lay_out(legend, scene, box);
}
