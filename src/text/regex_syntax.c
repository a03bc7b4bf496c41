#include "text/regex_syntax.h"

#include "base/number.h"
#include "text/utf8.h"

enum {
    RUN_LIMIT = 256
};

void regex_append_quoted(Buffer *out, Str text, bool wildcards)
{
    while (text.size) {
        uint32_t character = utf8_take(&text);
        if (wildcards && (character == '*' || character == '?')) {
            buffer_append_c(out, character == '*' ? ".*" : ".");
            continue;
        }
        /* Bytes that are not UTF-8 are shown so, and what is shown must find them. */
        if (character == UTF8_REPLACEMENT) {
            buffer_printf(out, "[%c\\x{FFFD}]", REGEX_SUBSTITUTE);
            continue;
        }
        if (character < 0x80 && is_one_of((char)character, "\\.+*?()|[]{}^$"))
            buffer_append_byte(out, '\\');
        utf8_append(out, character);
    }
}

/* The offset after the escape, the class or the byte that starts at `at`. */
static size_t skip_token(Str regex, size_t at)
{
    if (regex.data[at] == '\\')
        return MIN(at + 2, regex.size);
    if (regex.data[at++] != '[')
        return at;
    at += at < regex.size && regex.data[at] == '^';
    at += at < regex.size && regex.data[at] == ']';
    while (at < regex.size && regex.data[at] != ']') {
        Str rest = str_skip(regex, at);
        size_t name_size =
            str_take_prefix(&rest, STR("[:")) ? str_find(rest, STR(":]")) : STR_NOT_FOUND;
        if (name_size != STR_NOT_FOUND)
            at += name_size + strlen("[::]");
        else
            at += regex.data[at] == '\\' ? 2 : 1;
    }
    return MIN(at + 1, regex.size);
}

typedef struct Runs {
    char current[RUN_LIMIT];
    size_t size;
    char *longest;
    size_t longest_size;
    size_t capacity;
} Runs;

static void end_run(Runs *runs)
{
    size_t size = MIN(runs->size, runs->capacity);
    if (size > runs->longest_size) {
        memcpy(runs->longest, runs->current, size);
        runs->longest_size = size;
    }
    runs->size = 0;
}

static void extend_run(Runs *runs, char byte)
{
    if (runs->size == RUN_LIMIT)
        end_run(runs);
    runs->current[runs->size++] = byte;
}

/* Whether `rest`, which follows a "(", is like "?i)*". That repeats what came before the flags. */
static bool repeats_over_flags(Str rest)
{
    if (!str_take_prefix(&rest, STR("?")))
        return false;
    while (str_starts_with_one_of(rest, "imsU-"))
        rest = str_skip(rest, 1);
    return str_take_prefix(&rest, STR(")")) && str_starts_with_one_of(rest, "*+?{");
}

/* Takes a token outside all groups. False for one that we cannot reason past. */
static bool take_token(Runs *runs, Str token, Str rest)
{
    char first = token.data[0];
    char last = token.data[token.size - 1];
    bool is_escape = first == '\\';
    if (first == '|' || (is_escape && (is_digit(last) || is_one_of(last, "xpP"))))
        return false;
    if (first == '(' && repeats_over_flags(rest))
        return false;
    /* What may be repeated no times is not required. */
    if (is_one_of(first, "*?{"))
        runs->size -= runs->size > 0;
    bool is_literal = is_escape ? !is_letter_or_digit(last) : !is_one_of(first, ".+*?()[{^$");
    if (is_literal && last >= ' ' && last <= '~')
        extend_run(runs, last);
    else
        end_run(runs);
    return true;
}

static size_t skip_repeat_count(Str regex, size_t at)
{
    while (at < regex.size && is_one_of(regex.data[at], "0123456789,"))
        at++;
    return at + (at < regex.size && regex.data[at] == '}');
}

size_t regex_required_literal(Str regex, char *literal, size_t capacity)
{
    if (str_contains(regex, STR("\\Q")))
        return 0;
    Runs runs = {.longest = literal, .capacity = capacity};
    int depth = 0;
    for (size_t at = 0, end; at < regex.size; at = end) {
        end = skip_token(regex, at);
        Str token = {regex.data + at, end - at};
        if (!depth && !take_token(&runs, token, str_skip(regex, end)))
            return 0;
        depth += (token.data[0] == '(') - (token.data[0] == ')');
        if (token.data[0] == '{')
            end = skip_repeat_count(regex, end);
    }
    end_run(&runs);
    return runs.longest_size;
}

size_t regex_find_unbalanced(Str regex)
{
    size_t outermost = STR_NOT_FOUND;
    size_t depth = 0;
    for (size_t at = 0; at < regex.size; at = skip_token(regex, at)) {
        if (regex.data[at] == '(' && depth++ == 0)
            outermost = at;
        else if (regex.data[at] == ')' && depth-- == 0)
            return at;
    }
    return depth ? outermost : STR_NOT_FOUND;
}
