#include "native/native_host.h"

#include "base/memory.h"
#include "base/number.h"
#include "native/database.h"
#include "native/notes_file.h"
#include "native/re2_shim.h"

#include <time.h>
#include <unistd.h>

enum {
    USEFUL_THREAD_COUNT = 6 /* a load or a scan never has more tasks under way */
};

static NativeHost *native_of(Host *host)
{
    return (NativeHost *)host;
}

static Status open_spill(Host *host, Spill **spill)
{
    return spill_file_open(&native_of(host)->spill_space, spill);
}

static Status write_spill(Host *host, Spill *spill, const void *bytes, uint32_t size, Blob *blob)
{
    (void)host;
    return spill_file_write(spill, bytes, size, blob);
}

static Status read_spill(Host *host, Spill *spill, Blob blob, void *bytes)
{
    (void)host;
    return spill_file_read(spill, blob, bytes);
}

static void close_spill(Host *host, Spill *spill)
{
    (void)host;
    spill_file_close(spill);
}

static void start_task(Host *host, Task *task)
{
    task_pool_start(&native_of(host)->pool, task);
}

static void wait_task(Host *host, Task *task)
{
    task_pool_wait(&native_of(host)->pool, task);
}

static Status compile_regex(Host *host, Str pattern, bool ignore_case, Regex **regex,
                            RegexFault *fault)
{
    (void)host;
    *regex = re2_compile(pattern.data, pattern.size, ignore_case, fault->reason, fault->fragment,
                         REGEX_FAULT_SIZE);
    if (*regex)
        return STATUS_OK;
    return fault->reason[0] ? STATUS_BAD_REQUEST : STATUS_NO_MEMORY;
}

static bool match_regex(Host *host, const Regex *regex, Str text, Str *match)
{
    (void)host;
    return re2_match(regex, text.data, text.size, match ? &match->data : NULL,
                     match ? &match->size : NULL);
}

static void free_regex(Host *host, Regex *regex)
{
    (void)host;
    re2_free(regex);
}

static Status open_database(Host *host, const char *path, Database **database, bool *is_whole)
{
    return database_open(&native_of(host)->spill_space, path, database, is_whole);
}

static uint64_t nanoseconds(Host *host)
{
    (void)host;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

size_t native_host_usual_threads(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)CLAMP(cores, 1, USEFUL_THREAD_COUNT);
}

void native_host_init(NativeHost *native, HostOptions options)
{
    native->host = (Host){
        .reallocate = memory_reallocate_on_heap,
        .open_spill = open_spill,
        .write_spill = write_spill,
        .read_spill = read_spill,
        .close_spill = close_spill,
        .start_task = start_task,
        .wait_task = wait_task,
        .compile_regex = compile_regex,
        .match_regex = match_regex,
        .free_regex = free_regex,
        .open_database = open_database,
        .extend_database = database_extend,
        .query_database = database_query,
        .close_database = database_close,
        .visit_notes = notes_file_visit,
        .nanoseconds = nanoseconds,
    };
    native->spill_space = (SpillSpace){
        .folder = options.spill_folder ? options.spill_folder : spill_default_folder(),
        .limit = options.spill_limit ? options.spill_limit : UINT64_MAX,
    };
    size_t usual = native_host_usual_threads();
    task_pool_init(&native->pool, (options.thread_count ? options.thread_count : usual) - 1);
}

void native_host_free(NativeHost *native)
{
    task_pool_free(&native->pool);
}
