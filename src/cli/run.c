/* run.c: the session and the buffers that a verb works with, as the options size them. */
#include "cli/verb.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MEGABYTE_LIMIT = 1 << 30
};

static Status check_spill_folder(const char *folder, Error *error)
{
    struct stat facts;
    if (!folder)
        return STATUS_OK;
    if (stat(folder, &facts) != 0 || (S_ISDIR(facts.st_mode) && access(folder, W_OK | X_OK) != 0))
        return FAIL(error, STATUS_SPILL_FAILED,
                    "--spill-dir %s: %s; name a folder that you can write", folder,
                    strerror(errno));
    if (!S_ISDIR(facts.st_mode))
        return FAIL(error, STATUS_SPILL_FAILED, "--spill-dir %s: not a folder", folder);
    return STATUS_OK;
}

static Status start_session(Run *run, size_t sharers)
{
    const Arguments *arguments = &run->arguments;
    Error *error = &run->error;
    uint64_t cache_mb = DEFAULT_CACHE_MB;
    uint64_t spill_mb = 0;
    uint64_t threads = native_host_usual_threads();
    uint64_t ticks;
    TRY(arguments_number(arguments, OPTION_CACHE_MB, 0, MIN(MEGABYTE_LIMIT, SIZE_MAX >> 20),
                         &cache_mb, error));
    TRY(arguments_number(arguments, OPTION_SPILL_MB, 1, MEGABYTE_LIMIT, &spill_mb, error));
    TRY(arguments_number(arguments, OPTION_THREADS, 1, POOL_THREAD_LIMIT + 1, &threads, error));
    TRY(arguments_number(arguments, OPTION_TICKS_PER_CYCLE, 1, INT64_MAX, &ticks, error));
    HostOptions options = {arguments->values[OPTION_SPILL_DIR], spill_mb << 20,
                           MAX((size_t)threads / sharers, 1)};
    TRY(check_spill_folder(options.spill_folder, error));
    return session_init(&run->session, options, ((size_t)cache_mb << 20) / sharers, error);
}

Status run_start(Run *run, size_t sharers)
{
    TRY(start_session(run, sharers));
    Host *host = &run->session.native.host;
    run->remarks = stderr;
    run->paths = paths_make(&run->session.engine->cache);
    run->params = buffer_make(host);
    run->reply = reply_make(host);
    run->settings = buffer_make(host);
    json_begin_object(&run->settings, NULL);
    arguments_write_params(&run->arguments, GROUP_SETTINGS, &run->settings);
    json_end_object(&run->settings);
    Status status = buffer_status(&run->settings);
    if (status != STATUS_OK)
        run_finish(run);
    return status;
}

void run_finish(Run *run)
{
    buffer_free(&run->settings);
    reply_free(&run->reply);
    buffer_free(&run->params);
    session_stop_loading(&run->session);
    paths_free(&run->paths);
    session_free(&run->session);
}
