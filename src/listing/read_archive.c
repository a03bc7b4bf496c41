/* read_archive.c: a tar of disassembly, such as Mesa's .mda.tar. It counts as a folder.
 *
 * Nothing is unpacked: each entry goes to the reader of its format. A table of samples in it is
 * read too, if the trace has no other, so one file can hold a whole profile.
 * An extract is the same tar with zeros for all that no reader is given. */
#include "listing/formats.h"
#include "listing/profile.h"
#include "text/tar.h"
#include "text/utf8.h"

enum {
    HEAD_LIMIT = 1 << 20, /* of an entry, for telling its format; and of a long name */
    FIRST_LOOK = 256,
    PATH_LIMIT = 1024, /* each shader of a log is named after its file */
    SNIFFED_ENTRY_LIMIT = 1000,
};

typedef struct ArchiveReader {
    Profile *profile;
    Extract *extract;
    Str name;
    Str shown_name; /* in warnings about the archive itself */
    char block[TAR_BLOCK_SIZE];
    size_t block_size;
    bool is_lost; /* since a block that should have been a header */

    TarType type;
    uint64_t data_left;
    size_t padding_left;
    Buffer path;
    bool has_long_name;
    Buffer head;
    bool is_decided;
    const Format *format;
    void *reader; /* or NULL */
} ArchiveReader;

static const Format *const inner_formats[] = {&mesa_listing_format, &mesa_log_format,
                                              &igc_format,          &objdump_format,
                                              &stall_table_format,  &perf_script_format};

static const char zeros[TAR_BLOCK_SIZE];

static Status add_to_extract(const ArchiveReader *archive, Str bytes, bool is_used)
{
    if (is_used || !archive->extract)
        return extract_add(archive->extract, bytes);
    for (; bytes.size; bytes = str_skip(bytes, sizeof zeros))
        TRY(extract_add(archive->extract, (Str){zeros, MIN(bytes.size, sizeof zeros)}));
    return STATUS_OK;
}

static const Format *best_format(Head head, Sniff *best)
{
    const Format *format = NULL;
    *best = (Sniff){LIKENESS_NONE, 0};
    for (size_t i = 0; i < COUNT_OF(inner_formats); i++) {
        Sniff own = inner_formats[i]->sniff(head);
        if (sniff_is_better(own, *best)) {
            format = inner_formats[i];
            *best = own;
        }
    }
    return format;
}

/* A short look settles it for nearly every entry. Drops a byte order mark from the head. */
static const Format *detect(Head *head, Sniff *sniff)
{
    str_take_prefix(&head->bytes, STR("\xEF\xBB\xBF"));
    const Format *format = best_format((Head){str_head(head->bytes, FIRST_LOOK), false}, sniff);
    return sniff->likeness == LIKENESS_CERTAIN ? format : best_format(*head, sniff);
}

static bool wants(ArchiveReader *archive, const Format *format)
{
    Profile *profile = archive->profile;
    if (!format || format->role == FILE_PART)
        return format != NULL;
    if (profile->has_archived_table)
        warnings_add(profile->warnings, "extra-table",
                     "a table of samples was read already, and this one is not; name it with -c");
    profile->has_archived_table |= !profile->has_table;
    return !profile->has_table;
}

static Status name_entry(ArchiveReader *archive, Str *name)
{
    Str path = buffer_str(&archive->path);
    path = str_skip(path, path.size - MIN(path.size, PATH_LIMIT));
    while (str_take_prefix(&path, STR("./")) || str_take_prefix(&path, STR("/")))
        continue;
    Arena *arena = &archive->profile->drafts.arena;
    Buffer printable = buffer_make(arena->host);
    utf8_append_printable(&printable, archive->name);
    buffer_append_byte(&printable, '/');
    archive->profile->drafts.entry_start = printable.size;
    utf8_append_printable(&printable, path);
    *name = arena_copy(arena, buffer_str(&printable));
    Status status = buffer_status(&printable);
    buffer_free(&printable);
    TRY(status);
    return arena_status(arena);
}

