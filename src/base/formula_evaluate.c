/* formula_evaluate.c: what each operation means, and running the steps over blocks of rows. */
#include "base/formula_step.h"
#include "base/number.h"

#include <math.h>

enum {
    /* Pending values of one block. It stays in the first-level cache, and holds a few rows of the
     * deepest formula that the nesting limit allows. */
    STACK_SIZE = 2048,
    BLOCK_LIMIT = 256,
};

_Static_assert(STACK_SIZE >= (FORMULA_NESTING_LIMIT + 1) * (BINDING_POWER + 1),
               "a row of any formula fits");

bool formula_is_true(double value)
{
    return value != 0 && !isnan(value);
}

static double verdict(bool holds, double left, double right)
{
    return isunordered(left, right) ? NAN : holds;
}

static double is_equal(double left, double right)
{
    return verdict(left == right, left, right);
}

static double is_unequal(double left, double right)
{
    return verdict(left != right, left, right);
}

static double is_less(double left, double right)
{
    return verdict(left < right, left, right);
}

static double is_at_most(double left, double right)
{
    return verdict(left <= right, left, right);
}

static double is_greater(double left, double right)
{
    return is_less(right, left);
}

static double is_at_least(double left, double right)
{
    return is_at_most(right, left);
}

static double both(double left, double right)
{
    return left == 0 || right == 0 ? 0 : verdict(true, left, right);
}

static double either(double left, double right)
{
    return formula_is_true(left) || formula_is_true(right) ? 1 : verdict(false, left, right);
}

static double opposite(double value)
{
    return is_equal(value, 0);
}

static double latter(double left, double right)
{
    (void)left;
    return right;
}

static double itself(double value)
{
    return value;
}

static double negative(double value)
{
    return -value;
}

/* This loop and the next at least double their product, so they overflow within 1,024 rounds. */
static double factorial(double count)
{
    if (!(count >= 0))
        return NAN;
    double product = 1;
    for (int factor = 2; factor <= count && !isinf(product); factor++)
        product *= factor;
    return product;
}

static double combinations(double count, double chosen)
{
    if (!(chosen >= 0 && count >= chosen))
        return NAN;
    count = floor(count);
    chosen = fmin(floor(chosen), count - floor(chosen));
    double product = 1;
    for (int i = 1; i <= chosen && !isinf(product); i++)
        product = product * (count - chosen + i) / i;
    return product;
}

static double permutations(double count, double chosen)
{
    return combinations(count, chosen) * factorial(chosen);
}

/* A symbol comes before any that it starts with. */
const Operation formula_infixes[] = {
    {",", STEP_BINARY, BINDING_LIST, .binary = latter},
    {"||", STEP_BINARY, BINDING_OR, .binary = either},
    {"&&", STEP_BINARY, BINDING_AND, .binary = both},
    {"==", STEP_BINARY, BINDING_COMPARISON, .binary = is_equal},
    {"!=", STEP_BINARY, BINDING_COMPARISON, .binary = is_unequal},
    {"<=", STEP_BINARY, BINDING_COMPARISON, .binary = is_at_most},
    {">=", STEP_BINARY, BINDING_COMPARISON, .binary = is_at_least},
    {"<", STEP_BINARY, BINDING_COMPARISON, .binary = is_less},
    {">", STEP_BINARY, BINDING_COMPARISON, .binary = is_greater},
    {"+", STEP_ADD, .binding = BINDING_SUM},
    {"-", STEP_SUBTRACT, .binding = BINDING_SUM},
    {"*", STEP_MULTIPLY, .binding = BINDING_PRODUCT},
    {"/", STEP_DIVIDE, .binding = BINDING_PRODUCT},
    {"%", STEP_BINARY, BINDING_PRODUCT, .binary = fmod},
    {"^", STEP_BINARY, BINDING_POWER, .binary = pow},
    {0},
};

const Operation formula_prefixes[] = {
    {"+", STEP_UNARY, .unary = itself},
    {"-", STEP_UNARY, .unary = negative},
    {"!", STEP_UNARY, .unary = opposite},
    {0},
};

