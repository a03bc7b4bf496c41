/* recording.c: reads what `fermata record` writes. It finds the blocks, also after damage, and
 * recording_block.c reads each. */
#include "timeline/formats.h"
#include "timeline/read/recording_block.h"

#include <inttypes.h>

enum {
    /* A chunk may be a whole file, and is not copied all at once. */
    FEED_STEP = 1 << 16
};

typedef struct Reader {
    Playback playback;
    Warnings *warnings;
    Buffer pending;
    uint64_t offset;      /* in the file, of the first byte that is not yet read */
    uint64_t block_end;   /* up to here, the bytes are room that a block did not use */
    uint64_t stated_end;  /* of the recording, if its header knew */
    bool is_amid_damage;  /* which has been warned of */
    bool is_at_last_byte; /* nothing more will come */
} Reader;

static bool take_header(Str bytes, RecordingHeader *header)
{
    if (bytes.size < sizeof *header || !str_starts_with(bytes, STR(RECORDING_MAGIC)))
        return false;
    memcpy(header, bytes.data, sizeof *header);
    return true;
}

static Sniff sniff(Head head)
{
    RecordingHeader header;
    bool is_ours = take_header(head.bytes, &header) && header.version == RECORDING_VERSION;
    return (Sniff){is_ours ? LIKENESS_CERTAIN : LIKENESS_NONE, 0};
}

static bool explain(Str head, bool is_expected, Error *error)
{
    (void)is_expected;
    RecordingHeader header;
    if (!str_starts_with(head, STR(RECORDING_MAGIC)))
        return false;
    if (take_header(head, &header))
        error_word(error,
                   "a recording of version %" PRIu32
                   "; this Fermata reads version %d, so use a newer one",
                   header.version, RECORDING_VERSION);
    else
        error_word(error, "a recording that is cut inside its header; nothing of it can be saved");
    return true;
}

static void warn_of_cut(Reader *reader, uint64_t offset)
{
    warnings_add(reader->warnings, "truncated",
                 "the recording stops short, at byte %" PRIu64 "; its whole records were read",
                 offset);
}

/* Recordings that were joined with cat have a header each. */
static void read_header(Reader *reader, const RecordingHeader *header)
{
    if (reader->offset < reader->stated_end)
        warn_of_cut(reader, reader->offset);
    reader->stated_end = reader->offset + MIN(header->length, INT64_MAX);
    if (header->lost_calls)
        warnings_add(reader->warnings, "lost-calls",
                     "%" PRIu64 " NVTX calls could not be recorded, as when a disk is full",
                     header->lost_calls);
}

/* The bytes that a block uses; 0 if none starts here. */
static uint32_t take_block_header(Str bytes, BlockHeader *header)
{
    if (bytes.size < sizeof *header || !str_starts_with(bytes, STR(RECORDING_BLOCK_MAGIC)))
        return 0;
    memcpy(header, bytes.data, sizeof *header);
    uint32_t used = (uint32_t)header->fill;
    bool is_sound = used >= sizeof *header && used <= header->size &&
                    header->size <= RECORDING_BLOCK_LIMIT &&
                    header->fill == block_fill(used, header->size);
    return is_sound ? used : 0;
}

static Status read_block(Reader *reader, Str bytes, uint32_t used)
{
    size_t read_size;
    TRY(playback_block(&reader->playback, str_head(bytes, used), &read_size));
    if (read_size < used && bytes.size >= used)
        warnings_add(reader->warnings, "bad-record",
                     "the record at byte %" PRIu64
                     " is damaged; the last %zu bytes of its block were skipped",
                     reader->offset + read_size, used - read_size);
    return STATUS_OK;
}

/* Whether the file ends inside a header, of either kind. */
static bool is_cut_header(Str bytes)
{
    Str magic = str_head(bytes, RECORDING_MAGIC_SIZE);
    return (bytes.size < sizeof(BlockHeader) &&
            str_starts_with(STR(RECORDING_BLOCK_MAGIC), magic)) ||
           (bytes.size < sizeof(RecordingHeader) && str_starts_with(STR(RECORDING_MAGIC), magic));
}

