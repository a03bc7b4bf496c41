#include "native/feed.h"

#include "native/file.h"

#include <errno.h>
#include <unistd.h>

enum {
    OUTPUT_SIZE = 128 << 10,
    PROBE_READ_SIZE = 4096,
};

bool feed_stored_bytes(Trace *trace, Decompressor *decompressor, Str bytes, bool is_last)
{
    trace->consumed += bytes.size;
    char room[OUTPUT_SIZE];
    Output output;
    bool is_wanted;
    do {
        output = (Output){room, 0, sizeof room};
        decompressor_run(decompressor, &bytes, is_last, &output);
        is_wanted = trace_feed(trace, (Str){output.data, output.size});
    } while (output.size == output.capacity && is_wanted);
    if (!is_last && !decompressor->damage)
        return is_wanted;
    trace_end_file(trace, decompressor->damage);
    return false;
}

static Status feed_until_detected(Trace *trace, int file, Error *cause)
{
    Decompressor decompressor = {0};
    ssize_t count = 0;
    for (bool is_wanted = true; is_wanted;) {
        char bytes[PROBE_READ_SIZE];
        count = read(file, bytes, sizeof bytes);
        if (count >= 0)
            is_wanted =
                feed_stored_bytes(trace, &decompressor, (Str){bytes, (size_t)count}, !count);
        else
            is_wanted = errno == EINTR;
    }
    if (count < 0)
        file_word_errno(cause);
    decompressor_free(&decompressor);
    return count < 0 ? STATUS_UNREADABLE : STATUS_OK;
}

Status feed_probe(Cache *cache, const char *path, const Format **format, Error *error)
{
    *format = NULL;
    if (path_is_read_once(path))
        return STATUS_OK;
    Trace *trace = trace_create(cache, 0, (Source){.name = str_from_c(path), .is_probe = true});
    if (!trace)
        return STATUS_NO_MEMORY;
    int file;
    Status status = file_open(path, &file, error);
    if (status == STATUS_OK) {
        status = feed_until_detected(trace, file, error);
        close(file);
    }
    if (status != STATUS_OK)
        trace_fail_file(trace, error->message);
    status = trace->failure;
    *format = trace->format;
    *error = trace->error;
    trace_destroy(trace);
    return status;
}
