/* vfd_header.c: a Vftrace file's header, its table of stacks, and its tables of counters. */
#include <inttypes.h>
#include <math.h>

#include "timeline/ranks/vfd_file.h"

enum {
    V2_WRITER_SIZE = 16,
    V2_DATE_SIZE = 24,
    V2_SMALLEST_STACK = 16,
    V3_SHORT_SIZE = 64, /* of the header, after its dates */
    V3_LONG_SIZE = 80,
    V3_OFFSETS_AT = 40,
    V3_SMALLEST_STACK = 8,
    GUESSED_COUNTER_LIMIT = 32,
    MICROSECOND = 1000,
    USUAL_INTERVAL = 5 * 1000 * 1000,
};

/* Failure is sticky: past the end, it gives zeros. */
typedef struct Cursor {
    Str rest;
    bool failed;
} Cursor;

typedef struct Header {
    int64_t interval;
    int32_t job_size;
    int32_t rank;
    double seconds;
    uint32_t stack_count;
    uint32_t counter_count;
    uint32_t observable_count;
    int64_t samples_offset;
    int64_t stacks_offset;
    int64_t tables_offset;
} Header;

static Cursor cursor_at(const VfdFile *file, int64_t offset)
{
    bool is_inside = offset >= 0 && (uint64_t)offset <= file->bytes.size;
    return (Cursor){str_skip(file->bytes, is_inside ? (size_t)offset : SIZE_MAX), !is_inside};
}

static Str take_bytes(Cursor *cursor, size_t size)
{
    cursor->failed |= size > cursor->rest.size;
    Str bytes = str_head(cursor->rest, cursor->failed ? 0 : size);
    cursor->rest = str_skip(cursor->rest, bytes.size);
    return bytes;
}

static int32_t take_i32(Cursor *cursor)
{
    Str bytes = take_bytes(cursor, sizeof(int32_t));
    return bytes.size ? vfd_i32(bytes.data) : 0;
}

static int64_t take_i64(Cursor *cursor)
{
    Str bytes = take_bytes(cursor, sizeof(int64_t));
    return bytes.size ? vfd_i64(bytes.data) : 0;
}

static Str take_text(Cursor *cursor)
{
    Str text = take_bytes(cursor, (uint32_t)take_i32(cursor));
    return str_take_until(&text, '\0');
}

static uint64_t number_within(Str text, size_t offset, size_t size)
{
    uint64_t number = 0;
    number_parse_u64(str_trim(str_head(str_skip(text, offset), size)), &number);
    return number;
}

/* "Fri Dec 25 11:03:35 2026", as seconds from some day long ago; or 0. */
static int64_t parse_date(Str date)
{
    size_t place =
        str_find(STR("MarAprMayJunJulAugSepOctNovDecJanFeb"), str_head(str_skip(date, 4), 3));
    if (date.size < V2_DATE_SIZE || place == STR_NOT_FOUND || !number_within(date, 20, 4))
        return 0;
    /* A year that starts in March has its leap day last. */
    uint64_t month = place / 3;
    uint64_t year = number_within(date, 20, 4) - (month >= 10);
    uint64_t day = year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 +
                   number_within(date, 8, 2);
    uint64_t minute = (day * 24 + number_within(date, 11, 2)) * 60 + number_within(date, 14, 2);
    return (int64_t)(minute * 60 + number_within(date, 17, 2));
}

static void take_counts(VfdFile *file, Cursor *cursor, Header *header)
{
    int64_t bits = take_i64(cursor);
    memcpy(&header->seconds, &bits, sizeof header->seconds);
    take_i32(cursor);
    file->message_count = (uint32_t)take_i32(cursor);
    header->stack_count = (uint32_t)take_i32(cursor);
}

/* Counters */

static Status take_counters(Rank *rank, Cursor *cursor, const Header *header)
{
    for (uint32_t i = 0; i < header->counter_count && !cursor->failed; i++) {
        Counter counter = {.name = rank_keep_text(rank, take_text(cursor))};
        counter.symbol = rank_keep_text(rank, take_text(cursor));
        TRY(ARRAY_APPEND(rank->host, &rank->counters, counter));
    }
    return STATUS_OK;
}

