/* decompressor.h: a source's bytes as they were before compression, told by content, not name. */
#ifndef FERMATA_NATIVE_DECOMPRESSOR_H
#define FERMATA_NATIVE_DECOMPRESSOR_H

#include "native/codec.h"

/* Zeroed means ready for the first byte. */
typedef struct Decompressor {
    char magic[CODEC_MAGIC_SIZE];
    size_t magic_size;
    size_t magic_used;
    const Codec *codec; /* NULL until it is known */
    void *state;
    const char *damage; /* once set, no more comes out */
} Decompressor;

void decompressor_free(Decompressor *decompressor);

/* Moves bytes from `input` to `output`, which must have room. More may come of the same input as
 * long as `output` ends up full. `is_last` when no input will follow. */
void decompressor_run(Decompressor *decompressor, Str *input, bool is_last, Output *output);

/* Whether from now on the output is the input, so that a caller can spare the copy. */
bool decompressor_only_copies(const Decompressor *decompressor);

#endif
