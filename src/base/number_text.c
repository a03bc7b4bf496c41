#include "base/number_text.h"

#include <inttypes.h>

void append_grouped(Buffer *out, uint64_t whole)
{
    if (whole < 1000) {
        buffer_printf(out, "%" PRIu64, whole);
        return;
    }
    append_grouped(out, whole / 1000);
    buffer_printf(out, ",%03" PRIu64, whole % 1000);
}

void append_counted(Buffer *out, uint64_t count, const char *noun)
{
    append_grouped(out, count);
    buffer_printf(out, " %s%s", noun, count == 1 ? "" : "s");
}

void append_scaled(Buffer *out, bool is_negative, uint64_t size, int decimals)
{
    char digits[32];
    char *first = digits + sizeof digits;
    for (; decimals && size % 10 == 0; decimals--)
        size /= 10;
    for (int place = -decimals; size || place <= 0; place++, size /= 10) {
        if (!place && decimals)
            *--first = '.';
        *--first = (char)('0' + size % 10);
    }
    if (is_negative)
        *--first = '-';
    buffer_append(out, str_between(first, digits + sizeof digits));
}

void append_duration(Buffer *out, uint64_t nanoseconds)
{
    static const char *const units[] = {"ns", "\xC2\xB5s", "ms", "s"};
    double size = (double)nanoseconds;
    size_t unit = 0;
    for (; size >= 999.95 && unit < 3; unit++)
        size /= 1000;
    int decimals = !unit ? 0 : size >= 99.995 ? 1 : size >= 9.9995 ? 2 : 3;
    buffer_printf(out, "%.*f %s", decimals, size, units[unit]);
}