/* Version 2 has a flag in the place of a unit, which may ask for a rate. */
static Observable take_observable(Rank *rank, Cursor *cursor)
{
    Observable made = {.name = rank_keep_text(rank, take_text(cursor))};
    Str formula = take_text(cursor);
    Str unit = rank->layout == LAYOUT_V2 ? STR("") : take_text(cursor);
    bool is_rate = rank->layout == LAYOUT_V2 && str_equal(take_bytes(cursor, 1), STR("\0"));
    made.formula = rank_keep_text(rank, is_rate ? STR("(") : STR(""));
    made.formula.size += rank_keep_text(rank, formula).size;
    made.formula.size += rank_keep_text(rank, is_rate ? STR(")/runtime") : STR("")).size;
    made.unit = rank_keep_text(rank, unit);
    return made;
}

static Status take_counter_tables(Rank *rank, Cursor *cursor, const Header *header)
{
    TRY(take_counters(rank, cursor, header));
    for (uint32_t i = 0; i < header->observable_count && !cursor->failed; i++)
        TRY(ARRAY_APPEND(rank->host, &rank->observables, take_observable(rank, cursor)));
    return STATUS_OK;
}

static Status make_up_counters(Rank *rank, size_t count)
{
    rank->counters.count = rank->observables.count = 0;
    for (size_t i = 0; i < count; i++) {
        Text name = {rank->texts.size, 0};
        buffer_printf(&rank->texts, "counter%zu", i + 1);
        name.size = rank->texts.size - name.offset;
        TRY(ARRAY_APPEND(rank->host, &rank->counters, ((Counter){name, name})));
    }
    return STATUS_OK;
}

static Status read_v3_counters(VfdFile *file, const Header *header)
{
    Cursor cursor = cursor_at(file, header->tables_offset);
    if (!header->counter_count)
        return STATUS_OK;
    TRY(take_counter_tables(file->rank, &cursor, header));
    if (!cursor.failed)
        return STATUS_OK;
    warnings_add(file->warnings, "bad-counters",
                 "the table of counters is cut or damaged, so they have no names or formulas");
    return make_up_counters(file->rank, header->counter_count);
}

/* Stacks */

/* False if the entry makes no sense. Version 2 says which stack it is. */
static bool take_stack(Rank *rank, Cursor *cursor, uint32_t id)
{
    if (rank->layout == LAYOUT_V2) {
        id = (uint32_t)take_i32(cursor);
        take_i32(cursor);
    }
    uint32_t caller = (uint32_t)take_i32(cursor);
    Str name = take_text(cursor);
    if (cursor->failed || id >= rank->stacks.count ||
        (id && (caller >= id || rank->stacks.items[id].id)))
        return false;
    bool is_precise = str_take_suffix(&name, STR("*"));
    rank->stacks.items[id] =
        (Stack){rank_keep_text(rank, name), id ? caller : 0, .id = id, .is_precise = is_precise};
    return true;
}

void vfd_warn_of_depth(const VfdFile *file)
{
    warnings_add(file->warnings, "deep-stack",
                 "calls nest over %d deep; the deeper ones are shown at that depth",
                 CALL_DEPTH_LIMIT);
}

static Status read_stacks(VfdFile *file, const Header *header, bool *is_whole)
{
    Rank *rank = file->rank;
    Cursor cursor = cursor_at(file, header->stacks_offset);
    size_t smallest = rank->layout == LAYOUT_V2 ? V2_SMALLEST_STACK : V3_SMALLEST_STACK;
    *is_whole = header->stack_count <= cursor.rest.size / smallest &&
                header->stacks_offset >= header->samples_offset;
    if (!*is_whole)
        return STATUS_OK;
    TRY(ARRAY_RESERVE(rank->host, &rank->stacks, header->stack_count));
    rank->stacks.count = header->stack_count;
    Stack *stacks = memset(rank->stacks.items, 0, rank->stacks.count * sizeof *stacks);
    for (uint32_t id = 0; *is_whole && id < header->stack_count; id++)
        *is_whole = take_stack(rank, &cursor, id);
    for (uint32_t id = 1; *is_whole && id < header->stack_count; id++) {
        *is_whole = stacks[id].id == id;
        if (stacks[stacks[id].caller].depth == CALL_DEPTH_LIMIT) {
            stacks[id].caller = stacks[stacks[id].caller].caller;
            vfd_warn_of_depth(file);
        }
        stacks[id].depth = stacks[stacks[id].caller].depth + 1;
    }
    return STATUS_OK;
}

static Status do_without_stacks(Rank *rank)
{
    rank->is_unfinished = true;
    rank->stacks.count = 0;
    return ARRAY_APPEND(rank->host, &rank->stacks,
                        (Stack){.name = rank_keep_text(rank, STR("init"))});
}

/* The whole */

