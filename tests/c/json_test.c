/* json_test.c: the parser takes JSON and nothing else, and reads back what the writer wrote. */
#include <stdlib.h>

#include "support/check.h"
#include "support/dice.h"
#include "text/json.h"
#include "text/json_writer.h"
#include "text/utf8.h"

static void write_again(Buffer *out, const char *name, const Json *value)
{
    static const char *const words[] = {"null", "false", "true"};
    bool is_object = value->type == JSON_OBJECT;
    if (value->type == JSON_STRING) {
        json_put_text(out, name, value->text);
    } else if (value->type != JSON_ARRAY && !is_object) {
        json_put_raw(out, name, value->text.size ? value->text : str_from_c(words[value->type]));
    } else {
        (is_object ? json_begin_object : json_begin_array)(out, name);
        for (const Json *child = value->first_child; child; child = child->next)
            write_again(out, is_object ? child->name.data : NULL, child);
        (is_object ? json_end_object : json_end_array)(out);
    }
}

/* `expected` is the text as the writer gives it, or NULL if it must be refused. */
static void check_parse(Str text, const char *expected)
{
    check_context("%.*s", STR_QUOTE(text));
    Arena arena = arena_make(plain_host());
    char *copy = memcpy(memory_allocate(plain_host(), text.size, 1), text.data, text.size);
    const Json *root = NULL;
    Error error = {0};
    Status status = json_parse(&arena, (Str){copy, text.size}, &root, &error);
    CHECK_EQUAL(status, expected ? STATUS_OK : STATUS_BAD_REQUEST);
    if (expected) {
        Buffer written = plain_buffer();
        write_again(&written, NULL, root);
        CHECK_TEXT(buffer_str(&written), expected);
        buffer_free(&written);
    } else {
        CHECK(strstr(error.message, "at byte"));
    }
    memory_free(plain_host(), copy);
    arena_free(&arena);
}

TEST(reads_json)
{
    static const char *const cases[][2] = {
        {" [ true ,\tfalse,\r\nnull, [], {} ] ", "[true,false,null,[],{}]"},
        {"{\"a\" : {\"\":-0.5e+3},\"b\":\"[\"}", "{\"a\":{\"\":-0.5e+3},\"b\":\"[\"}"},
        {"18446744073709551616", "18446744073709551616"},
        {"\"\\\"\\\\\\/\\b\\f\\n\\r\\t\"", "\"\\\"\\\\/\\u0008\\u000c\\n\\u000d\\t\""},
        {"\"\\u0000\\u00E9\\ud83c\\udfb5\"", "\"\\u0000\xC3\xA9\xF0\x9F\x8E\xB5\""},
        {"\"\\ud83c\\u0041\\udfb5\"", "\"\xEF\xBF\xBD\x41\xEF\xBF\xBD\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_parse(str_from_c(cases[i][0]), cases[i][1]);
}

TEST(refuses_what_is_not_json)
{
    static const char *const cases[] = {
        "",           "01",      "1.",  ".5",     "+1",      "1e",          "-",
        "NaN",        "truer",   "1 2", "[,]",    "[1,]",    "[1}",         "{a:1}",
        "{\"a\":1,}", "{\"a\"}", "'a'", "\"\n\"", "\"\\x\"", "\"\\u12g4\"",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_parse(str_from_c(cases[i]), NULL);
    check_parse(STR("1\0"), NULL);

    const Str whole = STR("{\"a\":[1.5e3,true,\"\\ud83c\\udfb5\\n\"]}");
    for (size_t size = 0; size < whole.size; size++)
        check_parse(str_head(whole, size), NULL);
}

TEST(nesting_is_limited)
{
    for (size_t depth = JSON_DEPTH_LIMIT; depth <= JSON_DEPTH_LIMIT + 1; depth++) {
        Buffer text = plain_buffer();
        buffer_append_repeated(&text, '[', depth);
        buffer_append_repeated(&text, ']', depth);
        const char *same = buffer_c_str(&text);
        check_parse(buffer_str(&text), depth == JSON_DEPTH_LIMIT ? same : NULL);
        buffer_free(&text);
    }
}

TEST(text_and_reals_come_back_exactly)
{
    static const uint32_t ranges[] = {0x80, 0x800, 0xD800, 0x110000};
    Dice dice = {1};
    for (int round = 0; round < 2000; round++) {
        Buffer text = plain_buffer();
        for (size_t i = 0; i < 20; i++)
            utf8_append(&text, (uint32_t)dice_below(&dice, ranges[i % COUNT_OF(ranges)]));
        double real = (double)dice_roll(&dice) / (double)(dice_roll(&(Dice){text.size}) >> 9);
        Buffer json = plain_buffer();
        json_begin_array(&json, NULL);
        json_put_text(&json, NULL, buffer_str(&text));
        json_put_real(&json, NULL, real);
        json_end_array(&json);

        Arena arena = arena_make(plain_host());
        const Json *root = NULL;
        CHECK_OK(json_parse(&arena, buffer_str(&json), &root, &(Error){0}));
        CHECK_SAME(root->first_child->text, buffer_str(&text));
        CHECK(strtod(root->first_child->next->text.data, NULL) == real);
        arena_free(&arena);
        buffer_free(&json);
        buffer_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_json),
        cmocka_unit_test(refuses_what_is_not_json),
        cmocka_unit_test(nesting_is_limited),
        cmocka_unit_test(text_and_reals_come_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
