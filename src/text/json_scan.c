#include "text/json_scan.h"

#include <math.h>
#include <stdlib.h>

#include "base/hints.h"
#include "base/memory.h"
#include "base/number.h"
#include "text/json_writer.h"
#include "text/utf8.h"

enum {
    REAL_SIZE_LIMIT = 400,
    EXPONENT_LIMIT = 1 << 24,
    PLAIN_DIGIT_LIMIT = 19, /* so many always fit 64 bits */
};

static const uint64_t each_byte = UINT64_C(0x0101010101010101);

static ALWAYS_INLINE bool fail(JsonScan *scan)
{
    if (!scan->fault)
        scan->fault = scan->next == scan->end ? JSON_CUT : JSON_INVALID;
    return false;
}

/* The next byte after any space, which stays untaken; or NUL at the end. */
static ALWAYS_INLINE char peek(JsonScan *scan)
{
    for (; scan->next < scan->end; scan->next++) {
        char byte = *scan->next;
        if ((unsigned char)byte > ' ' || !is_space(byte))
            return byte;
    }
    return '\0';
}

static ALWAYS_INLINE bool take_here(JsonScan *scan, char byte)
{
    if (scan->next == scan->end || *scan->next != byte)
        return false;
    scan->next++;
    return true;
}

static ALWAYS_INLINE bool take(JsonScan *scan, char byte)
{
    return take_here(scan, byte) || (peek(scan) == byte && take_here(scan, byte));
}

/* The first quote, backslash or byte above ASCII, a word at a time. */
static ALWAYS_INLINE const char *find_special(const char *at, const char *end)
{
    for (uint64_t word; end - at >= (ptrdiff_t)sizeof word; at += sizeof word) {
        memcpy(&word, at, sizeof word);
        uint64_t quotes = (word ^ '"' * each_byte) - each_byte;
        uint64_t slashes = (word ^ '\\' * each_byte) - each_byte;
        uint64_t special = (quotes | slashes | word) & 0x80 * each_byte;
        if (special)
            return at + __builtin_ctzll(special) / 8;
    }
    while (at < end && *at != '"' && *at != '\\' && (unsigned char)*at < 0x80)
        at++;
    return at;
}

/* The opening quote has been taken. */
static ALWAYS_INLINE JsonToken scan_string(JsonScan *scan)
{
    JsonToken token = {JSON_STRING, true, {0}};
    const char *at = find_special(scan->next, scan->end);
    while (at < scan->end && *at != '"') {
        token.is_plain = false;
        at = find_special(at + (*at == '\\' && at + 1 < scan->end ? 2 : 1), scan->end);
    }
    token.text = str_between(scan->next, at);
    scan->next = at;
    if (at == scan->end)
        fail(scan);
    else
        scan->next++;
    return token;
}

static ALWAYS_INLINE bool take_digits(JsonScan *scan)
{
    const char *first = scan->next;
    const char *at = first;
    for (unsigned count = sizeof(uint64_t); count == sizeof(uint64_t) && scan->end - at >= 8;) {
        count = number_read_word(at, &(uint64_t){0});
        at += count;
    }
    while (at < scan->end && is_digit(*at))
        at++;
    scan->next = at;
    return at > first;
}

static bool take_word(JsonScan *scan, const char *word)
{
    for (; *word; word++) {
        if (!take_here(scan, *word))
            return fail(scan);
    }
    return true;
}

/* Python writes NaN and Infinity. They are read as null. */
static RARELY_RUN JsonType scan_word(JsonScan *scan)
{
    static const struct {
        const char *word;
        JsonType type;
    } words[] = {{"true", JSON_TRUE},
                 {"false", JSON_FALSE},
                 {"null", JSON_NULL},
                 {"NaN", JSON_NULL},
                 {"Infinity", JSON_NULL}};
    for (size_t i = 0; scan->next < scan->end && i < COUNT_OF(words); i++) {
        if (*scan->next == words[i].word[0])
            return take_word(scan, words[i].word) ? words[i].type : JSON_NULL;
    }
    fail(scan);
    return JSON_NULL;
}

/* Anything but a string, an array or an object. */
static ALWAYS_INLINE JsonType scan_bare(JsonScan *scan)
{
    take_here(scan, '-');
    if (!take_digits(scan)) {
        JsonScan slowly = *scan; /* so that the caller's can stay in registers */
        JsonType type = scan_word(&slowly);
        *scan = slowly;
        return type;
    }
    if (take_here(scan, '.') && !take_digits(scan))
        fail(scan);
    if (take_here(scan, 'e') || take_here(scan, 'E')) {
        if (!take_here(scan, '+'))
            take_here(scan, '-');
        if (!take_digits(scan))
            fail(scan);
    }
    return JSON_NUMBER;
}