static void set_interval(VfdFile *file, int64_t ticks)
{
    bool is_sound = ticks > 0 && ticks < RANK_TIME_LIMIT / file->tick;
    file->rank->interval = is_sound ? ticks * file->tick : USUAL_INTERVAL;
}

static Status refuse_cut_header(const VfdFile *file)
{
    return FAIL(file->error, STATUS_UNREADABLE, "its header is cut or damaged");
}

/* Snapshots of Vftrace from before September 2022 wrote version 3 in microseconds. */
static bool counts_microseconds(const VfdFile *file, const Header *header)
{
    if (file->samples.size < vfd_edge_size(file))
        return false;
    const char *last = file->samples.data + file->samples.size - vfd_edge_size(file);
    return vfd_i32(last) == VFD_EXIT && vfd_i32(last + 4) == 0 && header->seconds > 0 &&
           fabs((double)vfd_i64(last + 8) / 1e6 / header->seconds - 1) < 0.5;
}

/* `rest` is what follows the header. */
static Status read_finished(VfdFile *file, const Header *header, Str rest)
{
    Rank *rank = file->rank;
    size_t header_size = file->bytes.size - rest.size;
    if (header->samples_offset != (int64_t)header_size)
        return FAIL(file->error, STATUS_UNREADABLE,
                    "its samples are said to start at byte %" PRId64
                    ", but its header ends at %zu; "
                    "it is damaged, or from a snapshot of Vftrace that was never released",
                    header->samples_offset, header_size);
    if (header->job_size > RANK_LIMIT || header->rank < 0 || header->rank >= header->job_size)
        return FAIL(file->error, STATUS_UNREADABLE,
                    "its header is damaged: it says rank %" PRId32 " of %" PRId32, header->rank,
                    header->job_size);
    rank->party.number = header->rank;
    rank->job_size = (uint32_t)header->job_size;
    uint64_t size = number_distance(header->samples_offset, header->stacks_offset);
    file->has_sure_samples = header->stacks_offset >= header->samples_offset && size <= rest.size;
    file->samples = file->has_sure_samples ? str_head(rest, (size_t)size) : rest;
    if (rank->layout != LAYOUT_V2 && counts_microseconds(file, header)) {
        file->tick = MICROSECOND;
        warnings_add(file->warnings, "old-snapshot",
                     "its times are in microseconds, as before Vftrace 2.0.0, and were converted");
    }
    set_interval(file, header->interval);
    bool has_stacks;
    TRY(read_stacks(file, header, &has_stacks));
    rank->stack_entries = has_stacks ? header->stack_count : 0;
    if (has_stacks)
        return STATUS_OK;
    file->has_sure_samples = false;
    warnings_add(file->warnings,
                 header->stacks_offset > (int64_t)file->bytes.size ? "truncated" : "bad-stacks",
                 "its table of stacks, at byte %" PRId64 " of %zu, is cut or damaged, so functions "
                 "have numbers for names",
                 header->stacks_offset, file->bytes.size);
    return do_without_stacks(rank);
}

static Status read_killed(VfdFile *file, int64_t interval)
{
    file->message_count = 0;
    set_interval(file, interval);
    warnings_add(file->warnings, "unfinished",
                 "the run was killed; its last samples are lost, and so are the names of its "
                 "functions%s",
                 file->rank->party.number == UNKNOWN_RANK ? " and its rank" : "");
    return do_without_stacks(file->rank);
}

/* "halo_12.vfd" */
static int32_t rank_in_name(Str name)
{
    uint64_t number;
    name = str_skip(name, str_after_last(name, '_'));
    bool is_there = number_take_u64(&name, &number) && str_starts_with(name, STR(".vfd"));
    return is_there && number < RANK_LIMIT ? (int32_t)number : UNKNOWN_RANK;
}

static Status read_v2(VfdFile *file, Cursor cursor)
{
    Rank *rank = file->rank;
    Header header = {0};
    take_bytes(&cursor, V2_WRITER_SIZE);
    rank->dates.low = rank->dates.high = parse_date(take_bytes(&cursor, V2_DATE_SIZE));
    header.interval = take_i64(&cursor);
    take_i64(&cursor);
    header.job_size = take_i32(&cursor);
    header.rank = take_i32(&cursor);
    take_counts(file, &cursor, &header);
    header.stacks_offset = take_i64(&cursor);
    header.samples_offset = take_i64(&cursor);
    header.observable_count = (uint32_t)take_i32(&cursor);
    header.counter_count = (uint32_t)take_i32(&cursor);
    rank->layout = LAYOUT_V2;
    if (header.counter_count <= VFD_COUNTER_LIMIT)
        TRY(take_counter_tables(rank, &cursor, &header));
    if (cursor.failed || header.counter_count > VFD_COUNTER_LIMIT)
        return refuse_cut_header(file);
    file->tick = MICROSECOND;
    file->value_count = header.counter_count + (header.counter_count > 0);
    if (header.stack_count)
        return read_finished(file, &header, cursor.rest);
    file->samples = cursor.rest;
    rank->party.number = rank_in_name(rank_text(rank, rank->file));
    return read_killed(file, header.interval);
}

