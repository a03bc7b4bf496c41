#include "listing/symbol.h"

Str symbol_without_version(Str symbol)
{
    size_t mark = str_find_byte(symbol, '@');
    return str_is(str_skip(symbol, mark), "@plt") ? symbol : str_head(symbol, mark);
}

static Str without_parameters(Str symbol)
{
    size_t start = str_after_last(symbol, ')');
    if (!start || str_contains(str_skip(symbol, start), STR("::")))
        return symbol;
    size_t depth = 0;
    do {
        start--;
        depth += (size_t)((symbol.data[start] == ')') - (symbol.data[start] == '('));
    } while (depth && start);
    return start ? str_head(symbol, start) : symbol;
}

/* Only a template's name has one. The name of an operator may hold spaces and lone brackets. */
static Str without_return_type(Str symbol)
{
    if (!symbol.size || symbol.data[symbol.size - 1] != '>')
        return symbol;
    size_t start = 0;
    int depth = 0;
    for (size_t i = 0; i < symbol.size; i++) {
        char byte = symbol.data[i];
        if (!depth && str_starts_with(str_skip(symbol, i), STR("operator")))
            break;
        depth += is_one_of(byte, "<({[");
        depth -= is_one_of(byte, ">)}]");
        if (!depth && byte == ' ')
            start = i + 1;
    }
    return str_skip(symbol, start);
}

Str symbol_without_signature(Str symbol)
{
    if (str_contains(symbol, STR("@plt")))
        return symbol;
    return without_return_type(without_parameters(symbol));
}

bool symbols_are_akin(Str one, Str other)
{
    return str_take_suffix(&one, other) || str_take_suffix(&other, one);
}
