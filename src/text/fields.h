/* fields.h: a line taken apart at a separator, with a fast path for plain numbers.
 *
 * The line must have the padding that lines.h gives. */
#ifndef FERMATA_TEXT_FIELDS_H
#define FERMATA_TEXT_FIELDS_H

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

/* Empty when none remain. */
static inline Str fields_take(Fields *fields)
{
    Str rest = fields_rest(fields);
    Str field = str_take_until(&rest, fields->separator);
    fields->next = field.data + field.size + 1;
    return field;
}

/* Takes a field, and says whether it is a number by the rule of number_parse_field_u64. */
static inline bool fields_take_u64(Fields *fields, uint64_t *value)
{
    const char *start = fields->next;
    const char *after = start + number_read_padded(start, value);
    if (after != start && after <= fields->end &&
        (*after == fields->separator || after == fields->end)) {
        fields->next = after + 1;
        return true;
    }
    uint64_t slowly = 0; /* so that the fast path's value can stay in a register */
    bool is_number = number_parse_field_u64(fields_take(fields), &slowly);
    *value = slowly;
    return is_number;
}

#endif
