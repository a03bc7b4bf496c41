#include "graph/read/loose_json.h"

#include "base/hints.h"
#include "base/number.h"
#include "text/json.h"
#include "text/utf8.h"

enum {
    REPAIR_QUOTE = 1 << 0,
    REPAIR_ESCAPE = 1 << 1,
    REPAIR_CONTROL = 1 << 2,
    REPAIR_BYTE = 1 << 3,
    HEX_ESCAPE_SIZE = 4,
    EXCERPT_LENGTH = 48,
};

static const uint64_t each_byte = UINT64_C(0x0101010101010101);

static ALWAYS_INLINE bool is_special(char byte)
{
    return byte == '"' || byte == '\\' || (unsigned char)byte < ' ' || (unsigned char)byte >= 0x80;
}

/* A word at a time. A borrow can only mark bytes after the first that is rightly marked. */
static ALWAYS_INLINE const char *find_special(const char *at, const char *end)
{
    for (uint64_t word; end - at >= (ptrdiff_t)sizeof word; at += sizeof word) {
        memcpy(&word, at, sizeof word);
        uint64_t quotes = (word ^ '"' * each_byte) - each_byte;
        uint64_t slashes = (word ^ '\\' * each_byte) - each_byte;
        uint64_t special = (quotes | slashes | (word - ' ' * each_byte) | word) & 0x80 * each_byte;
        if (special)
            return at + __builtin_ctzll(special) / 8;
    }
    while (at < end && !is_special(*at))
        at++;
    return at;
}

static ALWAYS_INLINE bool may_follow_string(char byte)
{
    return byte == ',' || byte == ':' || byte == '}' || byte == ']';
}

/* Moves to the closing quote; or if that is not in sight, to where the search can go on. */
static ALWAYS_INLINE bool find_closing_quote(const char **place, const char *end, bool *is_plain)
{
    for (const char *at = *place;; *is_plain = false) {
        *place = at = find_special(at, end);
        if (end - at < 2)
            return false;
        if (*at != '"') {
            at += *at == '\\' ? 2 : 1;
            continue;
        }
        do
            at++;
        while (at < end && is_space(*at));
        if (at == end || may_follow_string(*at))
            return at < end;
    }
}

bool skipper_run(Skipper *skipper, Str text)
{
    const char *at = text.data + skipper->offset;
    const char *end = text.data + text.size;
    size_t depth = skipper->depth;
    bool is_in_string = skipper->is_in_string;
    bool is_whole = false;
    while (at < end && !is_whole) {
        if (is_in_string && !find_closing_quote(&at, end, &(bool){false}))
            break;
        char byte = *at++;
        if (byte == '"') {
            is_in_string = !is_in_string;
            is_whole = !is_in_string && !depth;
        } else if (byte == '{' || byte == '[') {
            depth++;
        } else if (depth && (byte == '}' || byte == ']')) {
            is_whole = !--depth;
        } else if (!depth && may_follow_string(byte)) {
            is_whole = true;
            at--;
        }
    }
    *skipper = (Skipper){(size_t)(at - text.data), depth, is_in_string};
    return is_whole;
}

static bool fail(Walk *walk)
{
    walk->is_faulty = true;
    walk->next = walk->end;
    return false;
}

static ALWAYS_INLINE bool take(Walk *walk, char byte)
{
    if (walk_peek(walk) != byte)
        return false;
    walk->next++;
    return true;
}

static ALWAYS_INLINE Str take_string(Walk *walk, bool *is_plain)
{
    const char *start = walk->next;
    const char *at = start;
    if (!find_closing_quote(&at, walk->end, is_plain)) {
        fail(walk);
        return STR("");
    }
    walk->next = at + 1;
    return str_between(start, at);
}

void walk_skip(Walk *walk)
{
    Skipper skipper = {0};
    if (walk_peek(walk) && skipper_run(&skipper, str_between(walk->next, walk->end)) &&
        skipper.offset)
        walk->next += skipper.offset;
    else
        fail(walk);
}

bool walk_take_key(Walk *walk)
{
    if (!take(walk, '"'))
        return fail(walk);
    walk->key = take_string(walk, &(bool){false});
    return take(walk, ':') || fail(walk);
}

static bool enter(Walk *walk, char opening, char closing)
{
    if (take(walk, opening))
        return !take(walk, closing);
    walk_skip(walk);
    return false;
}

static ALWAYS_INLINE bool go_on(Walk *walk, char closing)
{
    if (walk->status != STATUS_OK)
        return fail(walk);
    return take(walk, ',') || (!take(walk, closing) && fail(walk));
}

