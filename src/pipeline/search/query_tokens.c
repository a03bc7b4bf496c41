#include "pipeline/search/query_tokens.h"

#include "text/utf8.h"

#include <stdlib.h>

/* The longer signs come first. */
static const struct {
    const char *sign;
    unsigned comparison;
} comparisons[] = {
    {"!=", PASSES_BELOW | PASSES_ABOVE},
    {"<=", PASSES_BELOW | PASSES_EQUAL},
    {">=", PASSES_ABOVE | PASSES_EQUAL},
    {"=", PASSES_EQUAL},
    {"<", PASSES_BELOW},
    {">", PASSES_ABOVE},
};

size_t tokens_offset(Tokens *tokens)
{
    while (tokens->offset < tokens->text.size && is_space(tokens->text.data[tokens->offset]))
        tokens->offset++;
    return tokens->offset;
}

static Str rest_of(Tokens *tokens)
{
    return str_skip(tokens->text, tokens_offset(tokens));
}

bool tokens_are_spent(Tokens *tokens)
{
    return !rest_of(tokens).size;
}

/* Takes a byte or an escape of a valid JSON string, and returns the size of what it stands for. */
static size_t take_json_piece(Str *typed)
{
    if (!str_take_prefix(typed, STR("\\u"))) {
        *typed = str_skip(*typed, typed->data[0] == '\\' ? 2 : 1);
        return 1;
    }
    char digits[sizeof "FFFF"] = "";
    memcpy(digits, typed->data, sizeof digits - 1);
    *typed = str_skip(*typed, sizeof digits - 1);
    uint32_t unit = (uint32_t)strtoul(digits, NULL, 16);
    bool is_half = utf16_is_high(unit) || utf16_is_low(unit);
    return unit < 0x80 ? 1 : unit < 0x800 || is_half ? 2 : 3;
}

size_t typed_offset(const TypedPlace *place, size_t offset)
{
    if (!place)
        return offset;
    Str typed = str_skip(place->text, place->offset);
    if (!str_take_prefix(&typed, STR("\"")))
        return typed_offset(place->outer, place->offset + offset);
    for (size_t passed = 0; passed < offset && typed.data[0] != '"';)
        passed += take_json_piece(&typed);
    return typed_offset(place->outer, place->text.size - typed.size);
}

bool tokens_take(Tokens *tokens, const char *sign)
{
    bool is_there = str_starts_with(rest_of(tokens), str_from_c(sign));
    tokens->offset += is_there ? strlen(sign) : 0;
    return is_there;
}

Str tokens_take_name(Tokens *tokens)
{
    Str rest = rest_of(tokens);
    size_t size = 0;
    while (size < rest.size && (is_letter_or_digit(rest.data[size]) || rest.data[size] == '_'))
        size++;
    tokens->offset += size;
    return str_head(rest, size);
}

unsigned tokens_take_comparison(Tokens *tokens)
{
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (tokens_take(tokens, comparisons[i].sign))
            return comparisons[i].comparison;
    }
    return 0;
}

const char *comparison_sign(unsigned comparison)
{
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (comparisons[i].comparison == comparison)
            return comparisons[i].sign;
    }
    return "";
}

static Status take_quoted(Tokens *tokens, Str *value)
{
    Str rest = rest_of(tokens);
    size_t end = 1;
    while (end < rest.size && rest.data[end] != '"')
        end += rest.data[end] == '\\' ? 2 : 1;
    if (end >= rest.size)
        return TOKENS_FAIL(tokens, tokens->offset, "this quote is never closed");
    const Json *string;
    Status status = json_parse(tokens->arena, str_head(rest, end + 1), &string, tokens->error);
    if (status == STATUS_BAD_REQUEST)
        return TOKENS_FAIL(tokens, tokens->offset,
                           "a quoted value is a JSON string; write \\\\ for a backslash");
    TRY(status);
    *value = string->text;
    tokens->offset += end + 1;
    return STATUS_OK;
}

static bool ends_bare_value(Str rest)
{
    return rest.data[0] == '&' || rest.data[0] == ';' || str_starts_with(rest, STR("->"));
}

Status tokens_take_value(Tokens *tokens, Str *value)
{
    Str rest = rest_of(tokens);
    if (str_starts_with(rest, STR("\"")))
        return take_quoted(tokens, value);
    size_t size = 0;
    for (; size < rest.size && !ends_bare_value(str_skip(rest, size)); size++) {
        if (rest.data[size] == '"')
            return TOKENS_FAIL(tokens, tokens->offset + size, "quote the whole value");
    }
    while (size && is_space(rest.data[size - 1]))
        size--;
    if (!size)
        return TOKENS_FAIL(tokens, tokens->offset, "expected a value");
    *value = arena_copy(tokens->arena, str_head(rest, size));
    tokens->offset += size;
    return arena_status(tokens->arena);
}
