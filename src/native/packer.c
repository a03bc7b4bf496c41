#include "native/packer.h"

#include <assert.h>

#include "text/lines.h"

enum {
    COMPRESSION_LEVEL = 9,
    /* The browser's decoder moves its whole window for every block. */
    WINDOW_LOG = 20,
};

static Status compress(Packer *packer, Str bytes, ZSTD_EndDirective directive)
{
    ZSTD_inBuffer in = {bytes.data, bytes.size, 0};
    packer->plain_size += bytes.size;
    for (size_t pending = 1; in.pos < in.size || (directive == ZSTD_e_end && pending);) {
        size_t size = ZSTD_CStreamOutSize();
        ZSTD_outBuffer out = {buffer_reserve(&packer->frames, size), size, 0};
        if (!out.dst)
            return STATUS_NO_MEMORY;
        pending = ZSTD_compressStream2(packer->compressor, &out, &in, directive);
        if (ZSTD_isError(pending))
            return STATUS_NO_MEMORY;
        packer->frames.size += out.pos;
    }
    packer->is_too_large =
        packer->plain_size > packer->plain_limit || packer->frames.size > packer->packed_limit;
    return packer->is_too_large ? STATUS_BAD_REQUEST : STATUS_OK;
}

/* An unused line keeps its end, so that line numbers stay true. */
static void keep_line(Packer *packer, Str line)
{
    Str text = line;
    bool is_ended = str_take_suffix(&text, STR("\n"));
    text = line_without_return(text);
    bool is_used = !packer->preamble_size && packer->format->uses_line(text, &packer->flag);
    packer->preamble_size -= MIN(packer->preamble_size, line.size);
    if (is_used)
        buffer_append(&packer->kept, line);
    else if (is_ended)
        buffer_append_byte(&packer->kept, '\n');
}

static void keep_lines(Packer *packer, Str chunk)
{
    for (size_t end; (end = str_find_byte(chunk, '\n')) != STR_NOT_FOUND;) {
        Str line = str_head(chunk, end + 1);
        chunk = str_skip(chunk, line.size);
        if (packer->line.size) {
            buffer_append(&packer->line, line);
            line = buffer_str(&packer->line);
            assert(line.data);
        }
        keep_line(packer, line);
        packer->line.size = 0;
    }
    buffer_append(&packer->line, chunk);
}

static Status compress_kept(Packer *packer, ZSTD_EndDirective directive)
{
    TRY(buffer_status(&packer->line));
    TRY(buffer_status(&packer->kept));
    Str kept = buffer_str(&packer->kept);
    packer->kept.size = 0;
    return compress(packer, kept, directive);
}

static Status begin(Tap *tap, const Trace *trace, Sniff sniff)
{
    Packer *packer = (Packer *)tap;
    packer->format = trace->reading.format;
    packer->flag = false;
    packer->preamble_size = packer->format->starts_at_evidence ? sniff.offset : 0;
    PackedFile file = {trace->id, trace->reading.member, .start = packer->frames.size};
    return ARRAY_APPEND(packer->frames.host, &packer->files, file);
}

static Status take(Extract *extract, Str chunk)
{
    Packer *packer = (Packer *)extract;
    if (!packer->format->uses_line)
        return compress(packer, chunk, ZSTD_e_continue);
    keep_lines(packer, chunk);
    return compress_kept(packer, ZSTD_e_continue);
}

static Status end(Tap *tap, const char *damage)
{
    Packer *packer = (Packer *)tap;
    if (packer->line.size)
        keep_line(packer, buffer_str(&packer->line));
    packer->line.size = 0;
    TRY(compress_kept(packer, ZSTD_e_end));
    PackedFile *file = &packer->files.items[packer->files.count - 1];
    file->damage = damage;
    file->end = packer->frames.size;
    return STATUS_OK;
}

Status packer_init(Packer *packer, Host *host, uint64_t plain_limit, uint64_t packed_limit)
{
    *packer = (Packer){
        .tap = {{take}, begin, end},
        .plain_limit = plain_limit,
        .packed_limit = packed_limit,
        .frames = buffer_make(host),
        .compressor = ZSTD_createCCtx(),
        .line = buffer_make(host),
        .kept = buffer_make(host),
    };
    if (!packer->compressor)
        return STATUS_NO_MEMORY;
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_windowLog, WINDOW_LOG);
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_checksumFlag, 1);
    return STATUS_OK;
}

void packer_free(Packer *packer)
{
    ZSTD_freeCCtx(packer->compressor);
    memory_free(packer->frames.host, packer->files.items);
    buffer_free(&packer->frames);
    buffer_free(&packer->line);
    buffer_free(&packer->kept);
}
