/* vfd_samples.c: a Vftrace file's entries, exits and messages, and the counters between them. */
#include <inttypes.h>

#include "base/hints.h"
#include "timeline/ranks/calls.h"
#include "timeline/ranks/vfd_file.h"

enum {
    V2_MESSAGE_SIZE = 48,
    V3_MESSAGE_SIZE = 52,
    /* One sample can open as many calls as its stack is deep, so few bytes could fill memory. */
    CALLS_PER_SAMPLE_LIMIT = 256,
};

/* What version 2 last said of one stack. Its counters are totals of that stack alone. */
typedef struct Account {
    size_t last_step; /* plus one */
    const char *values;
    int64_t time; /* for which the stack has run since */
} Account;

typedef struct Sampling {
    VfdFile *file;
    Rank *rank;
    Calls calls;
    int64_t time_limit; /* in ticks */
    uint64_t serial_limit;
    const char *last_values;
    Account *accounts;
    size_t account_count;
} Sampling;

static size_t message_size(const VfdFile *file)
{
    return file->rank->layout == LAYOUT_V2 ? V2_MESSAGE_SIZE : V3_MESSAGE_SIZE;
}

/* 0 unless a whole record of a known kind is there. */
static ALWAYS_INLINE size_t record_size(const VfdFile *file, Str rest)
{
    if (rest.size < VFD_EDGE_SIZE)
        return 0;
    uint32_t kind = (uint32_t)vfd_i32(rest.data);
    size_t size = kind == VFD_MESSAGE ? message_size(file) : vfd_edge_size(file);
    return kind <= VFD_MESSAGE && size <= rest.size ? size : 0;
}

/* After a killed run's last record may come anything. */
static bool is_plausible(const char *record, int64_t *last_time)
{
    if (vfd_i32(record) == VFD_MESSAGE)
        return vfd_i32(record + 44) >= 0;
    int64_t time = vfd_i64(record + 8);
    bool is_in_order = time > 0 && time >= *last_time;
    *last_time = time;
    return is_in_order && vfd_i32(record + 4) >= 0;
}

static size_t measure_plausible(const VfdFile *file, size_t *count)
{
    int64_t last_time = 0;
    Str rest = file->samples;
    *count = 0;
    for (size_t size; (size = record_size(file, rest)) && is_plausible(rest.data, &last_time);
         ++*count)
        rest = str_skip(rest, size);
    return file->samples.size - rest.size;
}

size_t vfd_count_records(const VfdFile *file)
{
    size_t count;
    measure_plausible(file, &count);
    return count;
}

static RARELY_RUN Status skip_record(const Sampling *sampling, const char *record, const char *code,
                                     const char *what, int64_t value)
{
    return SKIP(sampling->file->warnings, code,
                "the record at byte %td has the %s %" PRId64 ", which cannot be",
                record - sampling->file->bytes.data, what, value);
}

/* Counters */

static Status begin_readings(Sampling *sampling)
{
    const VfdFile *file = sampling->file;
    Host *host = sampling->rank->host;
    Readings *readings = &sampling->rank->readings;
    size_t most = 0;
    Str rest = file->samples;
    for (size_t size; (size = record_size(file, rest)); rest = str_skip(rest, size))
        most += vfd_i32(rest.data) != VFD_MESSAGE;
    readings->has_own_time = sampling->rank->layout == LAYOUT_V2;
    readings->width = file->value_count + readings->has_own_time;
    readings->times = memory_allocate(host, most + 1, sizeof *readings->times);
    readings->stacks = memory_allocate(host, most, sizeof *readings->stacks);
    readings->rows = memory_allocate(host, most, readings->width * sizeof *readings->rows);
    readings->variables = memory_allocate_zeroed(host, readings->width, sizeof(uint32_t));
    if (!readings->times || !readings->stacks || !readings->rows || !readings->variables)
        return STATUS_NO_MEMORY;
    readings->times[0] = 0;
    return STATUS_OK;
}

