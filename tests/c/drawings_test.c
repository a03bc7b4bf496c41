/* drawings_test.c: results and hits over the chart: where they lie, and that none vanishes. */
#include <math.h>

#include "support/logs.h"

enum {
    FRAME_LIMIT = 2048,
    FILLING_OPACITY_LIMIT = 90, /* of 255: a frame is filled faintly, and a merged patch is not */
    SLACK = 4,                  /* pixels */
};

/* One op after another, each with so many phases X of one cycle. */
static Fixture *load_stairs(int op_count, int phases_each)
{
    Buffer log = plain_buffer();
    append_written(&log, KANATA);
    for (int id = 0; id < op_count; id++) {
        buffer_printf(&log, "I\t%d\t0\t0\nL\t%d\t0\t<%d>\n", id, id, id);
        for (int i = 0; i < phases_each; i++)
            buffer_printf(&log, "S\t%d\t0\tX\nC\t1\n", id);
        buffer_printf(&log, "R\t%d\t%d\t0\n", id, id);
    }
    return load_and_free(&log);
}

static bool is_drawing(const SceneItem *item, Slot color)
{
    return item->shape == SHAPE_RECTANGLE && item->slot == color && !item->hit;
}

static bool is_frame(const SceneItem *item)
{
    return is_drawing(item, SLOT_ACCENT) && item->opacity < FILLING_OPACITY_LIMIT;
}

static bool is_marked_near(PackedScene scene, Slot color, double x, double y)
{
    for (const SceneItem *item = scene.items; item < scene.items + scene.header.item_count;
         item++) {
        if (is_drawing(item, color) && x >= item->x - SLACK && x <= item->x + item->width + SLACK &&
            y >= item->y - SLACK && y <= item->y + item->height + SLACK)
            return true;
    }
    return false;
}

static size_t count_frames(PackedScene scene, Box *last)
{
    size_t count = 0;
    for (const SceneItem *item = scene.items; item < scene.items + scene.header.item_count;
         item++) {
        if (!is_frame(item))
            continue;
        *last = (Box){item->x, item->y, item->width, item->height};
        count++;
    }
    return count;
}

static bool has_text(PackedScene scene, const char *text)
{
    return str_contains((Str){scene.text, scene.header.text_size}, str_from_c(text));
}

/* With the cell of op `row` in the middle of the window. */
static PackedScene scene_around(Fixture *fixture, int row, double scale, const char *members)
{
    return fixture_scene(fixture, "ui.scene",
                         PARAMS(fixture,
                                "{'width':800,'height':600,'x_scale':%.17g,'y_scale':%.17g,"
                                "'time':%d,'time_offset':%.17g,'row':%.17g,%s}",
                                scale, scale, row, -400 / scale, row - 300 / scale, members));
}

TEST(no_result_vanishes_at_any_zoom)
{
    Fixture *fixture = load_stairs(20000, 1);
    for (int zoom = 0; zoom < 20; zoom++) {
        check_context("zoom %d", zoom);
        double scale = ldexp(24, -zoom);
        PackedScene scene = scene_around(fixture, 12345, scale, "'query':'phase=Y'");
        CHECK(!is_marked_near(scene, SLOT_ACCENT, 400, 300));
        scene = scene_around(fixture, 12345, scale, "'query':'phase=X & op=12345'");
        CHECK(is_marked_near(scene, SLOT_ACCENT, 400, 300));
        scene = scene_around(fixture, 12345, scale, "'search':'<12345>'");
        CHECK(is_marked_near(scene, SLOT_ALERT, 400, 300));

        scene = scene_around(fixture, 12345, scale, "'query':'phase=X'");
        CHECK(scene.header.item_count < 10000);
        for (int row = 0; row < 20000; row += 7) {
            double offset = (row - 12345) * scale;
            CHECK(fabs(offset) > 250 ||
                  is_marked_near(scene, SLOT_ACCENT, 400 + offset, 300 + offset));
        }
    }
    fixture_close(fixture);
}

TEST(the_overview_marks_a_lone_hit)
{
    Fixture *fixture = load_stairs(20000, 1);
    PackedScene scene = fixture_scene(
        fixture, "ui.scene", "{'view':'overview','width':80,'height':400,'search':'<15000>'}");
    CHECK(is_marked_near(scene, SLOT_ALERT, 2, 300));
    CHECK(!is_marked_near(scene, SLOT_ALERT, 2, 200));
    fixture_close(fixture);
}

TEST(only_so_many_are_framed_but_always_the_chosen_one)
{
    Fixture *fixture = load_stairs(100, 30);
    const char *window = "'query':'phase=X','width':3200,'height':900,'x_scale':1,'y_scale':6,"
                         "'time_offset':-100,'row':-10";
    Box last = {0};
    PackedScene scene = fixture_scene(fixture, "ui.scene", PARAMS(fixture, "{%s}", window));
    CHECK_EQUAL(count_frames(scene, &last), FRAME_LIMIT);
    CHECK(is_marked_near(scene, SLOT_ACCENT, 100 + 2999, 6 * (10 + 99)));
    scene = fixture_scene(fixture, "ui.scene", PARAMS(fixture, "{%s,'result':2990}", window));
    CHECK_EQUAL(count_frames(scene, &last), FRAME_LIMIT + 1);
    CHECK(fabs(last.x - (100 + 2989)) < SLACK && has_text(scene, "#2990"));
    fixture_close(fixture);
}

TEST(an_interval_covers_its_span_and_padding)
{
    static const struct {
        const char *options;
        int first_row;
        int end_row;
    } cases[] = {
        {"", 3, 8},
        {"; span=source", 3, 4},
        {"; span=target", 7, 8},
        {"; span=all", 0, 12},
        {"; span=target; row_pad=2", 5, 10},
        {"; row_pad=18446744073709551615", 0, 12},
    };
    Fixture *fixture = load_stairs(12, 1);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_context("%s", cases[i].options);
        const char *members =
            PARAMS(fixture, "'query':'from=X & op=3 -> to=X & op=7%s'", cases[i].options);
        Box box = {0};
        CHECK_EQUAL(count_frames(scene_around(fixture, 0, 20, members), &box), 1);
        CHECK_EQUAL(lround((box.x - 400) / 20), 4);
        CHECK_EQUAL(lround(box.width / 20), 3);
        CHECK_EQUAL(lround((box.y - 300) / 20), cases[i].first_row);
        CHECK_EQUAL(lround((box.y + box.height - 300) / 20), cases[i].end_row);
    }
    fixture_close(fixture);
}

TEST(a_drawing_says_its_label_number_and_cycles)
{
    Fixture *fixture =
        load_written(KANATA "I|0|0|0\nS|0|0|X\nI|1|1|0\nS|1|0|X\nC|3\nR|0|0|0\n", (Setup){0});
    CHECK(has_text(scene_around(fixture, 0, 24, "'query':'from=X -> to=X; label=wait'"),
                   "wait #1: overlap 3 cycles"));
    CHECK(has_text(scene_around(fixture, 0, 24, "'query':'phase=X & op=1'"), "#1: 4 cycles"));
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_result_vanishes_at_any_zoom),
        cmocka_unit_test(the_overview_marks_a_lone_hit),
        cmocka_unit_test(only_so_many_are_framed_but_always_the_chosen_one),
        cmocka_unit_test(an_interval_covers_its_span_and_padding),
        cmocka_unit_test(a_drawing_says_its_label_number_and_cycles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
