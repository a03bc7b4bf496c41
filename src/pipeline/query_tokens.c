#include "pipeline/query_tokens.h"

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

static bool is_space(char byte)
{
    return is_blank(byte) || byte == '\n' || byte == '\r';
}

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

size_t tokens_typed_offset(const Tokens *tokens, size_t offset)
{
    if (!tokens->outer)
        return offset;
    Str typed = tokens->outer->text;
    size_t at = tokens->outer_offset;
    if (typed.data[at] != '"')
        return at + offset;
    /* An escape is taken for one byte, as all but those beyond ASCII are. */
    for (at++; offset && at + 1 < typed.size; offset--)
        at += typed.data[at] != '\\' ? 1 : typed.data[at + 1] == 'u' ? strlen("\\u0000") : 2;
    return MIN(at, typed.size);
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
    for (; size < rest.size; size++) {
        char byte = ascii_lower(rest.data[size]);
        if ((byte < 'a' || byte > 'z') && byte != '_' && !is_digit(byte))
            break;
    }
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
