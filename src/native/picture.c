#include "native/picture.h"

#include "scene/svg.h"

#include <cairo-pdf.h>
#include <cairo.h>

static cairo_status_t append_to_buffer(void *buffer, const unsigned char *bytes, unsigned size)
{
    buffer_append_bytes(buffer, bytes, size);
    return buffer_status(buffer) == STATUS_OK ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_NO_MEMORY;
}

static void set_ink(cairo_t *cairo, uint32_t color, uint8_t opacity)
{
    const double full = UINT8_MAX;
    cairo_set_source_rgba(cairo, (uint8_t)(color >> 16) / full, (uint8_t)(color >> 8) / full,
                          (uint8_t)color / full, opacity / full);
}

static void paint_text(cairo_t *cairo, const SceneItem *item, const char *text)
{
    cairo_text_extents_t extents;
    cairo_set_font_size(cairo, item->height);
    cairo_text_extents(cairo, text, &extents);
    double before = item->style & STYLE_CENTERED ? 0.5 : item->style & STYLE_ENDING ? 1 : 0;
    cairo_move_to(cairo, item->x - before * extents.x_advance,
                  item->y + item->height * BASELINE_DROP);
    cairo_show_text(cairo, text);
}

static void paint_item(cairo_t *cairo, const SceneItem *item, const char *text)
{
    if (item->shape == SHAPE_RECTANGLE) {
        cairo_rectangle(cairo, item->x, item->y, item->width, item->height);
        cairo_fill(cairo);
    } else if (item->shape == SHAPE_LINE) {
        cairo_move_to(cairo, item->x, item->y);
        cairo_rel_line_to(cairo, item->width, item->height);
        cairo_stroke(cairo);
    } else if (item->shape == SHAPE_TEXT) {
        paint_text(cairo, item, text + item->text_offset);
    }
}

/* Hinted widths would make text wider than the scene has allowed for. */
static void choose_font(cairo_t *cairo)
{
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    cairo_select_font_face(cairo, "monospace", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
}

static bool paint(cairo_surface_t *surface, PackedScene scene, Theme theme)
{
    cairo_t *cairo = cairo_create(surface);
    choose_font(cairo);
    cairo_set_line_width(cairo, 1);
    set_ink(cairo, palette_color(theme, SLOT_BACKGROUND), UINT8_MAX);
    cairo_paint(cairo);
    for (uint32_t i = 0; i < scene.header.item_count; i++) {
        SceneItem item = figure_snap(scene.items[i]);
        set_ink(cairo, palette_color(theme, (Slot)item.slot), item.opacity);
        paint_item(cairo, &item, scene.text);
    }
    bool is_painted = cairo_status(cairo) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cairo);
    return is_painted;
}

Status picture_write_png(PackedScene scene, Theme theme, Buffer *out)
{
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)scene.header.width, (int)scene.header.height);
    bool is_written =
        paint(surface, scene, theme) &&
        cairo_surface_write_to_png_stream(surface, append_to_buffer, out) == CAIRO_STATUS_SUCCESS;
    cairo_surface_destroy(surface);
    return is_written ? STATUS_OK : STATUS_NO_MEMORY;
}

Status picture_write_pdf(PackedScene scene, Theme theme, Buffer *out)
{
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(
        append_to_buffer, out, scene.header.width, scene.header.height);
    bool is_painted = paint(surface, scene, theme);
    cairo_surface_finish(surface);
    bool is_written = is_painted && cairo_surface_status(surface) == CAIRO_STATUS_SUCCESS;
    cairo_surface_destroy(surface);
    return is_written ? STATUS_OK : STATUS_NO_MEMORY;
}
