#include "scene/palette.h"

#include "base/number.h"

/* In the units of `seen_distance`; two greys this far apart differ by a tenth of the range. */
enum {
    CLEAR_DISTANCE = 40
};

enum {
    GREY_CHROMA = 24
};

const char *const theme_names[THEME_COUNT + 1] = {"light", "dark", NULL};

static const struct {
    const char *name;
    uint32_t colors[THEME_COUNT];
} named_slots[SLOT_HEAT] = {
    [SLOT_BACKGROUND] = {"background", {0xFFFFFF, 0x12151B}},
    [SLOT_STRIPE] = {"stripe", {0xF6F7F9, 0x171B22}},
    [SLOT_PANEL] = {"panel", {0xF8F9FB, 0x1A1E27}},
    [SLOT_RAISED] = {"raised", {0xE9ECF2, 0x272D3A}},
    [SLOT_BORDER] = {"border", {0xD3D8E2, 0x333B4B}},
    [SLOT_GRID] = {"grid", {0xE9ECF1, 0x222834}},
    [SLOT_TEXT] = {"text", {0x1B2130, 0xE2E6EE}},
    [SLOT_MUTED] = {"muted", {0x5A6477, 0x98A2B5}},
    [SLOT_ACCENT] = {"accent", {0x2458D6, 0x7DB1FF}},
    [SLOT_ALERT] = {"alert", {0xB8400B, 0xFFAB66}},
    [SLOT_CELL_TEXT] = {"cell-text", {0x10141C, 0x10141C}},
    [SLOT_STALL] = {"stall", {0x9CA3AF, 0x8B93A1}},
    [SLOT_ENVELOPE] = {"envelope", {0x8196BA, 0x657CA6}},
};

/* Each theme's ramp moves steadily away from its background in lightness. */
static const uint32_t heat_ramp[THEME_COUNT][HEAT_STEP_COUNT] = {
    {0xFBF0D9, 0xFADBA0, 0xF9BB6B, 0xF5934A, 0xE8663C, 0xCB3D42, 0x9F2350, 0x6B1453},
    {0x241B3B, 0x46205F, 0x722A70, 0xA13668, 0xCE4B53, 0xEE7439, 0xFAA93A, 0xF9E06B},
};

/* Round the hues in the order of a pipeline, alternately deep and pale: lightness is the
 * difference that every eye sees. */
static const uint32_t categories[THEME_COUNT][CATEGORY_COUNT] = {
    {0xB3D1FC, 0x5598EE, 0x9DE5E9, 0x2FAC9D, 0xC5E891, 0x66AE4C, 0xF8E070, 0xD79A2B, 0xFCCFAD,
     0xEE6A55, 0xFCBFD9, 0xD170B6, 0xD3C6FC, 0x947EEA},
    {0xC3DCFF, 0x5E9FF2, 0xB2EEF0, 0x35B3A4, 0xD3F0A6, 0x6DB553, 0xFCE98A, 0xDDA032, 0xFFDCC2,
     0xF2705B, 0xFFCFE3, 0xD677BC, 0xE2D8FF, 0x9A85EE},
};

uint32_t palette_color(Theme theme, Slot slot)
{
    if (slot >= SLOT_CATEGORY)
        return categories[theme][slot - SLOT_CATEGORY];
    if (slot >= SLOT_HEAT)
        return heat_ramp[theme][slot - SLOT_HEAT];
    return named_slots[slot].colors[theme];
}

const char *palette_slot_name(Slot slot)
{
    return named_slots[slot].name;
}

Slot palette_heat(double heat)
{
    return (Slot)(SLOT_HEAT + (int)CLAMP(heat * HEAT_STEP_COUNT, 0, HEAT_STEP_COUNT - 1));
}

Slot palette_category(size_t number)
{
    return (Slot)(SLOT_CATEGORY + number % CATEGORY_COUNT);
}

/* A colour, stretched so that its weakest channel is 0 and its strongest 1; and how far apart
 * those two were. */
static double pure_hue(uint32_t color, double hue[3])
{
    for (int i = 0; i < 3; i++)
        hue[i] = color >> 8 * i & 0xFF;
    double low = MIN(MIN(hue[0], hue[1]), hue[2]);
    double chroma = MAX(MAX(hue[0], hue[1]), hue[2]) - low;
    for (int i = 0; i < 3; i++)
        hue[i] = (hue[i] - low) / MAX(chroma, 1);
    return chroma;
}

Slot palette_nearest(uint32_t color)
{
    double wanted[3];
    if (pure_hue(color, wanted) < GREY_CHROMA)
        return SLOT_STALL;
    size_t nearest = 0;
    double least = 4;
    for (size_t i = 0; i < CATEGORY_COUNT; i++) {
        double own[3];
        double distance = 0.1 * (1 - pure_hue(categories[THEME_LIGHT][i], own) / 0xFF);
        for (int channel = 0; channel < 3; channel++)
            distance += (own[channel] - wanted[channel]) * (own[channel] - wanted[channel]);
        nearest = distance < least ? i : nearest;
        least = MIN(least, distance);
    }
    return palette_category(nearest);
}

static double channel_step(uint32_t left, uint32_t right, int shift)
{
    return (double)(left >> shift & 0xFF) - (double)(right >> shift & 0xFF);
}

/* A dichromat sees red and green as one channel, mixed in a ratio that depends on the missing
 * cone. Returns the square of the distance. */
static double seen_distance(uint32_t left, uint32_t right, double red_share)
{
    double yellow =
        red_share * channel_step(left, right, 16) + (1 - red_share) * channel_step(left, right, 8);
    double blue = channel_step(left, right, 0);
    return 2 * yellow * yellow + blue * blue / 2;
}

bool palette_differ_clearly(Slot left, Slot right)
{
    const double protan_red_share = 0.11;
    const double deutan_red_share = 0.29;
    for (Theme theme = 0; theme < THEME_COUNT; theme++) {
        uint32_t one = palette_color(theme, left);
        uint32_t other = palette_color(theme, right);
        double distance = MIN(seen_distance(one, other, protan_red_share),
                              seen_distance(one, other, deutan_red_share));
        if (distance < CLEAR_DISTANCE * CLEAR_DISTANCE)
            return false;
    }
    return true;
}
