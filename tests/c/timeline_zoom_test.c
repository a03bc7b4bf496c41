/* timeline_zoom_test.c: zoomed out, a lane is summarised and never sampled. */
#include "support/members.h"
#include "support/timelines.h"

enum {
    RANGE_COUNT = 300000, /* more than a profile takes at once */
    LONG_ONE = 123457,
    RARE_ONE = 54321,
    SPIKE = 777,
    WIDTH = 500,
};

/* A range of 2 us every 10 us. One is of 9 us, and one of 1 us has another category. */
static int load(void **state)
{
    Buffer text = plain_buffer();
    buffer_append_c(&text, "[");
    for (int i = 0; i < RANGE_COUNT; i++) {
        buffer_printf(&text, "{\"ph\":\"X\",\"name\":\"%s\",\"cat\":\"%s\",\"ts\":%d,\"dur\":%d},",
                      i == LONG_ONE   ? "long"
                      : i == RARE_ONE ? "rare"
                                      : "usual",
                      i == RARE_ONE ? "b" : "a", 10 * i,
                      i == LONG_ONE   ? 9
                      : i == RARE_ONE ? 1
                                      : 2);
        if (i % 100 == 0)
            buffer_printf(&text, "{\"ph\":\"C\",\"ts\":%d,\"args\":{\"v\":%d}},", 10 * i,
                          i == 100 * SPIKE ? 1000 : 1);
    }
    buffer_append_c(&text, "]");
    *state = fixture_load(buffer_str(&text), (Setup){.chunk_size = 1 << 16});
    buffer_free(&text);
    return 0;
}

static int unload(void **state)
{
    fixture_close(*state);
    return 0;
}

static PackedScene whole_scene(Fixture *fixture, const char *more)
{
    return fixture_scene(fixture, "ui.scene",
                         PARAMS(fixture, "{'width':%d,'x_scale':%g,'y_scale':20,'row':-2%s}", WIDTH,
                                WIDTH / (RANGE_COUNT * 10000.0), more));
}

static uint64_t hit_of(Fixture *fixture, int number)
{
    const char *place = PARAMS(fixture, "{'row':1,'time':'%dus','way':'down'}", 10 * number);
    return member_number(fixture_json(fixture, "trace.locate", place), "hit");
}

/* The last that is painted. */
static const SceneItem *item_with(PackedScene scene, uint64_t hit)
{
    for (uint32_t i = scene.header.item_count; i--;) {
        if (scene.items[i].hit == hit)
            return &scene.items[i];
    }
    return NULL;
}

static void check_drawn_in_place(Fixture *fixture, int number, const char *more)
{
    uint64_t hit = hit_of(fixture, number);
    PackedScene scene = whole_scene(fixture, more);
    const SceneItem *item = item_with(scene, hit);
    float x = (float)WIDTH * (float)number / RANGE_COUNT;
    CHECK(item && item->x - 1 <= x && x <= item->x + item->width + 1 && item->opacity > 128);
    CHECK(scene.header.item_count < 8 * WIDTH);
}

static void the_longest_in_a_pixel_is_shown(void **state)
{
    check_drawn_in_place(*state, LONG_ONE, "");
    uint64_t hit = hit_of(*state, RARE_ONE);
    CHECK(!item_with(whole_scene(*state, ""), hit));
}

static void a_choice_or_a_search_shows_what_the_rest_would_hide(void **state)
{
    check_drawn_in_place(*state, RARE_ONE, ",'hidden':['0:1']");
    check_drawn_in_place(*state, RARE_ONE, ",'search':'rare'");
    check_drawn_in_place(
        *state, RARE_ONE,
        PARAMS((Fixture *)*state, ",'highlight':'%" PRIu64 "'", hit_of(*state, RARE_ONE)));
    check_drawn_in_place(*state, LONG_ONE, ",'hidden':['0:2']");
}

static void a_counter_keeps_its_spike(void **state)
{
    PackedScene scene = whole_scene(*state, "");
    size_t count = 0;
    for (uint32_t i = 0; i < scene.header.item_count; i++) {
        const SceneItem *item = &scene.items[i];
        if (item->hit >> 62 != 1 || item->opacity < UINT8_MAX || item->height < 30)
            continue;
        CHECK(item->x >= 128 && item->x <= 131);
        count++;
    }
    CHECK(count);
}

static void a_large_profile_is_a_job(void **state)
{
    const char *at_once = "{'table':'statistics','wait':false}";
    CHECK_EQUAL(fixture_try(*state, "trace.table", at_once), STATUS_BUSY);
    check_reply(*state, "trace.table", "{'table':'statistics'}",
                "results.*.count=299998,1,1 results.*.total=599996000,9000,1000");
    CHECK_OK(fixture_try(*state, "trace.table", at_once));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_longest_in_a_pixel_is_shown),
        cmocka_unit_test(a_choice_or_a_search_shows_what_the_rest_would_hide),
        cmocka_unit_test(a_counter_keeps_its_spike),
        cmocka_unit_test(a_large_profile_is_a_job),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