const Operation formula_builtins[] = {
    {"abs", STEP_UNARY, .unary = fabs},
    {"acos", STEP_UNARY, .unary = acos},
    {"asin", STEP_UNARY, .unary = asin},
    {"atan", STEP_UNARY, .unary = atan},
    {"atan2", STEP_BINARY, .binary = atan2},
    {"ceil", STEP_UNARY, .unary = ceil},
    {"cos", STEP_UNARY, .unary = cos},
    {"cosh", STEP_UNARY, .unary = cosh},
    {"e", STEP_NUMBER, .number = 2.71828182845904523536},
    {"exp", STEP_UNARY, .unary = exp},
    {"fac", STEP_UNARY, .unary = factorial},
    {"floor", STEP_UNARY, .unary = floor},
    {"ln", STEP_UNARY, .unary = log},
    {"log", STEP_UNARY, .unary = log10},
    {"log10", STEP_UNARY, .unary = log10},
    {"ncr", STEP_BINARY, .binary = combinations},
    {"npr", STEP_BINARY, .binary = permutations},
    {"pi", STEP_NUMBER, .number = 3.14159265358979323846},
    {"pow", STEP_BINARY, .binary = pow},
    {"sin", STEP_UNARY, .unary = sin},
    {"sinh", STEP_UNARY, .unary = sinh},
    {"sqrt", STEP_UNARY, .unary = sqrt},
    {"tan", STEP_UNARY, .unary = tan},
    {"tanh", STEP_UNARY, .unary = tanh},
    {0},
};

static void combine(const FormulaStep *step, double *restrict left, const double *restrict right,
                    size_t count)
{
    switch (step->kind) {
    case STEP_ADD:
        for (size_t i = 0; i < count; i++)
            left[i] += right[i];
        break;
    case STEP_SUBTRACT:
        for (size_t i = 0; i < count; i++)
            left[i] -= right[i];
        break;
    case STEP_MULTIPLY:
        for (size_t i = 0; i < count; i++)
            left[i] *= right[i];
        break;
    case STEP_DIVIDE:
        for (size_t i = 0; i < count; i++)
            left[i] /= right[i];
        break;
    default:
        for (size_t i = 0; i < count; i++)
            left[i] = step->operation->binary(left[i], right[i]);
    }
}

/* A pending value is `count` numbers, one for each row, and `top` is the end of the newest.
 * Returns the new top. */
static double *run_step(const FormulaStep *step, const double *rows, size_t row_size, size_t count,
                        double *top)
{
    switch (step->kind) {
    case STEP_NUMBER:
        for (size_t i = 0; i < count; i++)
            top[i] = step->number;
        return top + count;
    case STEP_NAME:
        for (size_t i = 0; i < count; i++)
            top[i] = rows[i * row_size + step->name];
        return top + count;
    case STEP_UNARY:
        for (double *value = top - count; value < top; value++)
            *value = step->operation->unary(*value);
        return top;
    default:
        combine(step, top - 2 * count, top - count, count);
        return top - count;
    }
}

void formula_evaluate_rows(const Formula *formula, const double *rows, size_t row_size,
                           size_t row_count, double *results)
{
    double stack[STACK_SIZE];
    size_t block_size = MIN(STACK_SIZE / formula->depth, BLOCK_LIMIT);
    memset(stack, 0, MIN(block_size, row_count) * formula->depth * sizeof *stack);
    for (size_t first = 0; first < row_count; first += block_size) {
        size_t count = MIN(block_size, row_count - first);
        const double *block = row_size ? rows + first * row_size : rows;
        double *top = stack;
        for (size_t i = 0; i < formula->step_count; i++)
            top = run_step(&formula->steps[i], block, row_size, count, top);
        memcpy(results + first, stack, count * sizeof *results);
    }
}

double formula_evaluate(const Formula *formula, const double *values)
{
    double result = 0;
    formula_evaluate_rows(formula, values, 0, 1, &result);
    return result;
}
