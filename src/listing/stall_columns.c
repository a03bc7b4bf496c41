#include "listing/stall_columns.h"

#include "text/csv.h"

enum {
    NAME_LIMIT = 32
};

const Cause stall_reasons[REASON_COUNT] = {
    {"active", "Running, not stalled.", "Do less work here.", SLOT_CATEGORY + 4},
    {"sbid", "Waiting for an earlier load, store, texture fetch or matrix operation.",
     "Load earlier, improve locality, run more threads.", SLOT_CATEGORY + 9},
    {"send", "A memory or sampler message cannot leave the EU yet.",
     "Send fewer, wider messages; avoid spills.", SLOT_CATEGORY + 8},
    {"dist_acc", "Waiting for the result of a recent arithmetic instruction.",
     "Shorten dependent chains; interleave other work.", SLOT_CATEGORY + 1},
    {"pipestall", "Ready, but held back by a busy pipe or a register conflict.",
     "Use cheaper operations or a wider mix of them.", SLOT_CATEGORY + 2},
    {"control", "Waiting for a branch to finish.", "Branch less; unroll short loops.",
     SLOT_CATEGORY + 7},
    {"sync", "Waiting for other threads at a barrier.",
     "Use fewer barriers; even out the work before them.", SLOT_CATEGORY + 13},
    {"inst_fetch", "The next instruction has not been fetched yet.",
     "Shrink the code: unroll and inline less.", SLOT_CATEGORY + 6},
    {"tdr", "A pixel shader waits for an earlier one on the same pixels.",
     "Cut overdraw and ordered pixel access.", SLOT_CATEGORY + 11},
    {"other", "Any other wait, such as a flag register or the end of the thread.",
     "Seldom large; read the nearby code.", SLOT_STALL},
};

/* For each kind of column, as `simplify` leaves them. */
static const char *const names[COLUMN_OTHER][3] = {
    {"active"},
    {"sbid"},
    {"send"},
    {"distacc", "dist"},
    {"pipe"},
    {"control"},
    {"sync"},
    {"instfetch", "instrfetch"},
    {"tdr", "psdep"},
    {"other"},
    {"offset", "ip", "address"},
    {"kernel"},
};

/* "SbidStall[Events]" and "sbid_count" are both "sbid". A name too long for `room` is none. */
static Str simplify(Str name, char room[NAME_LIMIT])
{
    size_t size = 0;
    bool is_in_brackets = false;
    for (size_t i = 0; i < name.size && size < NAME_LIMIT; i++) {
        char byte = ascii_lower(name.data[i]);
        is_in_brackets = (is_in_brackets || byte == '[') && byte != ']';
        if (!is_in_brackets && is_letter_or_digit(byte))
            room[size++] = byte;
    }
    Str simple = {room, size};
    str_take_suffix(&simple, STR("count"));
    str_take_suffix(&simple, STR("stall"));
    return simple;
}

static uint8_t column_named(Str name)
{
    char room[NAME_LIMIT];
    name = simplify(name, room);
    for (uint8_t column = 0; name.size && column < COLUMN_OTHER; column++) {
        for (size_t i = 0; i < COUNT_OF(names[0]) && names[column][i]; i++) {
            if (name.data[0] == names[column][i][0] && str_is(name, names[column][i]))
                return column;
        }
    }
    return COLUMN_OTHER;
}

const char *stall_reason_of_column(Str name)
{
    uint8_t column = column_named(name);
    return column < REASON_COUNT ? stall_reasons[column].name : NULL;
}

static void read_with(Str line, char separator, Header *header)
{
    *header = (Header){.separator = separator};
    Fields fields = fields_of(line, separator);
    for (size_t i = 0; i < HEADER_COLUMN_LIMIT && fields_remain(&fields); i++) {
        Str name = csv_take(&fields).text;
        uint8_t column = column_named(name);
        bool is_repeated = (column == COLUMN_ADDRESS && header->has_address) ||
                           (column == COLUMN_KERNEL && header->has_kernel);
        header->columns[i] = is_repeated ? COLUMN_OTHER : column;
        header->has_address |= column == COLUMN_ADDRESS;
        header->has_kernel |= column == COLUMN_KERNEL;
        header->reason_count += column < REASON_COUNT;
        header->column_count = name.size ? i + 1 : header->column_count;
    }
}

bool header_read(Str line, Header *header)
{
    header->has_address = false;
    header->reason_count = 0;
    for (const char *separator = ",;\t"; *separator; separator++) {
        if (str_find_byte(line, *separator) == STR_NOT_FOUND)
            continue;
        Header tried;
        read_with(line, *separator, &tried);
        bool is_header = tried.has_address && tried.reason_count;
        if (is_header ||
            tried.has_address + tried.reason_count > header->has_address + header->reason_count)
            *header = tried;
        if (is_header)
            return true;
    }
    return false;
}
