#include "timeline/settle/event_log.h"

#include "base/number.h"
#include "base/varint.h"

enum {
    RUN_LENGTH = 8192,
    ENTRY_SIZE_LIMIT = 4 * VARINT_MAX_SIZE,
    INSERTION_LIMIT = 8,
};

EventLog event_log_make(Host *host, bool larger_value_first)
{
    return (EventLog){.larger_value_first = larger_value_first, .newest = buffer_make(host)};
}

void event_log_free(EventLog *log)
{
    Host *host = log->newest.host;
    for (size_t i = 0; i < log->runs.count; i++)
        memory_free(host, log->runs.items[i].bytes);
    memory_free(host, log->runs.items);
    buffer_free(&log->newest);
    *log = event_log_make(host, log->larger_value_first);
}

static inline bool precedes(const EventLog *log, const Entry *one, const Entry *other)
{
    if (one->time != other->time)
        return one->time < other->time;
    if (log->larger_value_first && one->value != other->value)
        return one->value > other->value;
    return one->serial < other->serial;
}

static inline Status encode(EventLog *log, const Entry *entry)
{
    char *start = buffer_reserve(&log->newest, ENTRY_SIZE_LIMIT);
    if (!start)
        return STATUS_NO_MEMORY;
    char *out = varint_put_step(start, (uint64_t)log->last.time, (uint64_t)entry->time);
    out = varint_put_step(out, log->last.value, entry->value);
    out = varint_put(out, (uint64_t)entry->subject << ENTRY_FLAG_BITS | entry->flags);
    out = varint_put_step(out, log->last.serial, entry->serial);
    log->newest.size += (size_t)(out - start);
    log->last = *entry;
    return STATUS_OK;
}

static inline void decode(Run *run)
{
    Entry *entry = &run->head;
    const char *in = run->next;
    entry->time = (int64_t)varint_get_step(&in, (uint64_t)entry->time);
    entry->value = varint_get_step(&in, entry->value);
    uint64_t packed = varint_get(&in);
    entry->subject = (uint32_t)(packed >> ENTRY_FLAG_BITS);
    entry->flags = packed & ((1U << ENTRY_FLAG_BITS) - 1);
    entry->serial = (uint32_t)varint_get_step(&in, entry->serial);
    run->next = in;
    run->unread--;
}

static void sort_by_insertion(const EventLog *log, Entry *entries, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        Entry moving = entries[i];
        size_t place = i;
        for (; place && precedes(log, &moving, &entries[place - 1]); place--)
            entries[place] = entries[place - 1];
        entries[place] = moving;
    }
}

/* A merge sort that moves only where its halves overlap, since logs are nearly in order. */
static void sort_entries(const EventLog *log, Entry *entries, size_t count, Entry *spare)
{
    if (count <= INSERTION_LIMIT) {
        sort_by_insertion(log, entries, count);
        return;
    }
    size_t right = count / 2;
    sort_entries(log, entries, right, spare);
    sort_entries(log, entries + right, count - right, spare);
    size_t out = right;
    while (out && precedes(log, &entries[right], &entries[out - 1]))
        out--;
    size_t moved = right - out;
    memcpy(spare, entries + out, moved * sizeof *spare);
    for (size_t left = 0; left < moved; out++) {
        bool takes_right = right < count && precedes(log, &entries[right], &spare[left]);
        entries[out] = takes_right ? entries[right++] : spare[left++];
    }
}

static Status sort_newest(EventLog *log)
{
    uint32_t count = log->newest_count;
    Entry *entries = memory_allocate(log->newest.host, count + count / 2, sizeof *entries);
    if (!entries)
        return STATUS_NO_MEMORY;
    Run run = {.next = log->newest.data, .unread = count};
    for (size_t i = 0; i < count; i++) {
        decode(&run);
        entries[i] = run.head;
    }
    sort_entries(log, entries, count, entries + count);
    log->newest.size = 0;
    log->last = (Entry){0};
    Status status = STATUS_OK;
    for (size_t i = 0; i < count && status == STATUS_OK; i++)
        status = encode(log, &entries[i]);
    memory_free(log->newest.host, entries);
    return status;
}

static Status close_run(EventLog *log)
{
    Host *host = log->newest.host;
    if (!log->newest_count)
        return STATUS_OK;
    if (log->is_out_of_order)
        TRY(sort_newest(log));
    TRY(ARRAY_RESERVE(host, &log->runs, log->runs.count + 1));
    char *bytes = memory_allocate(host, log->newest.size, 1);
    if (!bytes)
        return STATUS_NO_MEMORY;
    memcpy(bytes, log->newest.data, log->newest.size);
    Run *run = &log->runs.items[log->runs.count++];
    *run = (Run){.bytes = bytes, .next = bytes, .unread = log->newest_count};
    decode(run);
    log->newest.size = 0;
    log->newest_count = 0;
    log->is_out_of_order = false;
    log->last = (Entry){0};
    return STATUS_OK;
}

Status event_log_add(EventLog *log, Entry entry)
{
    if (log->newest_count == RUN_LENGTH)
        TRY(close_run(log));
    log->is_out_of_order |= log->newest_count && precedes(log, &entry, &log->last);
    TRY(encode(log, &entry));
    log->newest_count++;
    return STATUS_OK;
}

Status event_log_absorb(EventLog *log, EventLog *other)
{
    TRY(close_run(other));
    TRY(ARRAY_RESERVE(log->newest.host, &log->runs, log->runs.count + other->runs.count));
    while (other->runs.count)
        log->runs.items[log->runs.count++] = other->runs.items[--other->runs.count];
    event_log_free(other);
    return STATUS_OK;
}

static void sift_down(EventLog *log, size_t place)
{
    Run *runs = log->runs.items;
    for (size_t child; (child = 2 * place + 1) < log->runs.count; place = child) {
        if (child + 1 < log->runs.count && precedes(log, &runs[child + 1].head, &runs[child].head))
            child++;
        if (!precedes(log, &runs[child].head, &runs[place].head))
            return;
        Run parent = runs[place];
        runs[place] = runs[child];
        runs[child] = parent;
    }
}

Status event_log_begin_reading(EventLog *log)
{
    TRY(close_run(log));
    buffer_free(&log->newest);
    for (size_t place = log->runs.count / 2; place--;)
        sift_down(log, place);
    return STATUS_OK;
}

bool event_log_next(EventLog *log, Entry *entry)
{
    if (!log->runs.count) {
        event_log_free(log);
        return false;
    }
    Run *first = log->runs.items;
    *entry = first->head;
    if (first->unread) {
        decode(first);
    } else {
        memory_free(log->newest.host, first->bytes);
        *first = log->runs.items[--log->runs.count];
    }
    sift_down(log, 0);
    return true;
}
