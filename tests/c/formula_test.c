/* formula_test.c: what formulas mean, where their faults are, and that blocks change nothing. */
#include <math.h>

#include "base/formula.h"
#include "support/check.h"
#include "support/dice.h"

static const Str names[] = {{"T", 1}, {"CALLS", 5}, {"tan", 3}, {"none", 4}, {"a.0.b_c", 7}};
static const double values[] = {0.5, 6, 7, NAN, 9};

static Status compile(Arena *arena, Str text, Formula *formula, Error *error)
{
    check_context("%.*s", STR_QUOTE(text));
    return formula_compile(arena, text, names, COUNT_OF(names), formula, error);
}

static bool is_near(double actual, double expected)
{
    return actual == expected || fabs(actual - expected) < 1e-12 ||
           (isnan(actual) && isnan(expected));
}

TEST(formulas_mean_what_the_manual_says)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        /* clang-format off */
        {"1 + 2 * 3", 7}, {"(1 + 2) * 3", 9}, {"8 - 3 - 2", 3}, {"8 / 4 / 2", 1}, {"7 % 4 * 2", 6},
        {"2^3^2", 64}, {"-2^2", 4}, {"2^-1", 0.5}, {"2 * 3^2", 18}, {"- -+1", 1}, {"1, 2 + 1", 3},
        {"1e-9 * 1E9", 1}, {".5 + 5.", 5.5}, {"0x10", 16}, {"\tCALLS\n/ T ", 12}, {"a.0.b_c", 9},
        {"1 / 0", INFINITY}, {"0 / 0", NAN}, {"tan + 1", 8}, {"cos pi", -1}, {"ln e()", 1},
        {"log 1000", 3}, {"log10(100)", 2}, {"sqrt 4^2", 4}, {"abs -3 + 1", 4}, {"sqrt(1, 9)", 3},
        {"atan2(1, 0) * 2 / pi", 1}, {"pow(2, 1 + 2)", 8}, {"ceil T + floor T", 1}, {"exp 0", 1},
        {"asin sin T + acos cos T", 1}, {"sinh 1 / cosh 1 - tanh 1", 0}, {"atan 1 * 4 - pi", 0},
        {"fac 5.9", 120}, {"fac 0", 1}, {"fac -1", NAN}, {"fac 1e300", INFINITY},
        {"ncr(6, 2)", 15}, {"ncr(40, 20)", 137846528820}, {"ncr(2, 3)", NAN}, {"npr(6, 2)", 30},
        {"ncr(1e18, 1e17)", INFINITY},
        {"1 < 2", 1}, {"2 < 2", 0}, {"2 <= 2", 1}, {"1 > 2", 0}, {"2 >= 3", 0}, {"1 + 1 == 2", 1},
        {"1 != 1", 0}, {"1 || 1 && 0", 1}, {"0 && 1 || 0", 0}, {"!0 + 1", 2}, {"!(1 < 2)", 0},
        {"2 && 3", 1}, {"(1 < 2) == 1", 1}, {"T < 1 && CALLS / T >= 12", 1},
        {"none > 0", NAN}, {"none != 0", NAN}, {"!none", NAN}, {"none && 1", NAN},
        {"none && 0", 0}, {"none || 1", 1}, {"none || 0", NAN},
        /* clang-format on */
    };
    Arena arena = arena_make(plain_host());
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Formula formula;
        Error error = {0};
        CHECK_OK(compile(&arena, str_from_c(cases[i].text), &formula, &error));
        double value = formula_evaluate(&formula, values);
        CHECK_THAT(is_near(value, cases[i].value), "gave %g, not %g", value, cases[i].value);
    }
    arena_free(&arena);
}

TEST(a_fault_has_a_position_and_a_reason)
{
    static const struct {
        const char *text;
        size_t position;
        const char *reason;
    } cases[] = {
        {"", 1, "expected a number or a name, but the formula ends"},
        {"T +  ", 6, "but the formula ends"},
        {"T * * 2", 5, "expected a number or a name, not \"*\""},
        {"2 CALLS", 3, "expected an operator, not \"CALLS\""},
        {"(T + 1", 7, "expected an operator or \")\""},
        {"T)", 2, "expected an operator, not \")\""},
        {"1 + calls", 5, "unknown name \"calls\"; the names are T, CALLS, tan, none, a.0.b_c"},
        {"pow 2", 5, "two arguments in brackets"},
        {"pow(2)", 6, "a second argument"},
        {"pow(1, 2, 3)", 9, "expected \")\""},
        {"T = 1", 3, "write ==, not ="},
        {"T & 1", 3, "write &&"},
        {"0 < T < 1", 7, "do not chain"},
        {"T \xE2\x89\xA5 1", 3, "expected an operator"},
    };
    Arena arena = arena_make(plain_host());
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Formula formula;
        Error error = {0};
        CHECK_EQUAL(compile(&arena, str_from_c(cases[i].text), &formula, &error),
                    STATUS_BAD_REQUEST);
        CHECK_EQUAL(error.position, cases[i].position);
        CHECK_THAT(strstr(error.message, cases[i].reason), "said: %s", error.message);
    }
    arena_free(&arena);
}

