#include "text/json_scan.h"

#include "base/hints.h"
#include "base/memory.h"
#include "base/number.h"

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

size_t json_scan_members(JsonScan *scan, JsonMember *members, size_t room, bool *more)
{
    JsonScan own = *scan; /* so that it can stay in registers */
    size_t count = 0;
    bool goes_on = true;
    for (; goes_on && count < room; count++) {
        members[count].key = scan_key(&own).text;
        members[count].value = scan_value(&own);
        goes_on = scan_on(&own);
    }
    *scan = own;
    *more = goes_on;
    return count;
}