static ALWAYS_INLINE JsonToken scan_key(JsonScan *scan)
{
    JsonToken key = {0};
    if (take(scan, '"'))
        key = scan_string(scan);
    if (key.type != JSON_STRING || !take(scan, ':'))
        fail(scan);
    return key;
}

/* The brackets that are open: a bit for each of the innermost, set for an object. */
typedef struct Nesting {
    size_t depth;
    uint64_t objects;
    size_t known; /* how many of those bits have not been shifted out */
} Nesting;

/* Takes closing brackets up to a comma, and the key after that. False once all are closed. */
static ALWAYS_INLINE bool leave_value(JsonScan *scan, Nesting *nesting)
{
    while (nesting->depth && !scan->fault) {
        bool is_object = nesting->objects & 1;
        if (take(scan, ',')) {
            if (nesting->known && is_object)
                scan_key(scan);
            return true;
        }
        if (!nesting->known && take(scan, ':'))
            return true;
        if (!take(scan, is_object ? '}' : ']') && (nesting->known || !take(scan, '}')))
            return fail(scan);
        *nesting = (Nesting){nesting->depth - 1, nesting->objects >> 1,
                             nesting->known - (nesting->known > 0)};
    }
    return false;
}

static JsonScan scan_container(JsonScan scan)
{
    Nesting nesting = {0};
    for (bool more = true; more && !scan.fault;) {
        char first = peek(&scan);
        if (first == '{' || first == '[') {
            scan.next++;
            nesting = (Nesting){nesting.depth + 1, nesting.objects << 1 | (first == '{'),
                                MIN(nesting.known + 1, JSON_SCAN_CHECKED_DEPTH)};
            if (peek(&scan) != (first == '{' ? '}' : ']')) {
                if (first == '{')
                    scan_key(&scan);
                continue;
            }
        } else if (take_here(&scan, '"')) {
            scan_string(&scan);
        } else {
            scan_bare(&scan);
        }
        more = leave_value(&scan, &nesting);
    }
    return scan;
}

bool json_scan_open(JsonScan *scan)
{
    if (!take(scan, '{'))
        return fail(scan);
    return !take(scan, '}');
}

static ALWAYS_INLINE bool scan_on(JsonScan *scan)
{
    if (scan->fault)
        return false;
    return take(scan, ',') || (!take(scan, '}') && fail(scan));
}

bool json_scan_on(JsonScan *scan)
{
    return scan_on(scan);
}

JsonToken json_scan_key(JsonScan *scan)
{
    return scan_key(scan);
}

static ALWAYS_INLINE JsonToken scan_value(JsonScan *scan)
{
    if (scan->fault)
        return (JsonToken){0};
    char first = peek(scan);
    if (take_here(scan, '"'))
        return scan_string(scan);
    const char *start = scan->next;
    JsonType type = first == '{' ? JSON_OBJECT : JSON_ARRAY;
    if (first == '{' || first == '[')
        *scan = scan_container(*scan);
    else
        type = scan_bare(scan);
    return (JsonToken){type, false, str_between(start, scan->next)};
}

JsonToken json_scan_value(JsonScan *scan)
{
    return scan_value(scan);
}

size_t json_scan_members(JsonScan *given, JsonMember *members, size_t room, bool *more)
{
    JsonScan scan = *given;
    size_t count = 0;
    bool goes_on = true;
    for (; goes_on && count < room; count++) {
        members[count].key = scan_key(&scan).text;
        members[count].value = scan_value(&scan);
        goes_on = scan_on(&scan);
    }
    *given = scan;
    *more = goes_on;
    return count;
}

/* Tokens */

JsonToken json_token_find(JsonToken object, Str name)
{
    JsonToken found = {0};
    if (object.type != JSON_OBJECT)
        return found;
    JsonScan scan = json_scan(object.text);
    for (bool more = json_scan_open(&scan); more; more = json_scan_on(&scan)) {
        JsonToken key = json_scan_key(&scan);
        JsonToken value = json_scan_value(&scan);
        if (str_equal(key.text, name))
            found = value;
    }
    return found;
}

Str json_token_unescaped(JsonToken token, Buffer *scratch)
{
    scratch->size = 0;
    for (Str rest = token.text; rest.size;) {
        uint32_t character;
        if (!json_take_escape(&rest, &character))
            character = utf8_take(&rest);
        utf8_append(scratch, character);
    }
    return buffer_str(scratch);
}

/* A number's digits, before and after its point, and its power of ten. */
typedef struct Decimal {
    bool is_negative;
    Str whole;
    Str fraction;
    int64_t exponent;
} Decimal;

static Str take_digit_run(JsonScan *scan)
{
    const char *first = scan->next;
    take_digits(scan);
    return str_between(first, scan->next);
}

