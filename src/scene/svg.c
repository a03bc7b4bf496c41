#include "scene/svg.h"

#include <inttypes.h>
#include <math.h>

#include "base/number.h"

SceneItem figure_snap(SceneItem item)
{
    if (item.shape == SHAPE_RECTANGLE) {
        item.width = MAX(roundf(item.x + item.width) - roundf(item.x), 1);
        item.height = MAX(roundf(item.y + item.height) - roundf(item.y), 1);
        item.x = roundf(item.x);
        item.y = roundf(item.y);
    } else if (item.shape == SHAPE_LINE && item.width == 0) {
        item.x = roundf(item.x) + 0.5F;
    } else if (item.shape == SHAPE_LINE && item.height == 0) {
        item.y = roundf(item.y) + 0.5F;
    }
    return item;
}

static void write_escaped(Buffer *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '<')
            buffer_append_c(out, "&lt;");
        else if (*text == '>')
            buffer_append_c(out, "&gt;");
        else if (*text == '&')
            buffer_append_c(out, "&amp;");
        else
            buffer_append_byte(out, *text);
    }
}

static void write_ink(Buffer *out, const char *property, const SceneItem *item, Theme theme)
{
    buffer_printf(out, " %s=\"#%06" PRIx32 "\"", property, palette_color(theme, (Slot)item->slot));
    if (item->opacity < UINT8_MAX)
        buffer_printf(out, " %s-opacity=\"%.2f\"", property, item->opacity / (double)UINT8_MAX);
}

static void write_rectangle(Buffer *out, const SceneItem *item, Theme theme)
{
    buffer_printf(out, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\"", item->x, item->y,
                  item->width, item->height);
    write_ink(out, "fill", item, theme);
    buffer_append_c(out, "/>\n");
}

static void write_line(Buffer *out, const SceneItem *item, Theme theme)
{
    buffer_printf(out, "<path d=\"M%.1f %.1fl%.1f %.1f\"", item->x, item->y, item->width,
                  item->height);
    write_ink(out, "stroke", item, theme);
    buffer_append_c(out, "/>\n");
}

static void write_text(Buffer *out, const SceneItem *item, const char *text, Theme theme)
{
    buffer_printf(out, "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%.1f\"", item->x,
                  item->y + item->height * BASELINE_DROP, item->height);
    if (item->style & (STYLE_CENTERED | STYLE_ENDING))
        buffer_printf(out, " text-anchor=\"%s\"", item->style & STYLE_CENTERED ? "middle" : "end");
    write_ink(out, "fill", item, theme);
    buffer_append_byte(out, '>');
    write_escaped(out, text);
    buffer_append_c(out, "</text>\n");
}

Status svg_write(PackedScene scene, Theme theme, Buffer *out)
{
    double width = scene.header.width;
    double height = scene.header.height;
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" "
                  "viewBox=\"0 0 %g %g\" xml:space=\"preserve\" "
                  "font-family=\"'JetBrains Mono', 'DejaVu Sans Mono', monospace\">\n",
                  width, height, width, height);
    buffer_printf(out, "<rect width=\"%g\" height=\"%g\" fill=\"#%06" PRIx32 "\"/>\n", width,
                  height, palette_color(theme, SLOT_BACKGROUND));
    for (uint32_t i = 0; i < scene.header.item_count; i++) {
        SceneItem item = figure_snap(scene.items[i]);
        if (item.shape == SHAPE_RECTANGLE)
            write_rectangle(out, &item, theme);
        else if (item.shape == SHAPE_LINE)
            write_line(out, &item, theme);
        else if (item.shape == SHAPE_TEXT)
            write_text(out, &item, scene.text + item.text_offset, theme);
    }
    buffer_append_c(out, "</svg>\n");
    return buffer_status(out);
}
