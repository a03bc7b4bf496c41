/* json_token.c: what the tokens of json_scan.h mean. */
#include <math.h>
#include <stdlib.h>

#include "base/number.h"
#include "text/json_scan.h"
#include "text/json_writer.h"
#include "text/utf8.h"

enum {
    REAL_SIZE_LIMIT = 400,
    EXPONENT_LIMIT = 1 << 24,
    PLAIN_DIGIT_LIMIT = 19, /* so many always fit 64 bits */
};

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

static Str take_digit_run(Str *text)
{
    size_t size = 0;
    while (size < text->size && is_digit(text->data[size]))
        size++;
    Str digits = str_head(*text, size);
    *text = str_skip(*text, size);
    return digits;
}

static bool read_decimal(JsonToken token, Decimal *decimal)
{
    Str rest = token.text;
    if (token.type != JSON_NUMBER && token.type != JSON_STRING)
        return false;
    *decimal = (Decimal){.is_negative = str_take_prefix(&rest, STR("-"))};
    decimal->whole = take_digit_run(&rest);
    if (str_take_prefix(&rest, STR(".")))
        decimal->fraction = take_digit_run(&rest);
    if (rest.size && ascii_lower(rest.data[0]) == 'e') {
        rest = str_skip(rest, 1);
        bool is_small = !str_take_prefix(&rest, STR("+")) && str_take_prefix(&rest, STR("-"));
        Str digits = take_digit_run(&rest);
        for (size_t i = 0; i < digits.size; i++)
            decimal->exponent =
                MIN(decimal->exponent * 10 + (digits.data[i] - '0'), EXPONENT_LIMIT);
        decimal->exponent *= is_small ? -1 : 1;
        if (!digits.size)
            return false;
    }
    return !rest.size && decimal->whole.size + decimal->fraction.size;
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
    while (is_container && !scan.fault && scan.next < scan.end) {
        if (is_space(*scan.next))
            scan.next++;
        else if (is_one_of(*scan.next, "{}[],:"))
            buffer_append_byte(out, *scan.next++);
        else
            append_scalar(out, json_scan_value(&scan), &scratch);
    }
    out->failed |= scratch.failed;
    buffer_free(&scratch);
}