/* `size` is how much was read: 0 when more must come first. */
static Status read_part(Reader *reader, Str bytes, size_t *size)
{
    RecordingHeader header;
    BlockHeader block;
    uint32_t used = take_block_header(bytes, &block);
    *size = 0;
    if (used && (bytes.size >= used || reader->is_at_last_byte)) {
        TRY(read_block(reader, bytes, used));
        reader->block_end = reader->offset + block.size;
        reader->is_amid_damage = false;
        *size = MIN(bytes.size, used);
    } else if (take_header(bytes, &header) && header.version == RECORDING_VERSION) {
        read_header(reader, &header);
        reader->is_amid_damage = false;
        *size = sizeof header;
    } else if (!used && !is_cut_header(bytes)) {
        if (!reader->is_amid_damage)
            warnings_add(reader->warnings, "bad-block",
                         "byte %" PRIu64 " does not start a block; skipped to the next that does",
                         reader->offset);
        reader->is_amid_damage = true;
        *size = 1;
    }
    return STATUS_OK;
}

static size_t count_padding(const Reader *reader, Str bytes)
{
    if (reader->offset < reader->block_end)
        return (size_t)MIN(reader->block_end - reader->offset, bytes.size);
    size_t count = 0;
    while (count < bytes.size && !bytes.data[count])
        count++;
    return count;
}

static Status read_pending(Reader *reader)
{
    Buffer *pending = &reader->pending;
    if (pending->failed || !pending->data)
        return buffer_status(pending);
    Str rest = buffer_str(pending);
    for (size_t size = 1; size && rest.size; rest = str_skip(rest, size)) {
        size = count_padding(reader, rest);
        if (!size)
            TRY(read_part(reader, rest, &size));
        reader->offset += size;
    }
    if (rest.size < pending->size)
        memmove(pending->data, rest.data, rest.size);
    pending->size = rest.size;
    return STATUS_OK;
}

static Status open_reader(void *model, Opening opening, void **opened)
{
    (void)opening;
    Timeline *timeline = model;
    Host *host = timeline->workspace.host;
    Reader *reader = MEMORY_NEW(host, Reader);
    if (!reader)
        return STATUS_NO_MEMORY;
    reader->playback = (Playback){timeline, .domain_ids = id_map_make(host)};
    reader->warnings = timeline->workspace.warnings;
    reader->pending = buffer_make(host);
    *opened = reader;
    return STATUS_OK;
}

static Status feed(void *opened, Str chunk)
{
    Reader *reader = opened;
    for (; chunk.size; chunk = str_skip(chunk, FEED_STEP)) {
        buffer_append(&reader->pending, str_head(chunk, FEED_STEP));
        TRY(read_pending(reader));
    }
    return STATUS_OK;
}

/* A source that is known to be cut has had its warning. */
static Status finish(void *opened, bool was_cut)
{
    Reader *reader = opened;
    reader->is_at_last_byte = true;
    TRY(read_pending(reader));
    bool is_short =
        reader->pending.size || reader->offset < MAX(reader->block_end, reader->stated_end);
    if (is_short && !was_cut)
        warn_of_cut(reader, reader->offset + reader->pending.size);
    return STATUS_OK;
}

static void close_reader(void *opened)
{
    Reader *reader = opened;
    id_map_free(&reader->playback.domain_ids);
    buffer_free(&reader->pending);
    memory_free(reader->playback.timeline->workspace.host, reader);
}

const Format recording_format = {
    .name = "recording",
    .title = "Fermata recordings",
    .kind = &timeline_kind,
    .is_binary = true,
    .sniff = sniff,
    .explain = explain,
    .open = open_reader,
    .feed = feed,
    .finish = finish,
    .close = close_reader,
};
