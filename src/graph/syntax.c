#include "graph/syntax.h"

#include "base/number.h"

static const char keywords[] =
    " async await break case catch class const continue debugger default delete do else export "
    "extends false finally for function if import in instanceof let new null of return static "
    "super switch this throw true try typeof undefined var void while with yield ";

static bool is_among(Str word, const char *words)
{
    for (Str rest = str_from_c(words); rest.size;) {
        if (str_equal(str_take_until(&rest, ' '), word))
            return true;
    }
    return false;
}

static bool is_word_byte(char byte)
{
    return is_letter_or_digit(byte) || is_one_of(byte, "_$#") || (unsigned char)byte >= 0x80;
}

static size_t word_size(Str text, bool has_dots)
{
    size_t size = 0;
    while (size < text.size &&
           (is_word_byte(text.data[size]) || (has_dots && text.data[size] == '.')))
        size++;
    return size;
}

/* Up to and with the closing quote; or without one, all of it. */
static size_t quoted_size(Str text, size_t size, char quote, bool *is_open)
{
    for (*is_open = true; size < text.size && *is_open; size++) {
        *is_open = text.data[size] != quote;
        size += text.data[size] == '\\';
    }
    return MIN(size, text.size);
}

static Token read_comment(Tokenizer *tokenizer, Str text, size_t start)
{
    size_t end = str_find(str_skip(text, start), STR("*/"));
    tokenizer->is_in_comment = end == STR_NOT_FOUND;
    return (Token){TOKEN_COMMENT, end == STR_NOT_FOUND ? text : str_head(text, start + end + 2)};
}

static Token read_word(const Tokenizer *tokenizer, Str text)
{
    Str word = str_head(text, word_size(text, tokenizer->is_wasm || is_digit(text.data[0])));
    if (is_digit(text.data[0]))
        return (Token){TOKEN_NUMBER, word};
    bool is_keyword = tokenizer->is_wasm ? word.data[0] != '$' : is_among(word, keywords);
    return (Token){is_keyword ? TOKEN_KEYWORD : TOKEN_PLAIN, word};
}

static size_t operator_size(Str text)
{
    const char *const joining = "+-*%&|^<>=!?";
    size_t size = 1;
    while (size < text.size && is_one_of(text.data[0], joining) &&
           is_one_of(text.data[size], joining))
        size++;
    return size;
}

static Token read_token(Tokenizer *tokenizer, Str text)
{
    char first = text.data[0];
    if (tokenizer->is_in_comment)
        return read_comment(tokenizer, text, 0);
    if (tokenizer->is_in_template || first == '`') {
        size_t start = !tokenizer->is_in_template;
        return (Token){TOKEN_STRING,
                       str_head(text, quoted_size(text, start, '`', &tokenizer->is_in_template))};
    }
    if (str_starts_with(text, STR("/*")))
        return read_comment(tokenizer, text, 2);
    if (str_starts_with(text, STR("//")) ||
        (tokenizer->is_wasm && str_starts_with(text, STR(";;"))))
        return (Token){TOKEN_COMMENT, text};
    if (first == '"' || first == '\'' || (first == '/' && !tokenizer->has_operand))
        return (Token){TOKEN_STRING, str_head(text, quoted_size(text, 1, first, &(bool){false}))};
    if (is_word_byte(first))
        return read_word(tokenizer, text);
    return (Token){TOKEN_PLAIN, str_head(text, operator_size(text))};
}

Token tokenizer_take(Tokenizer *tokenizer, Str *line)
{
    Token token = read_token(tokenizer, *line);
    char first = token.text.data[0];
    *line = str_skip(*line, token.text.size);
    if (token.type == TOKEN_KEYWORD)
        tokenizer->has_operand = str_is(token.text, "this");
    else if (token.type != TOKEN_COMMENT && !is_blank(first))
        tokenizer->has_operand =
            token.type != TOKEN_PLAIN || is_word_byte(first) || is_one_of(first, ")]");
    return token;
}
