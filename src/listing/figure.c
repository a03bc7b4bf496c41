#include "listing/figure.h"

#include "base/number_text.h"
#include "scene/legend.h"
#include "text/utf8.h"

#include <math.h>

enum {
    PADDING = 12,
    TITLE_FONT = 13,
    LARGEST_FONT = 12,
    HEADER_HEIGHT = 52,
};

bool figure_has_letters(const Figure *figure)
{
    return figure->row_height >= LETTERED_ROW_HEIGHT;
}

double figure_width_of(const Figure *figure, size_t characters)
{
    return text_width(characters, figure->font_size);
}

void figure_cell(Figure *figure, Pen *pen, size_t width, ValueType type, Value value, Slot slot)
{
    pen->x += figure_width_of(figure, width);
    figure->text.size = 0;
    if (!value.known || !figure_has_letters(figure))
        return;
    value_write_text(&figure->text, type, value);
    scene_text(figure->scene, pen->x - figure_width_of(figure, 1),
               pen->top + figure->row_height / 2, figure->font_size, buffer_str(&figure->text),
               ink_styled(slot, STYLE_ENDING));
}

void figure_heading(Figure *figure, Pen *pen, size_t width, const char *title)
{
    figure_cell(figure, pen, width, VALUE_TEXT, value_text(str_from_c(title)), SLOT_MUTED);
}

void figure_words(Figure *figure, Pen *pen, Str words, Slot slot)
{
    double room = figure->scene->width - PADDING - pen->x;
    words = utf8_head(words, (size_t)MAX(room / figure_width_of(figure, 1), 0));
    if (figure_has_letters(figure) && words.size)
        scene_text(figure->scene, pen->x, pen->top + figure->row_height / 2, figure->font_size,
                   words, ink_solid(slot));
    pen->x += figure_width_of(figure, utf8_count(words) + 2);
}

static void draw_bar(const Figure *figure, Pen pen, Tally tally)
{
    const Listing *listing = figure->listing;
    double gap = figure_has_letters(figure) ? 2 : 0;
    Box box = {pen.x, pen.top + gap, 0, MAX(figure->row_height - 2 * gap, 1)};
    for (size_t cause = 0; cause < listing->cause_count; cause++) {
        double count = (double)listing_weigh(listing, tally, cause);
        box.x += box.width;
        box.width = 0;
        if (count <= 0 || (figure->lens.cause != ALL_CAUSES && figure->lens.cause != cause))
            continue;
        box.width = count / (double)figure->peak * figure_width_of(figure, BAR_COLUMN - 1);
        scene_rectangle(figure->scene, box, ink_solid(listing->causes[cause].color));
    }
}

void figure_cost(Figure *figure, Pen *pen, Tally tally)
{
    uint64_t weight = listing_weigh(figure->listing, tally, figure->lens.cause);
    Value share = value_ratio((double)weight, lens_total(figure->listing, &figure->lens));
    figure_cell(figure, pen, COUNT_COLUMN, VALUE_COUNT, value_if(weight, value_whole(weight)),
                SLOT_TEXT);
    figure_cell(figure, pen, SHARE_COLUMN, VALUE_SHARE, value_if(weight, share), SLOT_MUTED);
    Box heat = {pen->x, pen->top, figure_width_of(figure, 1), MAX(figure->row_height, 1)};
    pen->x += figure_width_of(figure, HEAT_COLUMN);
    if (weight) {
        scene_rectangle(figure->scene, heat, ink_solid(heat_color(weight, figure->peak)));
        draw_bar(figure, *pen, tally);
    }
    pen->x += figure_width_of(figure, BAR_COLUMN);
}

void figure_cost_headings(Figure *figure, Pen *pen)
{
    size_t cause = figure->lens.cause;
    figure_heading(figure, pen, COUNT_COLUMN,
                   cause == ALL_CAUSES ? figure->listing->words->unit
                                       : figure->listing->causes[cause].name);
    figure_heading(figure, pen, SHARE_COLUMN, "share");
    pen->x += figure_width_of(figure, HEAT_COLUMN + BAR_COLUMN);
}

/* Draws the legend, and leaves what remains as the body. */
static Status begin(Figure *figure, Params *params)
{
    const Listing *listing = figure->listing;
    Scene *scene = figure->scene;
    TRY(lens_from_params(listing, params, &figure->lens));
    Legend legend = {0};
    for (size_t i = 0; i < listing->cause_count; i++) {
        if (listing->totals[i] && (figure->lens.cause == ALL_CAUSES || figure->lens.cause == i))
            legend_add(&legend, str_from_c(listing->causes[i].name), listing->causes[i].color);
    }
    double foot = legend_height(&legend, scene->width);
    legend_draw(&legend, scene, (Box){0, scene->height - foot, scene->width, foot});
    scene->clip = (Box){0, 0, scene->width, scene->height};
    figure->body =
        (Box){0, HEADER_HEIGHT, scene->width, MAX(scene->height - HEADER_HEIGHT - foot, 1)};
    return STATUS_OK;
}

void figure_fit_rows(Figure *figure, uint64_t count)
{
    figure->row_height = MIN(figure->body.height / (double)MAX(count, 1), ROW_HEIGHT);
    figure->font_size = figure_has_letters(figure)
                            ? MIN(floor(figure->row_height * 0.85), LARGEST_FONT)
                            : LARGEST_FONT;
}

void figure_title(Figure *figure, Str name, uint64_t weight, const char *what)
{
    Buffer *title = &figure->text;
    title->size = 0;
    buffer_append(title, name);
    buffer_append_c(title, ": ");
    append_grouped(title, weight);
    buffer_append_c(title, " of ");
    append_grouped(title, lens_total(figure->listing, &figure->lens));
    buffer_printf(title, " %s%s", figure->listing->words->unit, what);
    scene_text(figure->scene, PADDING, PADDING + TITLE_FONT / 2.0, TITLE_FONT, buffer_str(title),
               ink_solid(SLOT_TEXT));
}

Pen figure_pen_at(const Figure *figure, double row)
{
    return (Pen){PADDING, figure->body.y + row * figure->row_height};
}

Status figure_draw(Drawer *drawer, Listing *listing, Params *params, const Overlays *overlays,
                   Scene *scene)
{
    Figure figure = {listing, .scene = scene, .text = buffer_make(listing->host)};
    TRY(begin(&figure, params));
    Status status = drawer(&figure, params, overlays);
    if (status == STATUS_OK)
        status = buffer_status(&figure.text);
    buffer_free(&figure.text);
    return status;
}
