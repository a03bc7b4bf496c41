#include "text/tar.h"

#include "base/number.h"

/* Where the fields of a header are, and their sizes. */
enum {
    NAME_SIZE = 100,
    SIZE_AT = 124,
    SIZE_SIZE = 12,
    CHECKSUM_AT = 148,
    CHECKSUM_SIZE = 8,
    TYPE_AT = 156,
    MAGIC_AT = 257,
    PREFIX_AT = 345,
    PREFIX_SIZE = 155,
};

Str tar_text(Str field)
{
    return str_head(field, str_find_byte(field, '\0'));
}

/* Octal; or for GNU's large sizes, binary after a byte of 0x80. */
static bool read_number(Str field, uint64_t *value)
{
    bool is_binary = (unsigned char)field.data[0] == 0x80;
    field = is_binary ? str_skip(field, 1) : str_trim(tar_text(field));
    *value = 0;
    for (size_t i = 0; i < field.size; i++) {
        unsigned digit = (unsigned char)field.data[i] - (is_binary ? 0U : '0');
        if (*value >> 54 || (!is_binary && digit > 7))
            return false;
        *value = *value << (is_binary ? 8 : 3) | digit;
    }
    return true;
}

static bool has_right_checksum(const char *block)
{
    uint64_t stored;
    uint64_t sum = 0;
    for (size_t i = 0; i < TAR_BLOCK_SIZE; i++)
        sum += i - CHECKSUM_AT < CHECKSUM_SIZE ? ' ' : (unsigned char)block[i];
    return read_number((Str){block + CHECKSUM_AT, CHECKSUM_SIZE}, &stored) && stored == sum;
}

static TarType type_of(char flag)
{
    if (flag == '\0' || flag == '0' || flag == '7')
        return TAR_FILE;
    if (flag == 'L')
        return TAR_LONG_NAME;
    return flag == 'x' ? TAR_ATTRIBUTES : TAR_OTHER;
}

bool tar_read_header(const char block[TAR_BLOCK_SIZE], TarEntry *entry)
{
    char flag = block[TYPE_AT];
    *entry = (TarEntry){type_of(flag), .name = tar_text((Str){block, NAME_SIZE})};
    if (!has_right_checksum(block) || !read_number((Str){block + SIZE_AT, SIZE_SIZE}, &entry->size))
        return false;
    /* GNU's own format keeps times where ustar has the folder. */
    if (str_is(tar_text((Str){block + MAGIC_AT, sizeof "ustar"}), "ustar"))
        entry->folder = tar_text((Str){block + PREFIX_AT, PREFIX_SIZE});
    /* No data follows a link, a device or a folder, whatever its size says. */
    if (flag >= '1' && flag <= '6')
        entry->size = 0;
    return true;
}

/* Each record is "SIZE key=value\n". */
Str tar_path_attribute(Str attributes)
{
    for (uint64_t size; attributes.size; attributes = str_skip(attributes, (size_t)size)) {
        Str record = attributes;
        if (!number_take_u64(&record, &size) || size > attributes.size ||
            size <= attributes.size - record.size)
            break;
        record = str_between(record.data, attributes.data + size - 1);
        if (str_take_prefix(&record, STR(" path=")))
            return record;
    }
    return STR("");
}
