#include "support/samples.h"

#include "engine/detect.h"
#include "native/decompressor.h"
#include "native/file.h"
#include "native/folder.h"

#include <stdio.h>

#define ROOT DATA_FOLDER "/../../"

enum {
    SMALL_SIZE = 5000,
    READ_SIZE = 16 << 10,
    DECOMPRESSED_LIMIT = 8 << 20,
};

static Buffer read_file(const char *path)
{
    Buffer bytes = plain_buffer();
    FILE *file = fopen(path, "rb");
    CHECK_THAT(file, "%s cannot be opened", path);
    for (size_t count = 1; count; bytes.size += count)
        count = fread(buffer_reserve(&bytes, READ_SIZE), 1, READ_SIZE, file);
    fclose(file);
    return bytes;
}

Buffer read_project_file(const char *path)
{
    char full[1024];
    snprintf(full, sizeof full, ROOT "%s", path);
    return read_file(full);
}

const char *decompress(Str input, size_t chunk_size, Buffer *out)
{
    Decompressor decompressor = {0};
    for (bool is_last = false; !is_last && !decompressor.damage;) {
        Str chunk = str_head(input, chunk_size);
        input = str_skip(input, chunk.size);
        is_last = !input.size;
        for (bool is_full = true; is_full && out->size < DECOMPRESSED_LIMIT;) {
            Output output = {buffer_reserve(out, READ_SIZE), 0, READ_SIZE};
            decompressor_run(&decompressor, &chunk, is_last, &output);
            out->size += output.size;
            is_full = output.size == READ_SIZE;
        }
    }
    const char *damage = out->size < DECOMPRESSED_LIMIT ? decompressor.damage : "it is too large";
    decompressor_free(&decompressor);
    return damage;
}

bool is_of_format(Str input, const Format *format)
{
    Sniff sniff;
    return detect_format((Head){input, true}, true, FILE_WHOLE, &sniff) == format;
}

void visit_project_files(const char *folder, SampleVisitor *visitor, void *context)
{
    Arena arena = arena_make(plain_host());
    const char *full = arena_printf(&arena, ROOT "%s", folder).data;
    Members members = {0};
    if (is_folder(full))
        CHECK_OK(folder_list(&arena, full, FOLDER_ALL, &members));
    for (size_t i = 0; i < members.count; i++) {
        const char *path = members.items[i].path.data;
        Buffer bytes = read_file(path);
        visitor(context, path + strlen(ROOT), buffer_str(&bytes));
        buffer_free(&bytes);
    }
    memory_free(plain_host(), members.items);
    arena_free(&arena);
}

typedef struct Sieve {
    const Format *format;
    SampleVisitor *visitor;
    void *context;
    size_t size; /* of the samples so far */
} Sieve;

static void visit_if_of_format(void *context, const char *path, Str bytes)
{
    const Sieve *sieve = context;
    Buffer plain = plain_buffer();
    decompress(bytes, SIZE_MAX, &plain);
    if (is_of_format(buffer_str(&plain), sieve->format))
        sieve->visitor(sieve->context, path, buffer_str(&plain));
    buffer_free(&plain);
}

void visit_samples(const Format *format, SampleVisitor *visitor, void *context)
{
    Sieve sieve = {format, visitor, context, 0};
    visit_project_files("tests/data", visit_if_of_format, &sieve);
    visit_project_files("examples", visit_if_of_format, &sieve);
}

static void visit_if_it_fits(void *context, const char *path, Str bytes)
{
    Sieve *sieve = context;
    if (sieve->size + bytes.size > SMALL_SIZE)
        return;
    sieve->visitor(sieve->context, path, bytes);
    sieve->size += bytes.size;
}

void visit_small_samples(const Format *format, SampleVisitor *visitor, void *context)
{
    Sieve sieve = {format, visitor, context, 0};
    char folder[256];
    snprintf(folder, sizeof folder, "tests/fuzz/cases/%s", format->name);
    visit_project_files(folder, visit_if_it_fits, &sieve);
    visit_samples(format, visit_if_it_fits, &sieve);
    CHECK_THAT(sieve.size, "%s needs a sample of at most %d bytes", folder, SMALL_SIZE);
}