static Status decide(ArchiveReader *archive)
{
    Head head = {buffer_str(&archive->head), !archive->data_left};
    Opening opening = {0};
    archive->is_decided = true;
    archive->format = detect(&head, &opening.sniff);
    TRY(name_entry(archive, &opening.name));
    archive->profile->warnings->file = opening.name;
    bool is_wanted = wants(archive, archive->format);
    TRY(add_to_extract(archive, buffer_str(&archive->head), is_wanted));
    if (!is_wanted)
        return STATUS_OK;
    TRY(archive->format->open(archive->profile, opening, &archive->reader));
    return archive->format->feed(archive->reader, head.bytes);
}

static Status end_file(ArchiveReader *archive)
{
    if (!archive->is_decided)
        TRY(decide(archive));
    if (archive->reader) {
        TRY(archive->format->finish(archive->reader, archive->data_left > 0));
        archive->format->close(archive->reader);
        archive->reader = NULL;
    }
    archive->profile->warnings->file = archive->shown_name;
    archive->profile->warnings->line = 0;
    archive->profile->drafts.entry_start = 0;
    return STATUS_OK;
}

static Status end_entry(ArchiveReader *archive)
{
    if (archive->type == TAR_FILE)
        return end_file(archive);
    Str data = buffer_str(&archive->head);
    Str path = archive->type == TAR_ATTRIBUTES ? tar_path_attribute(data) : tar_text(data);
    if (archive->type != TAR_OTHER && path.size) {
        buffer_clear(&archive->path);
        buffer_append(&archive->path, path);
        archive->has_long_name = true;
    }
    return buffer_status(&archive->path);
}

static Status begin_entry(ArchiveReader *archive, const TarEntry *entry)
{
    bool describes_next = entry->type == TAR_LONG_NAME || entry->type == TAR_ATTRIBUTES;
    if (!archive->has_long_name) {
        buffer_clear(&archive->path);
        buffer_append(&archive->path, entry->folder);
        buffer_append_c(&archive->path, entry->folder.size ? "/" : "");
        buffer_append(&archive->path, entry->name);
        TRY(buffer_status(&archive->path));
    }
    archive->has_long_name &= describes_next;
    bool is_hidden = str_starts_with(base_name(buffer_str(&archive->path)), STR("."));
    archive->type = entry->type == TAR_FILE && is_hidden ? TAR_OTHER : entry->type;
    archive->data_left = entry->size;
    archive->padding_left = tar_padding(entry->size);
    archive->is_decided = archive->type == TAR_OTHER;
    buffer_clear(&archive->head);
    return entry->size ? STATUS_OK : end_entry(archive);
}

/* Blocks of zeros end an archive, but another may follow. After damage, the next header is sought.
 */
static Status take_block(ArchiveReader *archive)
{
    TarEntry entry;
    archive->block_size = 0;
    bool is_header = tar_read_header(archive->block, &entry);
    TRY(add_to_extract(archive, (Str){archive->block, TAR_BLOCK_SIZE},
                       is_header || !archive->is_lost));
    if (is_header) {
        archive->is_lost = false;
        return begin_entry(archive, &entry);
    }
    if (archive->is_lost || memcmp(archive->block, zeros, sizeof zeros) == 0)
        return STATUS_OK;
    archive->is_lost = true;
    return SKIP(archive->profile->warnings, "bad-archive",
                "an entry's header is damaged, so it was skipped");
}

/* Each of these takes some of the chunk. */

static Status take_header(ArchiveReader *archive, Str *chunk)
{
    Str part = str_head(*chunk, TAR_BLOCK_SIZE - archive->block_size);
    *chunk = str_skip(*chunk, part.size);
    memcpy(archive->block + archive->block_size, part.data, part.size);
    archive->block_size += part.size;
    return archive->block_size == TAR_BLOCK_SIZE ? take_block(archive) : STATUS_OK;
}