static bool starts_with_zeros(Str bytes, size_t count)
{
    size_t zeros = 0;
    while (zeros < MIN(count, bytes.size) && !bytes.data[zeros])
        zeros++;
    return zeros == count;
}

/* Nothing tells the header's length or the number of counters, so each is tried. */
static Status read_killed_v3(VfdFile *file, Str rest)
{
    if (!starts_with_zeros(rest, V3_SHORT_SIZE))
        return FAIL(file->error, STATUS_UNREADABLE, "its header is damaged: it has no stacks");
    file->rank->layout = LAYOUT_V3_SHORT;
    file->samples = str_skip(rest, V3_SHORT_SIZE);
    size_t most = vfd_count_records(file);
    VfdFile tried = *file;
    tried.samples = str_skip(rest, V3_LONG_SIZE);
    for (; starts_with_zeros(rest, V3_LONG_SIZE) && tried.value_count <= GUESSED_COUNTER_LIMIT;
         tried.value_count++) {
        size_t count = vfd_count_records(&tried);
        if (count <= most)
            continue;
        most = count;
        *file = tried;
        file->rank->layout = LAYOUT_V3_LONG;
    }
    TRY(make_up_counters(file->rank, file->value_count));
    return read_killed(file, 0);
}

static Status read_v3(VfdFile *file, Cursor cursor)
{
    Rank *rank = file->rank;
    Header header = {0};
    take_text(&cursor);
    uint32_t date_size = (uint32_t)take_i32(&cursor);
    rank->dates.low = parse_date(take_bytes(&cursor, date_size));
    rank->dates.high = parse_date(take_bytes(&cursor, date_size));
    Str after_dates = cursor.rest;
    header.interval = take_i64(&cursor);
    header.job_size = take_i32(&cursor);
    header.rank = take_i32(&cursor);
    take_i32(&cursor);
    take_counts(file, &cursor, &header);
    if (cursor.failed || after_dates.size < V3_SHORT_SIZE)
        return refuse_cut_header(file);
    file->tick = 1;
    if (!header.stack_count)
        return read_killed_v3(file, after_dates);
    int64_t short_end = (int64_t)(file->bytes.size - after_dates.size + V3_SHORT_SIZE);
    bool is_long = vfd_i64(after_dates.data + V3_OFFSETS_AT) != short_end;
    rank->layout = is_long ? LAYOUT_V3_LONG : LAYOUT_V3_SHORT;
    header.counter_count = is_long ? (uint32_t)take_i32(&cursor) : 0;
    header.observable_count = is_long ? (uint32_t)take_i32(&cursor) : 0;
    header.samples_offset = take_i64(&cursor);
    header.stacks_offset = take_i64(&cursor);
    take_i64(&cursor);
    header.tables_offset = is_long ? take_i64(&cursor) : 0;
    if (cursor.failed || (header.counter_count > VFD_COUNTER_LIMIT &&
                          header.samples_offset == short_end + V3_LONG_SIZE - V3_SHORT_SIZE))
        return refuse_cut_header(file);
    file->value_count = MIN(header.counter_count, VFD_COUNTER_LIMIT);
    TRY(read_finished(file, &header, cursor.rest));
    return read_v3_counters(file, &header);
}

Status vfd_read_tables(VfdFile *file)
{
    Cursor cursor = {file->bytes, false};
    int32_t version = take_i32(&cursor);
    if (version == 2 && str_starts_with(cursor.rest, STR("VFTRACE")))
        return read_v2(file, cursor);
    if (version == 3)
        return read_v3(file, cursor);
    if (version == 1)
        return FAIL(file->error, STATUS_UNREADABLE,
                    "it has Vftrace's version 1, from before the first release; record it again "
                    "with Vftrace 1.0.0 or later");
    if (cursor.failed || version == 2)
        return refuse_cut_header(file);
    return FAIL(file->error, STATUS_UNREADABLE,
                "it starts with %" PRId32 ", and a file of Vftrace's with its version, 2 or 3",
                version);
}
