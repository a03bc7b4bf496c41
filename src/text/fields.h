/* fields.h: a line taken apart at a separator, with a fast path for plain numbers.
 *
 * The line must have the padding that lines.h gives. */
#ifndef FERMATA_TEXT_FIELDS_H
#define FERMATA_TEXT_FIELDS_H

#include "base/hints.h"
#include "base/number.h"

typedef struct Fields {
    const char *next; /* past `end` once the last field has been taken */
    const char *end;
    char separator;
} Fields;

static inline Fields fields_of(Str line, char separator)
{
    return (Fields){line.data, line.data + line.size, separator};
}

/* A line that ends in a separator has an empty last field. */
static inline bool fields_remain(const Fields *fields)
{
    return fields->next <= fields->end;
}

/* All that has not been taken, separators included. */
static inline Str fields_rest(const Fields *fields)
{
    return str_between(MIN(fields->next, fields->end), fields->end);
}

static inline Str fields_peek(Str rest, char separator)
{
    return str_head(rest, str_find_byte(rest, separator));
}

/* Empty when none remain. */
static inline Str fields_take(Fields *fields)
{
    Str field = fields_peek(fields_rest(fields), fields->separator);
    fields->next = field.data + field.size + 1;
    return field;
}

/* Takes a field, and says whether it is a number by the rule of number_parse_field_u64. */
static ALWAYS_INLINE bool fields_take_u64(Fields *fields, uint64_t *value)
{
    const char *start = fields->next;
    const char *after = start + number_read_padded(start, value);
    if (after != start && after <= fields->end &&
        (*after == fields->separator || after == fields->end)) {
        fields->next = after + 1;
        return true;
    }
    /* Through copies, so that the fast path's variables can stay in registers. */
    uint64_t slowly = 0;
    Str field = fields_peek(fields_rest(fields), fields->separator);
    bool is_number = number_parse_field_u64(field, &slowly);
    fields->next = field.data + field.size + 1;
    *value = slowly;
    return is_number;
}

#endif
