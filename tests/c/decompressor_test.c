/* decompressor_test.c: gzip and zstd give the same bytes at any cut, and damage is named. */
#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include "native/decompressor.h"
#include "support/logs.h"

typedef void Compress(Buffer *out, Str text);

static void append_deflated(Buffer *out, Str text)
{
    size_t room = text.size + 1024;
    struct isal_zstream *stream = MEMORY_NEW(plain_host(), struct isal_zstream);
    isal_deflate_stateless_init(stream);
    stream->gzip_flag = IGZIP_GZIP_NO_HDR;
    stream->end_of_stream = 1;
    stream->next_in = (uint8_t *)text.data;
    stream->avail_in = (uint32_t)text.size;
    stream->next_out = (uint8_t *)buffer_reserve(out, room);
    stream->avail_out = (uint32_t)room;
    CHECK_EQUAL(isal_deflate_stateless(stream), COMP_OK);
    out->size += stream->total_out;
    memory_free(plain_host(), stream);
}

static void append_gzip(Buffer *out, Str text)
{
    buffer_append(out, STR("\x1F\x8B\x08\0\0\0\0\0\0\x03"));
    append_deflated(out, text);
}

static void append_gzip_with_fields(Buffer *out, Str text)
{
    buffer_append(out, STR("\x1F\x8B\x08\x1C\0\0\0\0\0\x03\x04\0xy\0\0name\0comment\0"));
    append_deflated(out, text);
}

static void append_zstd(Buffer *out, Str text)
{
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    size_t room = ZSTD_compressBound(text.size);
    size_t size = ZSTD_compress2(context, buffer_reserve(out, room), room, text.data, text.size);
    CHECK(!ZSTD_isError(size));
    out->size += size;
    ZSTD_freeCCtx(context);
}

static void append_zstd_after_a_skipped_frame(Buffer *out, Str text)
{
    buffer_append(out, STR("\x50\x2A\x4D\x18\x03\0\0\0xyz"));
    append_zstd(out, text);
}

static Compress *const compressors[] = {append_gzip, append_zstd, append_gzip_with_fields,
                                        append_zstd_after_a_skipped_frame, buffer_append};

static void run_chunk(Decompressor *decompressor, Str chunk, bool is_last, size_t room, Buffer *out)
{
    Output output;
    do {
        output = (Output){buffer_reserve(out, room), 0, room};
        decompressor_run(decompressor, &chunk, is_last, &output);
        out->size += output.size;
    } while (output.size == room);
    CHECK(!chunk.size || decompressor->damage);
}

/* Checks that what comes out is the start of `text`, or all of it. Returns the damage. */
static const char *decompress(Str packed, size_t chunk_size, size_t room, Str text, bool is_whole)
{
    Decompressor decompressor = {0};
    Buffer out = plain_buffer();
    for (; packed.size; packed = str_skip(packed, chunk_size))
        run_chunk(&decompressor, str_head(packed, chunk_size), false, room, &out);
    run_chunk(&decompressor, packed, true, room, &out);
    CHECK_SAME(buffer_str(&out), is_whole ? text : str_head(text, out.size));
    const char *damage = decompressor.damage;
    decompressor_free(&decompressor);
    buffer_free(&out);
    return damage;
}

/* Three members or frames, of which the second is empty. */
static Buffer compress_in_parts(Compress *compress, Str text)
{
    Buffer packed = plain_buffer();
    compress(&packed, str_head(text, text.size / 3));
    compress(&packed, STR(""));
    compress(&packed, str_skip(text, text.size / 3));
    return packed;
}

TEST(chunks_of_every_size_give_the_text)
{
    static const size_t rooms[] = {1, 7, 4096};
    Str text = str_from_c(varied_o3_log);
    for (size_t i = 0; i < COUNT_OF(compressors); i++) {
        Buffer packed = compress_in_parts(compressors[i], text);
        for (size_t size = 1; size <= packed.size; size++) {
            check_context("compressor %zu, chunks of %zu", i, size);
            size_t room = rooms[size % COUNT_OF(rooms)];
            CHECK(!decompress(buffer_str(&packed), size, room, text, true));
        }
        buffer_free(&packed);
    }
}

TEST(a_text_of_many_blocks_comes_out_whole)
{
    static const size_t sizes[] = {13, 4096, 1 << 20};
    Buffer text = model_log("--ops 3000");
    for (size_t i = 0; i < COUNT_OF(compressors); i++) {
        Buffer packed = compress_in_parts(compressors[i], buffer_str(&text));
        for (size_t pair = 0; pair < COUNT_OF(sizes) * COUNT_OF(sizes); pair++) {
            check_context("compressor %zu, sizes %zu", i, pair);
            CHECK(!decompress(buffer_str(&packed), sizes[pair / COUNT_OF(sizes)],
                              sizes[pair % COUNT_OF(sizes)], buffer_str(&text), true));
        }
        buffer_free(&packed);
    }
    buffer_free(&text);
}

TEST(a_text_shorter_than_a_magic_number_is_copied)
{
    for (size_t size = 0; size <= CODEC_MAGIC_SIZE; size++) {
        Str text = str_head(STR("abcd"), size);
        CHECK(!decompress(text, 1, 1, text, true));
    }
}

static void check_damage(Str packed, bool is_whole, const char *word)
{
    const char *damage = decompress(packed, 50, 4096, str_from_c(varied_o3_log), is_whole);
    CHECK_THAT(damage && strstr(damage, word), "the damage is \"%s\"", damage ? damage : "");
}

TEST(damage_is_named_and_what_came_before_is_kept)
{
    Compress *const checked[] = {append_gzip_with_fields, append_zstd};
    for (size_t i = 0; i < COUNT_OF(checked); i++) {
        Buffer packed = plain_buffer();
        checked[i](&packed, str_from_c(varied_o3_log));
        size_t whole_size = packed.size;
        for (size_t size = CODEC_MAGIC_SIZE; size < whole_size; size++) {
            check_context("compressor %zu, cut at %zu", i, size);
            check_damage(str_head(buffer_str(&packed), size), size + 4 >= whole_size, "cut short");
        }
        check_context("compressor %zu", i);
        buffer_append_c(&packed, "trailing words");
        check_damage(buffer_str(&packed), true, "followed by");
        packed.data[whole_size - 1] ^= 1;
        check_damage(buffer_str(&packed), true, "checksum");
        buffer_free(&packed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_of_every_size_give_the_text),
        cmocka_unit_test(a_text_of_many_blocks_comes_out_whole),
        cmocka_unit_test(a_text_shorter_than_a_magic_number_is_copied),
        cmocka_unit_test(damage_is_named_and_what_came_before_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
