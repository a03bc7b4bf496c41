/* palette.h: every colour of the canvas, the figures and the page's panels, in both themes.
 *
 * Scenes name slots, so one scene can be painted in either theme. */
#ifndef FERMATA_SCENE_PALETTE_H
#define FERMATA_SCENE_PALETTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum Theme {
    THEME_LIGHT,
    THEME_DARK,
    THEME_COUNT
} Theme;

enum {
    HEAT_STEP_COUNT = 8,
    CATEGORY_COUNT = 14,
};

typedef enum Slot {
    SLOT_BACKGROUND,
    SLOT_STRIPE,
    SLOT_PANEL,
    SLOT_RAISED,
    SLOT_BORDER,
    SLOT_GRID,
    SLOT_TEXT,
    SLOT_MUTED,
    SLOT_ACCENT,
    SLOT_ALERT,
    SLOT_CELL_TEXT, /* legible on every category, and on the stall colour */
    SLOT_STALL,
    SLOT_ENVELOPE,
    SLOT_HEAT,                                   /* one perceptual ramp, coolest first */
    SLOT_CATEGORY = SLOT_HEAT + HEAT_STEP_COUNT, /* for stages, threads and the like */
    SLOT_COUNT = SLOT_CATEGORY + CATEGORY_COUNT,
} Slot;

/* "light" and "dark", then NULL. */
extern const char *const theme_names[THEME_COUNT + 1];

/* As 0xRRGGBB. */
uint32_t palette_color(Theme theme, Slot slot);

/* The page's CSS variable for a slot before SLOT_HEAT. */
const char *palette_slot_name(Slot slot);

/* `heat` runs from 0 to 1. */
Slot palette_heat(double heat);

/* Wraps round. */
Slot palette_category(size_t number);

/* The category that is most like 0xRRGGBB in hue, or for a grey the stall colour. Any text is
 * legible on it, in both themes, as it need not be on the colour itself. */
Slot palette_nearest(uint32_t color);

/* Whether two slots are easily told apart in both themes, also without red or green cones. */
bool palette_differ_clearly(Slot left, Slot right);

#endif
