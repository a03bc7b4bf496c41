#include "listing/perf_line.h"

#include "base/number.h"

enum {
    ADDRESS_WIDTH = 16,
    LONG_NUMBER_SIZE = 8, /* more digits than a thread's id, and more than a word such as "face" */
};

bool perf_line_is_aside(Str line)
{
    return str_starts_with(line, STR("#")) || str_starts_with(line, STR("|")) ||
           str_contains(line, STR("PERF_RECORD_"));
}

static Str known(Str name)
{
    return str_is(name, "[unknown]") ? STR("") : name;
}

/* The brackets of a C++ name have no space before them, and a path may have brackets of its own. */
static void take_binary(Str *line, PerfLine *parsed)
{
    size_t start = line->size;
    if (!start || line->data[start - 1] != ')')
        return;
    for (size_t depth = 0; start && (depth || start == line->size); start--)
        depth += (size_t)((line->data[start - 1] == ')') - (line->data[start - 1] == '('));
    if (!start || !is_blank(line->data[start - 1]))
        return;
    Str path = str_skip(str_head(*line, line->size - 1), start + 1);
    str_take_suffix(&path, STR(" (deleted)"));
    parsed->has_binary = true;
    parsed->is_inlined = str_is(path, "inlined");
    parsed->binary = parsed->is_inlined ? STR("") : known(path);
    line->size = start;
}

static void take_symbol(Str symbol, PerfLine *parsed)
{
    size_t mark = str_after_last(symbol, '+');
    Str digits = str_skip(symbol, mark);
    parsed->has_offset =
        mark && str_starts_with(digits, STR("0x")) && number_parse_hex(digits, &parsed->offset);
    parsed->symbol = known(parsed->has_offset ? str_head(symbol, mark - 1) : symbol);
}

static bool is_address(Str word, size_t gap, uint64_t *address)
{
    bool has_digit = false;
    for (size_t i = 0; i < word.size; i++)
        has_digit |= is_digit(word.data[i]);
    bool is_zero_padded = word.size > 1 && word.data[0] == '0';
    bool may_be_name =
        !has_digit && word.size < LONG_NUMBER_SIZE && gap + word.size < ADDRESS_WIDTH;
    return !is_zero_padded && !may_be_name && number_take_hex(&word, address) && !word.size;
}

static bool is_time(Str word)
{
    return is_digit(word.data[0]) && str_contains(word, STR("."));
}

/* A command is padded like an address, and may look like one; but a number follows it. */
static bool is_command(Str rest)
{
    rest = str_trim_start(rest);
    str_take_prefix(&rest, STR("["));
    return rest.size && is_digit(rest.data[0]);
}

/* Ids, the period and the address are all bare numbers. The address is the last of them, and only
 * the symbol follows it. Returns that. */
static Str take_leading_fields(Str line, PerfLine *parsed)
{
    Str symbol = STR("");
    for (Str rest = line; str_trim_start(rest).size;) {
        size_t gap = rest.size - str_trim_start(rest).size;
        bool is_first = rest.data == line.data;
        rest = str_skip(rest, gap);
        Str word = str_head(rest, str_find_byte(rest, ' '));
        rest = str_skip(rest, word.size);
        uint64_t number;
        bool may_follow = !parsed->is_address_sure || gap + word.size >= ADDRESS_WIDTH;
        if (may_follow && is_address(word, gap, &number)) {
            bool is_padded = gap + word.size >= ADDRESS_WIDTH && !(is_first && is_command(rest));
            parsed->has_address = true;
            parsed->is_address_sure = is_padded || parsed->event.size;
            parsed->address = number;
            symbol = str_trim(rest);
        } else if (parsed->is_address_sure) {
            break;
        } else if (word.size > 1 && str_take_suffix(&word, STR(":"))) {
            parsed->event = is_time(word) ? STR("") : word;
            parsed->has_address = false;
            symbol = STR("");
        }
    }
    return symbol;
}

PerfLine perf_line_parse(Str line)
{
    PerfLine parsed = {0};
    line = str_head(line, MIN(str_find(line, STR(" ilen: ")), str_find(line, STR(" insn: "))));
    while (line.size && is_blank(line.data[line.size - 1]))
        line.size--;
    take_binary(&line, &parsed);
    take_symbol(take_leading_fields(line, &parsed), &parsed);
    return parsed;
}

bool perf_line_is_sample(const PerfLine *parsed, Str line)
{
    return parsed->has_address && (parsed->is_address_sure || parsed->has_offset ||
                                   parsed->has_binary || line.data[0] == ' ');
}

bool perf_line_is_source(Str text)
{
    Str place = str_skip(text, 2);
    return str_starts_with(text, STR("  ")) && place.size && !is_blank(place.data[0]) &&
           !str_contains(place, STR("  ")) && !str_contains(place, STR(": ")) &&
           (str_contains(place, STR(":")) || str_contains(place, STR("["))) &&
           !str_contains(place, STR("+0x"));
}

/* Source code stands between frames, where an empty line would end the chain. */
bool perf_uses_line(Str line, bool *flag)
{
    (void)flag;
    return !perf_line_is_aside(line) || line.data[0] == '\t' || line.data[0] == '|';
}

void perf_name_event(Str event, char name[PERF_EVENT_NAME_LIMIT])
{
    event = event.size ? str_head(event, PERF_EVENT_NAME_LIMIT - 1) : STR("samples");
    for (size_t i = 0; i < event.size; i++) {
        char byte = event.data[i];
        bool is_sign = i && is_one_of(byte, "-.:/=");
        name[i] = (char)(is_letter_or_digit(byte) || is_sign ? byte : '_');
    }
    name[event.size] = '\0';
}

Slot perf_event_color(size_t number)
{
    static const uint8_t colors[] = {1, 9, 4, 13, 6, 3, 10, 7, 0, 11, 2, 5, 8, 12, 1, 9};
    return palette_category(colors[number % sizeof colors]);
}