bool walk_first_member(Walk *walk)
{
    return enter(walk, '{', '}') && walk_take_key(walk);
}

bool walk_next_member(Walk *walk)
{
    return go_on(walk, '}') && walk_take_key(walk);
}

bool walk_first_element(Walk *walk)
{
    return enter(walk, '[', ']');
}

bool walk_next_element(Walk *walk)
{
    return go_on(walk, ']');
}

uint32_t walk_key_index(const Walk *walk)
{
    uint64_t number;
    return number_parse_u64(walk->key, &number) && number <= INT32_MAX ? (uint32_t)number
                                                                       : UINT32_MAX;
}

int64_t walk_integer(Walk *walk, int64_t low, int64_t high)
{
    walk_peek(walk);
    Str rest = str_between(walk->next, walk->end);
    int64_t value;
    if (!number_take_i64(&rest, &value) || !rest.size ||
        !(may_follow_string(*rest.data) || is_space(*rest.data))) {
        walk_skip(walk);
        return low;
    }
    walk->next = rest.data;
    return value >= low && value <= high ? value : low;
}

bool walk_bool(Walk *walk)
{
    char first = walk_peek(walk);
    walk_skip(walk);
    return first == 't' || (is_digit(first) && first != '0');
}

/* Returns what had to be repaired. */
static unsigned unescape_one(Str *text, Buffer *out)
{
    uint32_t character;
    uint64_t code;
    if (json_take_escape(text, &character)) {
        utf8_append(out, character);
        return 0;
    }
    Str digits = str_skip(str_head(*text, HEX_ESCAPE_SIZE), 2);
    if (digits.size == 2 && text->data[1] == 'x' && number_take_hex(&digits, &code) &&
        !digits.size) {
        utf8_append(out, (uint32_t)code);
        *text = str_skip(*text, HEX_ESCAPE_SIZE);
    } else {
        buffer_append_byte(out, '\\');
        *text = str_skip(*text, 1);
    }
    return REPAIR_ESCAPE;
}

static unsigned copy_character(Str *text, Buffer *out)
{
    size_t size = text->size;
    uint32_t character = utf8_take(text);
    utf8_append(out, character);
    if (character == UTF8_REPLACEMENT && size - text->size == 1)
        return REPAIR_BYTE;
    if (character == '"')
        return REPAIR_QUOTE;
    return character < ' ' ? REPAIR_CONTROL : 0;
}

static RARELY_RUN void warn_of_repairs(Walk *walk, unsigned repairs, Str text)
{
    static const struct {
        const char *code;
        const char *deed;
    } kinds[] = {
        {"repaired-quote", "an unescaped quote was taken as text"},
        {"repaired-escape", "an escape that JSON lacks was read as V8 means it"},
        {"repaired-control", "a raw control character was kept"},
        {"repaired-byte", "a byte that is not UTF-8 was replaced"},
    };
    Buffer excerpt = buffer_make(walk->scratch->host);
    utf8_append_printable(&excerpt, utf8_head(text, EXCERPT_LENGTH));
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (repairs >> i & 1)
            warnings_add(walk->warnings, kinds[i].code, "%s, in: %.*s", kinds[i].deed,
                         (int)excerpt.size, excerpt.size ? excerpt.data : "");
    }
    walk_keep_status(walk, buffer_status(&excerpt));
    buffer_free(&excerpt);
}

static Str decode(Walk *walk, Str text)
{
    Buffer *out = walk->scratch;
    unsigned repairs = 0;
    out->size = 0;
    while (text.size) {
        Str plain = str_between(text.data, find_special(text.data, text.data + text.size));
        buffer_append(out, plain);
        text = str_skip(text, plain.size);
        if (text.size)
            repairs |= *text.data == '\\' ? unescape_one(&text, out) : copy_character(&text, out);
    }
    walk_keep_status(walk, buffer_status(out));
    if (repairs)
        warn_of_repairs(walk, repairs, buffer_str(out));
    return buffer_str(out);
}

Str walk_string(Walk *walk)
{
    if (!take(walk, '"')) {
        walk_skip(walk);
        return STR("");
    }
    bool is_plain = true;
    Str text = take_string(walk, &is_plain);
    return is_plain ? text : decode(walk, text);
}

uint32_t walk_intern(Walk *walk, Str text)
{
    uint32_t number = 0;
    if (text.size)
        walk_keep_status(walk, interner_add(walk->texts, text, &number));
    return number;
}
