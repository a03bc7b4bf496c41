/* codec_zstd.c: Zstandard through its own library. */
#include "base/number.h"
#include "native/codec.h"

#include <stdlib.h>
#include <zstd.h>
#include <zstd_errors.h>

typedef struct Unzstd {
    ZSTD_DCtx *context;
    size_t wanted; /* by the next step; 0 between frames */
} Unzstd;

static bool recognises(Str magic)
{
    uint32_t number = 0;
    for (size_t i = 0; i < magic.size; i++)
        number |= (uint32_t)(unsigned char)magic.data[i] << (8 * i);
    return number == ZSTD_MAGICNUMBER ||
           (number & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

static void destroy(void *state)
{
    Unzstd *unzstd = state;
    ZSTD_freeDCtx(unzstd->context);
    free(unzstd);
}

static void *create(void)
{
    Unzstd *unzstd = calloc(1, sizeof *unzstd);
    if (!unzstd)
        return NULL;
    unzstd->context = ZSTD_createDCtx();
    if (!unzstd->context) {
        free(unzstd);
        return NULL;
    }
    /* A file made with --long needs its whole window, and the default refuses it. */
    ZSTD_DCtx_setParameter(unzstd->context, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    return unzstd;
}

static const char *word_damage(size_t outcome)
{
    switch (ZSTD_getErrorCode(outcome)) {
    case ZSTD_error_checksum_wrong:
        return "the zstd checksum is wrong, so some of the data is damaged";
    case ZSTD_error_prefix_unknown:
        return "the zstd data is followed by something else";
    case ZSTD_error_memory_allocation:
        return "there is not enough memory for the zstd window";
    default:
        return "the zstd data is damaged";
    }
}

static const char *run(void *state, Str *input, Output *output)
{
    Unzstd *unzstd = state;
    do {
        if (!unzstd->wanted && !input->size)
            break;
        /* A call that fails gives up its output, so each gets a block at most. */
        ZSTD_inBuffer in = {input->data, MIN(input->size, MAX(unzstd->wanted, 1)), 0};
        ZSTD_outBuffer out = {output->data, output->capacity, output->size};
        size_t outcome = ZSTD_decompressStream(unzstd->context, &out, &in);
        if (ZSTD_isError(outcome))
            return word_damage(outcome);
        unzstd->wanted = outcome;
        *input = str_skip(*input, in.pos);
        output->size = out.pos;
    } while (input->size && output->size < output->capacity);
    return NULL;
}

static const char *finish(void *state)
{
    const Unzstd *unzstd = state;
    return unzstd->wanted ? "the zstd data is cut short" : NULL;
}

const Codec zstd_codec = {recognises, create, destroy, run, finish};
