/* palette_test.c: neighbouring stages are told apart, and text can be read, in both themes. */
#include <math.h>

#include "support/dice.h"
#include "support/logs.h"
#include "support/members.h"

/* Luminance and contrast are those of WCAG 2, which asks 4.5 of ordinary text. */
static double luminance(uint32_t color)
{
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        double channel = (color >> (8 * i) & 0xFF) / 255.0;
        sum += weights[i] *
               (channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4));
    }
    return sum;
}

static double contrast(Theme theme, Slot one, Slot other)
{
    double ratio = (luminance(palette_color(theme, one)) + 0.05) /
                   (luminance(palette_color(theme, other)) + 0.05);
    return MAX(ratio, 1 / ratio);
}

static void check_legible(Slot text, Slot ground)
{
    for (Theme theme = 0; theme < THEME_COUNT; theme++)
        CHECK_THAT(contrast(theme, text, ground) >= 4.5, "slot %d on slot %d is %.2f in %s",
                   (int)text, (int)ground, contrast(theme, text, ground), theme_names[theme]);
}

TEST(text_is_legible_on_every_cell)
{
    check_legible(SLOT_CELL_TEXT, SLOT_STALL);
    for (size_t category = 0; category < CATEGORY_COUNT; category++)
        check_legible(SLOT_CELL_TEXT, palette_category(category));
}

TEST(text_is_legible_on_every_ground)
{
    for (Slot text = SLOT_TEXT; text <= SLOT_ALERT; text++) {
        for (Slot ground = SLOT_BACKGROUND; ground <= SLOT_RAISED; ground++)
            check_legible(text, ground);
    }
}

TEST(heat_moves_steadily_away_from_the_background)
{
    for (Theme theme = 0; theme < THEME_COUNT; theme++) {
        for (Slot slot = SLOT_HEAT + 1; slot < SLOT_CATEGORY; slot++)
            CHECK(contrast(theme, slot, SLOT_BACKGROUND) >
                  contrast(theme, slot - 1, SLOT_BACKGROUND));
    }
}

static void check_neighbours_differ(Str names)
{
    check_context("%.*s", (int)names.size, names.data);
    Buffer log = plain_buffer();
    append_written(&log, KANATA "I|0|0|0\n");
    while (names.size) {
        Str name = str_take_until(&names, ' ');
        buffer_printf(&log, "S\t0\t0\t%.*s\nS\t0\t1\tstl\nC\t1\n", STR_QUOTE(name));
    }
    Fixture *fixture = load_and_free(&log);
    const Json *entry = member_elements(fixture_json(fixture, "ui.view", ""), "legend");
    for (; entry->next->next; entry = entry->next)
        CHECK(palette_differ_clearly((Slot)member_number(entry, "slot"),
                                     (Slot)member_number(entry->next, "slot")));
    CHECK_EQUAL(member_number(entry->next, "slot"), SLOT_STALL);
    fixture_close(fixture);
}

TEST(neighbouring_stages_differ_clearly)
{
    CHECK(!palette_differ_clearly(SLOT_BACKGROUND, SLOT_STRIPE));
    check_neighbours_differ(STR("F Dc Rn Ds Is Cm Rt"));
    check_neighbours_differ(STR("Np F Pd Dc Rn Ds Sc Is Rr X Mt Ma Rw Cm"));
    check_neighbours_differ(STR("IF ID EX MEM WB"));
    check_neighbours_differ(STR("f if f1 fetch fe"));

    Dice dice = {1};
    for (int round = 0; round < 100; round++) {
        Buffer names = plain_buffer();
        for (int stage = 0; stage < 30; stage++)
            buffer_printf(&names, "s%" PRIx64 " ", dice_roll(&dice) >> 24);
        check_neighbours_differ(buffer_str(&names));
        buffer_free(&names);
    }
}

static uint64_t color_among(const char *pipeline, const char *wanted)
{
    Buffer log = plain_buffer();
    append_written(&log, KANATA "I|0|0|0\n");
    for (Str names = str_from_c(pipeline); names.size;) {
        Str name = str_take_until(&names, ' ');
        buffer_printf(&log, "S\t0\t0\t%.*s\n", STR_QUOTE(name));
    }
    Fixture *fixture = load_and_free(&log);
    const Json *entry = member_elements(fixture_json(fixture, "ui.view", ""), "legend");
    while (strcmp(member_or(entry, "name", ""), wanted) != 0)
        entry = entry->next;
    uint64_t slot = member_number(entry, "slot");
    fixture_close(fixture);
    return slot;
}

TEST(a_stage_has_one_colour_in_the_pipelines_of_real_cores)
{
    const char *const pipelines[] = {
        "F Dc Rn Ds Is Cm Rt",
        "Np F Pd Dc Rn Ds Sc Is Rr X Rw Cm Mt Ma",
        "F Dc Rn Ds Is X M Wb Cm",
        "F D E W",
        "F1 F2 D I R A E",
        "IF DA EX WB CT",
        "Fetch Decode Execute Writeback",
    };
    for (size_t i = 0; i < COUNT_OF(pipelines); i++) {
        for (Str names = str_from_c(pipelines[i]); names.size;) {
            char name[16] = "";
            Str taken = str_take_until(&names, ' ');
            memcpy(name, taken.data, taken.size);
            check_context("%s in %s", name, pipelines[i]);
            CHECK_EQUAL(color_among(pipelines[i], name), color_among(name, name));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_legible_on_every_cell),
        cmocka_unit_test(text_is_legible_on_every_ground),
        cmocka_unit_test(heat_moves_steadily_away_from_the_background),
        cmocka_unit_test(neighbouring_stages_differ_clearly),
        cmocka_unit_test(a_stage_has_one_colour_in_the_pipelines_of_real_cores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