static Status take_data(ArchiveReader *archive, Str *chunk)
{
    Str part = str_head(*chunk, (size_t)MIN(archive->data_left, chunk->size));
    if (!archive->is_decided) {
        part = str_head(part, HEAD_LIMIT - archive->head.size);
        buffer_append(&archive->head, part);
        TRY(buffer_status(&archive->head));
    } else if (archive->reader) {
        TRY(archive->format->feed(archive->reader, part));
    }
    if (archive->type != TAR_FILE)
        TRY(add_to_extract(archive, part, archive->type != TAR_OTHER));
    else if (archive->is_decided)
        TRY(add_to_extract(archive, part, archive->reader != NULL));
    *chunk = str_skip(*chunk, part.size);
    archive->data_left -= part.size;
    if (!archive->is_decided && archive->head.size == HEAD_LIMIT) {
        archive->is_decided = true;
        if (archive->type == TAR_FILE)
            TRY(decide(archive));
    }
    return archive->data_left ? STATUS_OK : end_entry(archive);
}

static Status feed(void *state, Str chunk)
{
    ArchiveReader *archive = state;
    while (chunk.size) {
        if (archive->data_left) {
            TRY(take_data(archive, &chunk));
        } else if (archive->padding_left) {
            size_t size = MIN(archive->padding_left, chunk.size);
            TRY(add_to_extract(archive, str_head(chunk, size), false));
            archive->padding_left -= size;
            chunk = str_skip(chunk, size);
        } else {
            TRY(take_header(archive, &chunk));
        }
    }
    return STATUS_OK;
}

static Status finish(void *state, bool was_cut)
{
    ArchiveReader *archive = state;
    bool is_in_header = archive->block_size && archive->block[0] && !archive->is_lost;
    TRY(add_to_extract(archive, (Str){archive->block, archive->block_size}, is_in_header));
    if (archive->data_left)
        TRY(end_entry(archive));
    if (!was_cut && (archive->data_left || is_in_header))
        warnings_add(archive->profile->warnings, "truncated", "the archive ends within an entry");
    return STATUS_OK;
}

/* Only a tar that holds something of ours is ours. */
static Sniff sniff(Head head)
{
    Str rest = head.bytes;
    TarEntry entry;
    for (size_t i = 0; i < SNIFFED_ENTRY_LIMIT && rest.size >= TAR_BLOCK_SIZE; i++) {
        if (!tar_read_header(rest.data, &entry))
            break;
        rest = str_skip(rest, TAR_BLOCK_SIZE);
        size_t size = (size_t)MIN(entry.size, rest.size);
        Head data = {str_head(rest, MIN(size, HEAD_LIMIT)),
                     size == entry.size && size <= HEAD_LIMIT};
        Sniff inner;
        if (entry.type == TAR_FILE && detect(&data, &inner) &&
            (data.is_whole || inner.likeness == LIKENESS_CERTAIN))
            return (Sniff){LIKENESS_CERTAIN, 0};
        rest = str_skip(rest, size + tar_padding(size));
    }
    return (Sniff){LIKENESS_NONE, 0};
}

static Status open_reader(void *model, Opening opening, void **state)
{
    Profile *profile = model;
    Host *host = profile->listing.host;
    ArchiveReader *archive = *state = MEMORY_NEW(host, ArchiveReader);
    if (!archive)
        return STATUS_NO_MEMORY;
    *archive = (ArchiveReader){profile,
                               opening.extract,
                               opening.name,
                               profile->warnings->file,
                               .path = buffer_make(host),
                               .head = buffer_make(host)};
    profile->drafts.file_count++;
    return STATUS_OK;
}

static void close_reader(void *state)
{
    ArchiveReader *archive = state;
    if (archive->reader)
        archive->format->close(archive->reader);
    archive->profile->warnings->file = archive->shown_name;
    buffer_free(&archive->path);
    buffer_free(&archive->head);
    memory_free(archive->profile->listing.host, archive);
}

const Format archive_format = {
    .name = "tar",
    .title = "a tar of disassembly",
    .kind = &listing_kind,
    .role = FILE_PART,
    .makes_extract = true,
    .is_binary = true,
    .sniff = sniff,
    .open = open_reader,
    .feed = feed,
    .finish = finish,
    .close = close_reader,
};