/* `earlier` is NULL for zeros. */
static ALWAYS_INLINE double *add_step(Sampling *sampling, uint32_t stack, int64_t end,
                                      const char *earlier, const char *values)
{
    Readings *readings = &sampling->rank->readings;
    double *row = readings->rows + readings->count * readings->width;
    for (size_t i = 0; i < sampling->file->value_count; i++) {
        uint64_t before = earlier ? (uint64_t)vfd_i64(earlier + i * sizeof(int64_t)) : 0;
        row[i] = (double)(int64_t)((uint64_t)vfd_i64(values + i * sizeof(int64_t)) - before);
    }
    readings->stacks[readings->count] = stack;
    readings->times[++readings->count] = end;
    return row;
}

/* Version 3 has totals of the process. Their rise goes to the stack that was running. */
static void count_v3(Sampling *sampling, int64_t time, const char *values)
{
    if (sampling->last_values)
        add_step(sampling, sampling->calls.running, time, sampling->last_values, values);
    else
        sampling->rank->readings.times[0] = time;
    sampling->last_values = values;
}

/* One for each stack. An unfinished file's are found as it is read. */
static Status open_accounts(Sampling *sampling)
{
    size_t known = sampling->account_count;
    if (known >= sampling->rank->stacks.count && sampling->accounts)
        return STATUS_OK;
    TRY(array_grow(sampling->rank->host, &sampling->accounts, &sampling->account_count,
                   sampling->rank->stacks.count, sizeof(Account)));
    memset(sampling->accounts + known, 0, (sampling->account_count - known) * sizeof(Account));
    return STATUS_OK;
}

static Status count_v2(Sampling *sampling, uint32_t stack, int64_t time, const char *record)
{
    Rank *rank = sampling->rank;
    Readings *readings = &rank->readings;
    TRY(open_accounts(sampling));
    bool is_exit = vfd_i32(record) == VFD_EXIT;
    uint32_t ran = is_exit ? stack : rank->stacks.items[stack].caller;
    sampling->accounts[ran].time += time - sampling->calls.time;
    if (!stack) /* the root's exit holds zeros */
        return STATUS_OK;
    Account *account = &sampling->accounts[stack];
    double *row = add_step(sampling, stack, time, account->values, record + VFD_EDGE_SIZE);
    double *cycles = &row[readings->width - 2];
    row[readings->width - 1] = (double)account->time / 1e9;
    /* Cycles lag: those of a call are known only at the next entry. */
    if (!is_exit && account->last_step) {
        readings->rows[account->last_step * readings->width - 2] += *cycles;
        *cycles = 0;
    }
    *account = (Account){readings->count, record + VFD_EDGE_SIZE, 0};
    return STATUS_OK;
}

/* Records */

static Status take_edge(Sampling *sampling, const char *record)
{
    Rank *rank = sampling->rank;
    uint32_t stack = (uint32_t)vfd_i32(record + 4);
    int64_t time = vfd_i64(record + 8);
    if (time < 0 || time > sampling->time_limit)
        return skip_record(sampling, record, "bad-time", "time", time);
    if (rank->is_unfinished)
        TRY(calls_guess_stack(&sampling->calls, stack, &stack));
    else if (stack >= rank->stacks.count)
        return skip_record(sampling, record, "bad-stack", "stack", (int32_t)stack);
    time *= sampling->file->tick;
    /* Vftrace takes the time of the root's exit before it writes its last samples. */
    if (time < sampling->calls.time && stack)
        return skip_record(sampling, record, "bad-time", "earlier time", time);
    time = MAX(time, sampling->calls.time);
    if (rank->readings.has_own_time)
        TRY(count_v2(sampling, stack, time, record));
    else if (rank->readings.width)
        count_v3(sampling, time, record + VFD_EDGE_SIZE);
    rank->function_samples++;
    return calls_take(&sampling->calls, stack, time, vfd_i32(record) == VFD_EXIT);
}

