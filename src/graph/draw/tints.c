#include "graph/draw/tints.h"

#include <math.h>

enum {
    HEAT_GAP = 3,
    HEAT_PADDING = 3,
    HEAT_HEIGHT = 14,
    ADDED_CATEGORY = 3,
    CHANGED_CATEGORY = 13,
    DOOMED_CATEGORY = 9,
};

double heat_peak(const double *heat, size_t count)
{
    double peak = 0;
    for (size_t i = 0; heat && i < count; i++)
        peak = MAX(peak, heat[i]);
    return peak;
}

/* As in a listing. */
Slot heat_slot(double heat, double peak)
{
    return palette_heat(sqrt(heat / MAX(peak, heat)));
}

void pen_write_heat(Pen *pen, Box box, double heat, double peak)
{
    if (heat <= 0 || !pen_writes(pen))
        return;
    pen->text.size = 0;
    buffer_printf(&pen->text, "%.1f%%", heat * 100);
    double width = text_width(pen->text.size, SMALL_FONT_SIZE) + 2 * HEAT_PADDING;
    Box tag = {box.x + box.width - HEAT_GAP - width, box.y + (box.height - HEAT_HEIGHT) / 2, width,
               HEAT_HEIGHT};
    Slot color = heat_slot(heat, peak);
    /* The upper half of the ramp is as far from the background as text is. */
    bool is_strong = color > SLOT_HEAT + HEAT_STEP_COUNT / 2;
    pen_fill(pen, tag, ink_solid(color));
    pen_write(pen, tag.x + HEAT_PADDING, tag.y + tag.height / 2, SMALL_FONT_SIZE,
              buffer_str(&pen->text), ink_solid(is_strong ? SLOT_BACKGROUND : SLOT_TEXT));
}

Slot change_color(unsigned marks)
{
    if (marks & MARK_ADDED)
        return palette_category(ADDED_CATEGORY);
    if (marks & MARK_CHANGED)
        return palette_category(CHANGED_CATEGORY);
    return marks & MARK_DOOMED ? palette_category(DOOMED_CATEGORY) : SLOT_RAISED;
}

void changes_legend(Legend *legend)
{
    legend_add(legend, STR("added"), change_color(MARK_ADDED));
    legend_add(legend, STR("changed"), change_color(MARK_CHANGED));
    legend_add(legend, STR("removed next"), change_color(MARK_DOOMED));
}
