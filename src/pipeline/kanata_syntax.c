#include "pipeline/kanata_syntax.h"

#include "text/lines.h"

enum {
    HEADER_REACH = 64 << 10,
    LINES_TO_JUDGE = 8,
    FIELDS_BEFORE_TEXT = 3,
};

char kanata_command(Str field)
{
    if (field.size == 1 && is_one_of(field.data[0], "CILSERW"))
        return field.data[0];
    return str_is(field, "C=") ? COMMAND_SET_CYCLE : COMMAND_NONE;
}

bool kanata_is_header(Str line, Str *version)
{
    Str word = str_head(line, STR("Kanata").size);
    if (!str_equal_ignoring_case(word, STR("Kanata")) &&
        !str_equal_ignoring_case(word, STR("Konata")))
        return false;
    Str rest = str_trim_start(str_skip(line, word.size));
    size_t digits = 0;
    while (digits < rest.size && is_digit(rest.data[digits]))
        digits++;
    *version = str_head(rest, digits);
    return digits && rest.size < line.size - word.size;
}

bool kanata_is_noise(Str line)
{
    return !str_trim(line).size || str_starts_with(line, STR("#")) ||
           str_starts_with(line, STR("//")) ||
           (str_contains(line, STR("=")) && !str_contains(line, STR("\t")));
}

bool kanata_is_command_line(Str line, char separator)
{
    if (!kanata_command(str_take_until(&line, separator)))
        return false;
    line = str_trim_start(line);
    str_take_prefix(&line, STR("-"));
    return line.size && is_digit(line.data[0]);
}

bool kanata_uses_line(Str line, bool *flag)
{
    (void)flag;
    Str version;
    return !kanata_is_noise(line) || kanata_is_command_line(line, ' ') ||
           kanata_is_header(line, &version);
}

Status kanata_restore_tabs(Str line, Buffer *scratch, Str *restored)
{
    buffer_clear(scratch);
    bool has_text = line.data[0] == 'L';
    for (int field = 0; line.size && !(has_text && field == FIELDS_BEFORE_TEXT); field++) {
        size_t size = line.size;
        Str taken = str_take_until(&line, ' ');
        buffer_append(scratch, taken);
        if (taken.size < size)
            buffer_append_byte(scratch, '\t');
        line = str_trim_start(line);
    }
    buffer_append(scratch, line);
    buffer_append_repeated(scratch, '\n', LINE_PADDING);
    TRY(buffer_status(scratch));
    *restored = str_head(buffer_str(scratch), scratch->size - LINE_PADDING);
    return STATUS_OK;
}

/* The first line may be the stump that `tail -c` leaves, and others may be stray output. */
static bool starts_with_commands(Str lines)
{
    size_t commands = 0;
    size_t others = 0;
    for (bool is_first = true; lines.size && commands + others < LINES_TO_JUDGE; is_first = false) {
        Str line = line_take(&lines);
        if (kanata_is_command_line(line, '\t') || kanata_is_command_line(line, ' '))
            commands++;
        else if (!is_first && !kanata_is_noise(line))
            others++;
    }
    return commands > 2 * others;
}

Sniff kanata_sniff(Head head)
{
    Str lines = head_lines(head);
    Str version;
    for (Str rest = lines; rest.size && lines.size - rest.size < HEADER_REACH;) {
        size_t offset = lines.size - rest.size;
        if (kanata_is_header(line_take(&rest), &version))
            return (Sniff){LIKENESS_CERTAIN, offset};
    }
    if (starts_with_commands(str_head(lines, HEADER_REACH)))
        return (Sniff){LIKENESS_PROBABLE, 0};
    return (Sniff){LIKENESS_NONE, 0};
}
