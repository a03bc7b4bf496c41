#include "native/compressor.h"

#include "base/number.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <zstd.h>

enum {
    ROOM_SIZE = 256 << 10,
    GZIP_LEVEL = 2,
    GZIP_STEP_SIZE = 1 << 30, /* it counts its input in 32 bits */
};

struct Compressor {
    Compression compression;
    FILE *file;
    ZSTD_CCtx *zstd;
    struct isal_zstream gzip;
    _Alignas(max_align_t) uint8_t gzip_tables[ISAL_DEF_LVL2_DEFAULT];
    uint8_t room[ROOM_SIZE];
};

static bool take_ending(Str *name, Str ending)
{
    size_t stem_size = name->size - MIN(name->size, ending.size);
    if (!str_equal_ignoring_case(str_skip(*name, stem_size), ending))
        return false;
    name->size = stem_size;
    return true;
}

Compression compression_take_ending(Str *name)
{
    if (take_ending(name, STR(".gz")))
        return COMPRESSION_GZIP;
    return take_ending(name, STR(".zst")) ? COMPRESSION_ZSTD : COMPRESSION_NONE;
}

Compressor *compressor_create(Compression compression, FILE *file)
{
    Compressor *compressor = calloc(1, sizeof *compressor);
    ZSTD_CCtx *zstd = ZSTD_createCCtx();
    if (!compressor || !zstd) {
        ZSTD_freeCCtx(zstd);
        free(compressor);
        return NULL;
    }
    compressor->compression = compression;
    compressor->file = file;
    compressor->zstd = zstd;
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1);
    isal_deflate_init(&compressor->gzip);
    compressor->gzip.gzip_flag = IGZIP_GZIP;
    compressor->gzip.level = GZIP_LEVEL;
    compressor->gzip.level_buf = compressor->gzip_tables;
    compressor->gzip.level_buf_size = sizeof compressor->gzip_tables;
    return compressor;
}

void compressor_destroy(Compressor *compressor)
{
    ZSTD_freeCCtx(compressor->zstd);
    free(compressor);
}

static Status write_gzip(Compressor *compressor, Str bytes, bool is_last)
{
    struct isal_zstream *gzip = &compressor->gzip;
    while (bytes.size || (is_last && gzip->internal_state.state != ZSTATE_END)) {
        Str step = str_head(bytes, GZIP_STEP_SIZE);
        gzip->next_in = (uint8_t *)step.data;
        gzip->avail_in = (uint32_t)step.size;
        gzip->end_of_stream = is_last && step.size == bytes.size;
        gzip->next_out = compressor->room;
        gzip->avail_out = ROOM_SIZE;
        if (isal_deflate(gzip) != COMP_OK)
            return STATUS_NO_MEMORY;
        fwrite(compressor->room, 1, ROOM_SIZE - gzip->avail_out, compressor->file);
        bytes = str_skip(bytes, step.size - gzip->avail_in);
    }
    return STATUS_OK;
}

static Status write_zstd(Compressor *compressor, Str bytes, bool is_last)
{
    ZSTD_inBuffer in = {bytes.data, bytes.size, 0};
    for (size_t pending = 1; in.pos < in.size || (is_last && pending);) {
        ZSTD_outBuffer out = {compressor->room, ROOM_SIZE, 0};
        pending = ZSTD_compressStream2(compressor->zstd, &out, &in,
                                       is_last ? ZSTD_e_end : ZSTD_e_continue);
        if (ZSTD_isError(pending))
            return STATUS_NO_MEMORY;
        fwrite(compressor->room, 1, out.pos, compressor->file);
    }
    return STATUS_OK;
}

Status compressor_write(Compressor *compressor, Str bytes, bool is_last)
{
    if (compressor->compression == COMPRESSION_GZIP)
        return write_gzip(compressor, bytes, is_last);
    if (compressor->compression == COMPRESSION_ZSTD)
        return write_zstd(compressor, bytes, is_last);
    if (bytes.size)
        fwrite(bytes.data, 1, bytes.size, compressor->file);
    return STATUS_OK;
}
