#include "native/feed.h"

#include "native/paths.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    OUTPUT_SIZE = 128 << 10,
    PROBE_READ_SIZE = 4096,
};

void feed_stored_bytes(Trace *trace, Decompressor *decompressor, Str bytes, bool is_last)
{
    trace->consumed += bytes.size;
    char room[OUTPUT_SIZE];
    Output output;
    do {
        output = (Output){room, 0, sizeof room};
        decompressor_run(decompressor, &bytes, is_last, &output);
        trace_feed(trace, (Str){output.data, output.size});
    } while (output.size == output.capacity && trace->state == TRACE_READING);
    if (is_last || decompressor->damage)
        trace_end(trace, decompressor->damage);
}

void feed_fail_to_read(Trace *trace, int error_number)
{
    Error cause;
    error_word(&cause, "cannot be read: %s", strerror(error_number));
    if (trace->state == TRACE_READING)
        trace_fail(trace, STATUS_UNREADABLE, cause.message);
}

static void feed_until_detected(Trace *trace, int file)
{
    Decompressor decompressor = {0};
    while (!trace->format && trace->state == TRACE_READING) {
        char bytes[PROBE_READ_SIZE];
        ssize_t count = read(file, bytes, sizeof bytes);
        if (count >= 0)
            feed_stored_bytes(trace, &decompressor, (Str){bytes, (size_t)count}, count == 0);
        else if (errno != EINTR)
            feed_fail_to_read(trace, errno);
    }
    decompressor_free(&decompressor);
}

static bool is_read_once(const char *path)
{
    struct stat facts;
    if (path_is_stdin(path))
        return true;
    return stat(path, &facts) == 0 && !S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode);
}

Status feed_probe(Cache *cache, const char *path, Error *error)
{
    if (is_read_once(path))
        return STATUS_OK;
    Trace *trace = trace_create(cache, 0, (Source){.name = str_from_c(path)});
    if (!trace)
        return STATUS_NO_MEMORY;
    int file;
    Status status = path_open(path, &file, &trace->source.size, error);
    if (status == STATUS_OK) {
        feed_until_detected(trace, file);
        close(file);
    } else {
        trace_fail(trace, status, error->message);
    }
    status = trace->failure;
    *error = trace->error;
    trace_destroy(trace);
    return status;
}
