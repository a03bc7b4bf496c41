#include "native/decompressor.h"

static const char *copy(void *state, Str *input, Output *output)
{
    (void)state;
    Str part = str_head(*input, output->capacity - output->size);
    if (part.size)
        memcpy(output->data + output->size, part.data, part.size);
    output->size += part.size;
    *input = str_skip(*input, part.size);
    return NULL;
}

static const Codec plain_codec = {.run = copy};

void decompressor_free(Decompressor *decompressor)
{
    if (decompressor->state)
        decompressor->codec->destroy(decompressor->state);
    *decompressor = (Decompressor){0};
}

static void choose_codec(Decompressor *decompressor)
{
    Str magic = {decompressor->magic, decompressor->magic_size};
    if (gzip_codec.recognises(magic))
        decompressor->codec = &gzip_codec;
    else if (zstd_codec.recognises(magic))
        decompressor->codec = &zstd_codec;
    else
        decompressor->codec = &plain_codec;
    if (decompressor->codec == &plain_codec)
        return;
    decompressor->state = decompressor->codec->create();
    if (!decompressor->state)
        decompressor->damage = "there is not enough memory to decompress it";
}

static bool can_go_on(const Decompressor *decompressor, const Output *output)
{
    return decompressor->codec && !decompressor->damage && output->size < output->capacity;
}

void decompressor_run(Decompressor *decompressor, Str *input, bool is_last, Output *output)
{
    if (!decompressor->codec) {
        Output magic = {decompressor->magic, decompressor->magic_size, CODEC_MAGIC_SIZE};
        copy(NULL, input, &magic);
        decompressor->magic_size = magic.size;
        if (magic.size == CODEC_MAGIC_SIZE || is_last)
            choose_codec(decompressor);
    }
    const Codec *codec = decompressor->codec;
    Str held =
        str_skip((Str){decompressor->magic, decompressor->magic_size}, decompressor->magic_used);
    if (held.size && can_go_on(decompressor, output)) {
        decompressor->damage = codec->run(decompressor->state, &held, output);
        decompressor->magic_used = decompressor->magic_size - held.size;
    }
    if (can_go_on(decompressor, output))
        decompressor->damage = codec->run(decompressor->state, input, output);
    if (can_go_on(decompressor, output) && is_last && codec->finish)
        decompressor->damage = codec->finish(decompressor->state);
}

bool decompressor_only_copies(const Decompressor *decompressor)
{
    return decompressor->codec == &plain_codec &&
           decompressor->magic_used == decompressor->magic_size;
}
