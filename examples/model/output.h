/* output.h: a buffer that turns text and numbers into large writes.
 *
 * A log is billions of short fields, far too many for printf. Errors are sticky:
 * after the first, output is dropped, so callers check `error` when it suits them. */
#ifndef MODEL_OUTPUT_H
#define MODEL_OUTPUT_H

#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    OUTPUT_CAPACITY = 64 << 10,
};

typedef struct Output {
    FILE *file;
    int error; /* errno of the first failed write, or 0 */
    uint64_t flushed_bytes;
    size_t used;
    char buffer[OUTPUT_CAPACITY];
} Output;

void output_init(Output *output, FILE *file);
void output_flush(Output *output);

/* Bytes so far, buffered ones included. */
uint64_t output_size(const Output *output);

void output_decimal(Output *output, uint64_t number);

/* Always eight digits, with no prefix. */
void output_hex(Output *output, uint32_t number);

/* The next `length` bytes of the output, for the caller to fill. */
static inline char *output_claim(Output *output, size_t length)
{
    assert(length <= OUTPUT_CAPACITY);
    if (output->used + length > OUTPUT_CAPACITY)
        output_flush(output);
    char *bytes = output->buffer + output->used;
    output->used += length;
    return bytes;
}

static inline void output_bytes(Output *output, const char *bytes, size_t length)
{
    memcpy(output_claim(output, length), bytes, length);
}

/* Inline, so that writing a literal compiles to a store or two. */
static inline void output_text(Output *output, const char *text)
{
    output_bytes(output, text, strlen(text));
}

#endif