static bool read_decimal(JsonToken token, Decimal *decimal)
{
    if ((token.type != JSON_NUMBER && token.type != JSON_STRING) || !token.text.size)
        return false;
    JsonScan scan = json_scan(token.text);
    *decimal = (Decimal){.is_negative = take_here(&scan, '-')};
    decimal->whole = take_digit_run(&scan);
    if (take_here(&scan, '.'))
        decimal->fraction = take_digit_run(&scan);
    if (take_here(&scan, 'e') || take_here(&scan, 'E')) {
        bool is_small = !take_here(&scan, '+') && take_here(&scan, '-');
        Str digits = take_digit_run(&scan);
        for (size_t i = 0; i < digits.size; i++)
            decimal->exponent =
                MIN(decimal->exponent * 10 + (digits.data[i] - '0'), EXPONENT_LIMIT);
        decimal->exponent *= is_small ? -1 : 1;
        if (!digits.size)
            return false;
    }
    return scan.next == scan.end && decimal->whole.size + decimal->fraction.size;
}

static unsigned digit_at(const Decimal *decimal, size_t place)
{
    if (place < decimal->whole.size)
        return (unsigned)(decimal->whole.data[place] - '0');
    place -= decimal->whole.size;
    return place < decimal->fraction.size ? (unsigned)(decimal->fraction.data[place] - '0') : 0;
}

/* The usual number: digits, and perhaps a point and as many more as need no rounding. */
static bool scale_plainly(Str text, int shift, int64_t *value)
{
    const char *at = text.data;
    const char *end = at + text.size;
    uint64_t size = 0;
    for (; at < end && is_digit(*at); at++)
        size = size * 10 + (unsigned)(*at - '0');
    if (at == text.data || at - text.data + shift > PLAIN_DIGIT_LIMIT)
        return false;
    at += at < end && *at == '.';
    for (; shift; shift--)
        size = size * 10 + (at < end && is_digit(*at) ? (unsigned)(*at++ - '0') : 0);
    if (at < end || size > INT64_MAX)
        return false;
    *value = (int64_t)size;
    return true;
}

bool json_token_scaled(JsonToken token, int shift, int64_t *value)
{
    if (token.type == JSON_NUMBER && scale_plainly(token.text, shift, value))
        return true;
    Decimal decimal;
    if (!read_decimal(token, &decimal))
        return false;
    size_t written = decimal.whole.size + decimal.fraction.size;
    int64_t kept = (int64_t)decimal.whole.size + decimal.exponent + shift;
    uint64_t size = 0;
    for (size_t place = 0; (int64_t)place < kept && (size || place < written); place++) {
        if (size > INT64_MAX / 10)
            return false;
        size = size * 10 + digit_at(&decimal, place);
    }
    size += kept >= 0 && digit_at(&decimal, (size_t)kept) >= 5;
    if (size > INT64_MAX)
        return false;
    *value = decimal.is_negative ? -(int64_t)size : (int64_t)size;
    return true;
}

bool json_token_real(JsonToken token, double *value)
{
    Decimal decimal;
    char text[REAL_SIZE_LIMIT];
    if (!read_decimal(token, &decimal) || token.text.size >= sizeof text)
        return false;
    memcpy(text, token.text.data, token.text.size);
    text[token.text.size] = '\0';
    *value = strtod(text, NULL);
    return isfinite(*value);
}

/* Writing */

static void append_scalar(Buffer *out, JsonToken token, Buffer *scratch)
{
    Str text = token.text;
    if (token.type == JSON_STRING) {
        json_append_string(out, json_token_text(token, scratch));
        return;
    }
    if (token.type == JSON_NUMBER && str_take_prefix(&text, STR("-")))
        buffer_append_byte(out, '-');
    while (text.size > 1 && text.data[0] == '0' && is_digit(text.data[1]))
        text = str_skip(text, 1);
    buffer_append(out, token.type == JSON_NULL ? STR("null") : text);
}

void json_put_token(Buffer *out, const char *name, JsonToken token)
{
    json_put_raw(out, name, STR(""));
    json_append_token(out, token);
}

void json_append_token(Buffer *out, JsonToken token)
{
    Buffer scratch = buffer_make(out->host);
    bool is_container = token.type == JSON_OBJECT || token.type == JSON_ARRAY;
    if (!is_container)
        append_scalar(out, token, &scratch);
    JsonScan scan = json_scan(token.text);
    for (char byte; is_container && !scan.fault && (byte = peek(&scan));) {
        if (strchr("{}[],:", byte))
            buffer_append_byte(out, *scan.next++);
        else
            append_scalar(out, json_scan_value(&scan), &scratch);
    }
    out->failed |= scratch.failed;
    buffer_free(&scratch);
}
