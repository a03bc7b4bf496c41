#include "output.h"

#include <errno.h>

void output_init(Output *output, FILE *file)
{
    *output = (Output){.file = file};
}

void output_flush(Output *output)
{
    if (output->error == 0) {
        errno = 0;
        size_t written = fwrite(output->buffer, 1, output->used, output->file);
        if (written != output->used || fflush(output->file) != 0)
            output->error = errno != 0 ? errno : EIO;
    }
    output->flushed_bytes += output->used;
    output->used = 0;
}

uint64_t output_size(const Output *output)
{
    return output->flushed_bytes + output->used;
}

static size_t count_digits(uint64_t number)
{
    size_t count = 1;
    for (; number >= 10000; number /= 10000)
        count += 4;
    return count + (number >= 10) + (number >= 100) + (number >= 1000);
}

/* Most of a log is numbers, so this takes two digits for each division. */
void output_decimal(Output *output, uint64_t number)
{
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    size_t length = count_digits(number);
    char *digits = output_claim(output, length);
    for (; length >= 2; length -= 2) {
        memcpy(digits + length - 2, pairs + number % 100 * 2, 2);
        number /= 100;
    }
    if (length == 1)
        digits[0] = (char)('0' + number);
}

void output_hex(Output *output, uint32_t number)
{
    size_t length = 8;
    char *digits = output_claim(output, length);
    for (; length > 0; length--) {
        digits[length - 1] = "0123456789abcdef"[number % 16];
        number /= 16;
    }
}
