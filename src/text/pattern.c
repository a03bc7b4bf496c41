#include "text/pattern.h"

#include "text/regex_syntax.h"
#include "text/utf8.h"

static bool is_short_literal(Str text, bool has_wildcards)
{
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        if (byte < ' ' || byte > '~' || (has_wildcards && (byte == '*' || byte == '?')))
            return false;
    }
    return text.size <= NEEDLE_LIMIT;
}

static Status refuse_regex(Str regex, const RegexFault *fault, Error *error)
{
    Str fragment = str_from_c(fault->fragment);
    size_t offset = fragment.size ? str_find(regex, fragment) : regex.size - (regex.size > 0);
    /* For a lone parenthesis, the fragment is the whole pattern. */
    if (offset == 0 && strchr(fault->reason, ')'))
        offset = regex_find_unbalanced(regex);
    offset = offset == STR_NOT_FOUND ? 0 : offset;
    Str rest = str_skip(regex, offset);
    if (str_take_prefix(&rest, STR("(?")) && str_starts_with_one_of(rest, "=!<"))
        return FAIL_AT(error, "regex", offset, "look-around is not supported");
    return FAIL_AT(error, "regex", offset, "%s", fault->reason);
}

static Status compile_regex(Pattern *pattern, Str regex, Error *error)
{
    Host *host = pattern->host;
    RegexFault fault = {0};
    Status status =
        host->compile_regex(host, regex, pattern->ignores_case, &pattern->regex, &fault);
    if (status == STATUS_BAD_REQUEST)
        return refuse_regex(regex, &fault, error);
    TRY(status);
    pattern->needle_size = regex_required_literal(regex, pattern->needle, NEEDLE_LIMIT);
    return STATUS_OK;
}

static Status compile_as_regex(Pattern *pattern, Str text, bool has_wildcards, Error *error)
{
    Buffer regex = buffer_make(pattern->host);
    buffer_append_c(&regex, pattern->is_whole ? "^" : "");
    regex_append_quoted(&regex, text, has_wildcards);
    buffer_append_c(&regex, pattern->is_whole ? "$" : "");
    Status status = buffer_status(&regex);
    if (status == STATUS_OK)
        status = compile_regex(pattern, buffer_str(&regex), error);
    buffer_free(&regex);
    return status == STATUS_BAD_REQUEST ? FAIL_AT(error, "pattern", 0, "it is too large") : status;
}

Status pattern_compile(Pattern *pattern, Host *host, Str text, Syntax syntax, bool ignores_case,
                       Error *error)
{
    Scanner scanners[SCANNER_LIMIT];
    scanners_available(scanners);
    *pattern = (Pattern){
        .host = host,
        .is_whole = syntax == SYNTAX_NAME || syntax == SYNTAX_WHOLE,
        .ignores_case = ignores_case,
        .scanner = scanners[0],
    };
    if (text.size > PATTERN_SIZE_LIMIT)
        return FAIL_AT(error, "pattern", PATTERN_SIZE_LIMIT, "it may have at most %d KiB",
                       PATTERN_SIZE_LIMIT >> 10);
    if (syntax == SYNTAX_REGEX)
        return compile_regex(pattern, text, error);
    bool has_wildcards = syntax == SYNTAX_CONTAINS || syntax == SYNTAX_WHOLE;
    if (!is_short_literal(text, has_wildcards))
        return compile_as_regex(pattern, text, has_wildcards, error);
    if (text.size)
        memcpy(pattern->needle, text.data, text.size);
    pattern->needle_size = text.size;
    return STATUS_OK;
}

void pattern_free(Pattern *pattern)
{
    if (pattern->regex)
        pattern->host->free_regex(pattern->host, pattern->regex);
    pattern->regex = NULL;
}

static size_t find_needle(const Pattern *pattern, Str text, bool ignores_case)
{
    Str needle = {pattern->needle, pattern->needle_size};
    if (!needle.size)
        return 0;
    BytePair pair = {needle.data[0], needle.data[needle.size - 1], (uint16_t)(needle.size - 1)};
    for (size_t at = 0; at < text.size; at++) {
        at += pattern->scanner.find_pair(text.data + at, text.size - at, pair);
        Str candidate = str_head(str_skip(text, at), needle.size);
        if (ignores_case ? str_equal_ignoring_case(candidate, needle)
                         : str_equal(candidate, needle))
            return at;
    }
    return STR_NOT_FOUND;
}

bool pattern_may_be_in(const Pattern *pattern, Str bytes)
{
    return find_needle(pattern, bytes, true) != STR_NOT_FOUND;
}

static bool is_ascii(Str text)
{
    unsigned bits = 0;
    for (size_t i = 0; i < text.size; i++)
        bits |= (unsigned char)text.data[i];
    return bits < 0x80;
}

/* Regex engines differ over bytes that are not UTF-8. Each becomes one control character, so that
 * offsets stay as they are. */
static Str as_valid_utf8(Str text, Buffer *scratch)
{
    if (is_ascii(text))
        return text.size ? text : STR("");
    scratch->size = 0;
    for (Str rest = text; rest.size;) {
        Str character = utf8_head(rest, 1);
        bool is_valid = utf8_take(&rest) != UTF8_REPLACEMENT || str_is(character, "\xEF\xBF\xBD");
        if (is_valid)
            buffer_append(scratch, character);
        else
            buffer_append_repeated(scratch, REGEX_SUBSTITUTE, character.size);
    }
    return scratch->failed ? STR("") : buffer_str(scratch);
}

static bool find_by_regex(const Pattern *pattern, Str text, Buffer *scratch, Str *match)
{
    if (!pattern_may_be_in(pattern, text))
        return false;
    Str valid = as_valid_utf8(text, scratch);
    if (!pattern->host->match_regex(pattern->host, pattern->regex, valid, match))
        return false;
    if (match)
        *match = str_head(str_skip(text, (size_t)(match->data - valid.data)), match->size);
    return true;
}

bool pattern_find(const Pattern *pattern, Str text, Buffer *scratch, Str *match)
{
    if (pattern->regex)
        return find_by_regex(pattern, text, scratch, match);
    if (pattern->is_whole && text.size != pattern->needle_size)
        return false;
    size_t at = find_needle(pattern, text, pattern->ignores_case);
    if (at != STR_NOT_FOUND && match)
        *match = str_head(str_skip(text, at), pattern->needle_size);
    return at != STR_NOT_FOUND;
}
