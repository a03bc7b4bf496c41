#include "targets.h"

#include "native/decompressor.h"
#include "native/file.h"
#include "native/folder.h"

#include <stdio.h>

#define ROOT DATA_FOLDER "/../../"

enum {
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

static size_t visit_kept(const Target *target, const char *path, Str bytes, CaseVisitor *visitor)
{
    if (!strstr(path, "/seeds.txt")) {
        visitor(target, path, bytes);
        return 1;
    }
    size_t count = 0;
    for (; bytes.size; count++)
        visitor(target, path, str_take_until(&bytes, '\n'));
    return count;
}

static size_t visit_sample(const Target *target, const char *path, Str bytes, CaseVisitor *visitor)
{
    Buffer plain = plain_buffer();
    decompress(bytes, SIZE_MAX, &plain);
    bool is_wanted = is_of_format(buffer_str(&plain), target->format);
    if (is_wanted)
        visitor(target, path, buffer_str(&plain));
    buffer_free(&plain);
    return is_wanted;
}

typedef size_t FileVisitor(const Target *target, const char *path, Str bytes, CaseVisitor *visitor);

static size_t visit_folder(const Target *target, const char *folder, FileVisitor *visit_file,
                           CaseVisitor *visitor)
{
    Arena arena = arena_make(plain_host());
    Members members = {0};
    if (is_folder(folder))
        CHECK_OK(folder_list(&arena, folder, FOLDER_ALL, &members));
    size_t count = 0;
    for (size_t i = 0; i < members.count; i++) {
        Buffer bytes = read_file(members.items[i].path.data);
        count += visit_file(target, members.items[i].path.data, buffer_str(&bytes), visitor);
        buffer_free(&bytes);
    }
    memory_free(plain_host(), members.items);
    arena_free(&arena);
    return count;
}

size_t visit_cases(const Target *target, CaseVisitor *visitor)
{
    char folder[1024];
    snprintf(folder, sizeof folder, ROOT "tests/fuzz/cases/%s", target->name);
    size_t count = visit_folder(target, folder, visit_kept, visitor);
    if (!target->format)
        return count;
    count += visit_folder(target, DATA_FOLDER, visit_sample, visitor);
    return count + visit_folder(target, ROOT "examples", visit_sample, visitor);
}
