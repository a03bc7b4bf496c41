/* zoom_test.c: zoomed out, one stall stays visible, and a frame costs what its pixels cost. */
#include <math.h>

#include "support/logs.h"
#include "support/members.h"

enum {
    WIDTH = 640,
    HEIGHT = 400,
    ITEMS_PER_LINE = 20
};

typedef struct Stall {
    uint64_t op;
    uint64_t cycle;
    uint64_t hit;
    uint64_t row;
} Stall;

static Stall find_stall(Fixture *fixture, const char *options, const char *stage, const char *hide)
{
    Buffer text = model_answers(options);
    const Json *known = NULL;
    CHECK_OK(json_parse(&fixture->arena, buffer_str(&text), &known, &(Error){0}));
    buffer_free(&text);
    Stall stall = {.op = member_number(json_member(known, "stall"), "op"),
                   .cycle = member_number(json_member(known, "stall"), "cycle")};
    const Json *place = fixture_json(
        fixture, "trace.locate",
        PARAMS(fixture, "{'anchor':{'op':%" PRIu64 ",'cycle':%" PRIu64 ",'stage':'%s'},%s}",
               stall.op, stall.cycle, stage, hide));
    CHECK_EQUAL(member_number(place, "end") - member_number(place, "start"), 500);
    stall.hit = member_number(place, "hit");
    stall.row = member_number(place, "row");
    return stall;
}

/* The stall itself, in its stage's colour; or NULL. */
static const SceneItem *item_for(PackedScene scene, uint64_t hit)
{
    for (const SceneItem *item = scene.items; item < scene.items + scene.header.item_count;
         item++) {
        if (item->shape == SHAPE_RECTANGLE && item->hit == hit && item->slot >= SLOT_CATEGORY)
            return item;
    }
    return NULL;
}

/* Asks for a window that has the stall's start in the middle, `y` pixels from the top. */
static void check_seen_at(Fixture *fixture, Stall stall, double scale, double y, const char *hide)
{
    const char *params =
        PARAMS(fixture,
               "{'width':%d,'height':%d,'x_scale':%.17g,'y_scale':%.17g,'time':%" PRIu64
               ",'time_offset':%.17g,'row':%.17g,%s}",
               WIDTH, HEIGHT, scale, scale, stall.cycle, -WIDTH / 2.0 / scale,
               (double)stall.row - y / scale, hide);
    check_context("%s", params);
    PackedScene scene = fixture_scene(fixture, "ui.scene", params);
    const SceneItem *item = item_for(scene, stall.hit);
    CHECK(item);
    CHECK(item->width > 0.99 && item->opacity == UINT8_MAX);
    CHECK(fabs(item->x - WIDTH / 2.0) <= 1);
    CHECK_THAT(fabs(item->y - y) <= 2, "it is drawn at y = %g", item->y);
    CHECK_THAT(scene.header.item_count <= ITEMS_PER_LINE * HEIGHT, "%" PRIu32 " items",
               scene.header.item_count);
}

static void check_stall_stays_visible(const char *options, const char *stage)
{
    static const char *const hides[] = {"'hide_flushed':false", "'hide_flushed':true"};
    Buffer log = model_log(options);
    Fixture *fixture = load_and_free(&log);
    for (size_t i = 0; i < COUNT_OF(hides); i++) {
        Stall stall = find_stall(fixture, options, stage, hides[i]);
        for (int power = 2; power >= -24; power--) {
            check_seen_at(fixture, stall, ldexp(1, power), HEIGHT / 2.0, hides[i]);
            check_seen_at(fixture, stall, ldexp(0.7, power), HEIGHT / 2.0, hides[i]);
        }
        /* In the first line of pixels, the summary that holds it may start above the window. */
        for (int rows_per_pixel = 9; rows_per_pixel < 3000; rows_per_pixel += rows_per_pixel / 8)
            check_seen_at(fixture, stall, 1.0 / rows_per_pixel, 0, hides[i]);

        const char *overview = PARAMS(fixture, "{'view':'overview','width':80,%s}", hides[i]);
        CHECK(item_for(fixture_scene(fixture, "ui.scene", overview), stall.hit));
    }
    CHECK(str_contains(fixture_ask(fixture, "trace.figure", ""), STR(" 500 cycles<")));
    fixture_close(fixture);
}

TEST(a_kanata_stall_is_visible_at_every_zoom)
{
    check_stall_stays_visible("--ops 40000 --bare --stall 23455:500", "X");
}

TEST(a_gem5_stall_is_visible_at_every_zoom)
{
    check_stall_stays_visible("--ops 40000 --format o3 --stall 23455:500", "Is");
}

TEST(a_row_of_many_phases_costs_its_pixels)
{
    Buffer log = plain_buffer();
    append_written(&log, KANATA "I|0|0|0\n");
    for (int cycle = 0; cycle < 20000; cycle++)
        append_written(&log, "S|0|0|F\nS|0|1|stl\nC|1\n");
    Fixture *fixture = load_and_free(&log);
    for (int power = 6; power >= -16; power--) {
        check_context("2^%d pixels a cycle", power);
        const char *params =
            PARAMS(fixture, "{'width':%d,'y_scale':24,'x_scale':%g}", WIDTH, ldexp(1, power));
        CHECK(fixture_scene(fixture, "ui.scene", params).header.item_count <= 3 * WIDTH);
    }
    fixture_close(fixture);
}

TEST(zero_length_and_open_phases_are_drawn)
{
    Fixture *fixture = load_written(KANATA "I|0|0|0\nS|0|0|F\nS|0|0|D\nS|0|0|X\nC|3\n", (Setup){0});
    static const char *const stages[] = {"F", "D", "X"};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        const char *anchor = PARAMS(fixture, "{'anchor':{'op':0,'stage':'%s'}}", stages[i]);
        uint64_t hit = member_number(fixture_json(fixture, "trace.locate", anchor), "hit");
        PackedScene scene = fixture_scene(fixture, "ui.scene", "{'x_scale':32,'y_scale':24}");
        const SceneItem *item = item_for(scene, hit);
        CHECK(item);
        CHECK(item->width >= (i == 2 ? 4 * 32 - 1 : 1));
    }
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kanata_stall_is_visible_at_every_zoom),
        cmocka_unit_test(a_gem5_stall_is_visible_at_every_zoom),
        cmocka_unit_test(a_row_of_many_phases_costs_its_pixels),
        cmocka_unit_test(zero_length_and_open_phases_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
