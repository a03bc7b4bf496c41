/* figure.h: what the pictures of a listing share: a title, rows of cells, and a legend. */
#ifndef FERMATA_LISTING_FIGURE_H
#define FERMATA_LISTING_FIGURE_H

#include "listing/lens.h"

enum {
    ROW_HEIGHT = 17,
    SQUEEZED_ROW_HEIGHT = 11, /* a routine is shown whole if its rows are then this high */
    LETTERED_ROW_HEIGHT = 6,
};

/* Columns, in characters. */
enum {
    COUNT_COLUMN = 11,
    SHARE_COLUMN = 8,
    HEAT_COLUMN = 2,
    BAR_COLUMN = 18,
    OFFSET_COLUMN = 11,
};

typedef struct Figure {
    Listing *listing;
    Lens lens;
    Scene *scene;
    Box body;
    double row_height;
    double font_size;
    uint64_t peak;
    Buffer text;
} Figure;

/* A place in a row, which moves right as cells are drawn. */
typedef struct Pen {
    double x;
    double top;
} Pen;

typedef Status Drawer(Figure *figure, Params *params, const Overlays *overlays);

/* Draws the legend, and has `drawer` fill the rest. */
Status figure_draw(Drawer *drawer, Listing *listing, Params *params, const Overlays *overlays,
                   Scene *scene);

/* Makes so many rows fit the body. */
void figure_fit_rows(Figure *figure, uint64_t count);
bool figure_has_letters(const Figure *figure);
double figure_width_of(const Figure *figure, size_t characters);
Pen figure_pen_at(const Figure *figure, double row);

/* "NAME: WEIGHT of TOTAL samples", and then `what`. */
void figure_title(Figure *figure, Str name, uint64_t weight, const char *what);

/* Each moves the pen on. Cells are aligned right, and words are cut at the picture's edge. */
void figure_cell(Figure *figure, Pen *pen, size_t width, ValueType type, Value value, Slot slot);
void figure_heading(Figure *figure, Pen *pen, size_t width, const char *title);
void figure_words(Figure *figure, Pen *pen, Str words, Slot slot);
/* A count, its share, its heat and its bar, which figure->peak scales. */
void figure_cost(Figure *figure, Pen *pen, Tally tally);
void figure_cost_headings(Figure *figure, Pen *pen);

#endif