static Status compile_nested(Arena *arena, const char *opening, size_t depth, Formula *formula)
{
    Buffer text = plain_buffer();
    for (size_t i = 0; i < depth; i++)
        buffer_append_c(&text, opening);
    buffer_append_c(&text, "T");
    buffer_append_repeated(&text, ')', strchr(opening, '(') ? depth : 0);
    Error error = {0};
    Status status = compile(arena, buffer_str(&text), formula, &error);
    buffer_free(&text);
    return status;
}

TEST(nesting_and_length_are_bounded)
{
    static const char *const openings[] = {"(", "-", "abs ", "pow(1,1||1&&1<1+1*1^",
                                           "(1,1||1&&1<1+1*1^"};
    Arena arena = arena_make(plain_host());
    Formula formula;
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        CHECK_OK(compile_nested(&arena, openings[i], FORMULA_NESTING_LIMIT, &formula));
        CHECK(formula_evaluate(&formula, values) == (i < 3 ? 0.5 : 1));
        CHECK_EQUAL(compile_nested(&arena, openings[i], FORMULA_NESTING_LIMIT + 1, &formula),
                    STATUS_BAD_REQUEST);
    }
    CHECK_OK(compile_nested(&arena, "1+", 2000, &formula));
    CHECK(formula_evaluate(&formula, values) == 2000.5);
    CHECK_EQUAL(compile_nested(&arena, "1+", FORMULA_SIZE_LIMIT / 2, &formula), STATUS_BAD_REQUEST);
    arena_free(&arena);
}

TEST(a_formula_comes_apart_at_its_last_operator)
{
    Arena arena = arena_make(plain_host());
    Formula whole;
    Formula left;
    Formula right;
    Error error = {0};
    CHECK_OK(compile(&arena, STR(" (T > 1 || 0) && 1 &&  -CALLS < (2) "), &whole, &error));
    CHECK(!formula_split(&whole, "||", &left, &right));
    CHECK(formula_split(&whole, "&&", &left, &right));
    CHECK_TEXT(left.text, "(T > 1 || 0) && 1");
    CHECK_TEXT(right.text, "-CALLS < (2)");
    CHECK(formula_evaluate(&left, values) == 0 && formula_evaluate(&right, values) == 1);
    CHECK(formula_uses(&left, 0) && !formula_uses(&left, 1) && formula_uses(&right, 1));
    CHECK(formula_split(&right, "<", &left, &right));
    CHECK(!formula_split(&left, "-", &left, &right));
    CHECK_TEXT(str_from_c(formula_builtin_name(0)), "abs");
    CHECK(!formula_builtin_name(1000));
    arena_free(&arena);
}

TEST(many_rows_give_what_each_gives_alone)
{
    static const char *const words[] = {"T", "CALLS", "tan", "2", "+", "-", "*",    "/",   "%",
                                        "^", "<",     "&&",  "(", ")", "!", "sqrt", "pow", ","};
    enum {
        ROWS = 700,
        ROW_SIZE = 6
    };
    static double rows[ROWS * ROW_SIZE];
    double results[ROWS];
    Dice dice = {1};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        rows[i] = (double)dice_below(&dice, 40) / 4 - 3;
    Buffer text = plain_buffer();
    for (size_t compiled = 0; compiled < 200; buffer_clear(&text)) {
        for (size_t count = 3 + dice_below(&dice, 7); count; count--)
            buffer_printf(&text, "%s ", DICE_PICK(&dice, words));
        Arena arena = arena_make(plain_host());
        Formula formula;
        Error error = {0};
        if (compile(&arena, buffer_str(&text), &formula, &error) == STATUS_OK) {
            formula_evaluate_rows(&formula, rows, ROW_SIZE, ROWS, results);
            for (size_t i = 0; i < ROWS; i++)
                CHECK(is_near(results[i], formula_evaluate(&formula, rows + i * ROW_SIZE)));
            compiled++;
        } else {
            CHECK(error.position >= 1 && error.position <= text.size + 1);
        }
        arena_free(&arena);
    }
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_mean_what_the_manual_says),
        cmocka_unit_test(a_fault_has_a_position_and_a_reason),
        cmocka_unit_test(nesting_and_length_are_bounded),
        cmocka_unit_test(a_formula_comes_apart_at_its_last_operator),
        cmocka_unit_test(many_rows_give_what_each_gives_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