static Status take_message(Sampling *sampling, const char *record)
{
    Rank *rank = sampling->rank;
    uint32_t direction = (uint32_t)vfd_i32(record + 4);
    int32_t items = vfd_i32(record + 16);
    int32_t item_size = vfd_i32(record + 20);
    Message message = {.peer = vfd_i32(record + 8),
                       .type = vfd_i32(record + 12),
                       .bytes = (uint64_t)items * (uint64_t)item_size,
                       .tag = vfd_i32(record + 24),
                       .start = vfd_i64(record + 28),
                       .end = vfd_i64(record + 36),
                       .stack = (uint32_t)vfd_i32(record + 44)};
    if (direction >= DIRECTION_COUNT)
        return skip_record(sampling, record, "bad-message", "direction", (int32_t)direction);
    if (items < 0 || item_size < 0)
        return skip_record(sampling, record, "bad-message", "size", MIN(items, item_size));
    if ((uint32_t)message.peer >= (rank->job_size ? rank->job_size : RANK_LIMIT))
        return skip_record(sampling, record, "bad-peer", "peer", message.peer);
    if (message.start < 0 || message.end < message.start || message.end > sampling->time_limit)
        return skip_record(sampling, record, "bad-time", "time",
                           message.start < 0 ? message.start : message.end);
    if (rank->is_unfinished)
        TRY(calls_recall_stack(&sampling->calls, message.stack, &message.stack));
    else if (message.stack >= rank->stacks.count)
        return skip_record(sampling, record, "bad-stack", "stack", (int32_t)message.stack);
    message.start *= sampling->file->tick;
    message.end *= sampling->file->tick;
    rank->end = MAX(rank->end, message.end);
    if (direction == DIRECTION_SEND)
        rank->bytes_sent = number_sum_saturating(rank->bytes_sent, message.bytes);
    return ARRAY_APPEND(rank->host, &rank->party.bags[direction].list, message);
}

static Status take_records(Sampling *sampling)
{
    const VfdFile *file = sampling->file;
    Str rest = file->samples;
    for (size_t size; (size = record_size(file, rest)); rest = str_skip(rest, size)) {
        if (sampling->rank->last_serial > sampling->serial_limit)
            return SKIP(file->warnings, "too-many-calls",
                        "its samples open over %d calls each; those from byte %td on are left out",
                        CALLS_PER_SAMPLE_LIMIT, rest.data - file->bytes.data);
        TRY(vfd_i32(rest.data) == VFD_MESSAGE ? take_message(sampling, rest.data)
                                              : take_edge(sampling, rest.data));
    }
    if (rest.size)
        warnings_add(file->warnings, "bad-record",
                     "the record at byte %td is cut or of no known kind; %zu bytes of samples are "
                     "left out",
                     rest.data - file->bytes.data, rest.size);
    return STATUS_OK;
}

static Status read_records(Sampling *sampling)
{
    VfdFile *file = sampling->file;
    Rank *rank = sampling->rank;
    if (!file->has_sure_samples)
        file->samples.size = measure_plausible(file, &(size_t){0});
    /* Most ranks receive about as often as they send. */
    size_t messages = MIN(file->message_count, file->samples.size / V2_MESSAGE_SIZE);
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        TRY(ARRAY_RESERVE(rank->host, &rank->party.bags[direction].list, messages / 2));
    if (file->value_count)
        TRY(begin_readings(sampling));
    TRY(take_records(sampling));
    for (uint64_t left = sampling->calls.lifted_count; left; left--)
        vfd_warn_of_depth(file);
    rank->end = MAX(rank->end, sampling->calls.time);
    calls_finish(&sampling->calls);
    return rank_seal(rank);
}

Status vfd_read_samples(VfdFile *file)
{
    Rank *rank = file->rank;
    uint64_t most_calls =
        (uint64_t)file->samples.size / VFD_EDGE_SIZE * CALLS_PER_SAMPLE_LIMIT + rank->stacks.count;
    Sampling sampling = {file, rank, calls_make(rank), RANK_TIME_LIMIT / file->tick,
                         .serial_limit = MIN(most_calls, INT32_MAX)};
    Status status = read_records(&sampling);
    calls_free(&sampling.calls);
    memory_free(rank->host, sampling.accounts);
    return status;
}
