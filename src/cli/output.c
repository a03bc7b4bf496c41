/* output.c: writing the file that -o names. */
#include "cli/verb.h"
#include "native/file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_to_stdout(const Run *run)
{
    return strcmp(run->arguments.values[OPTION_OUTPUT], "-") == 0;
}

Str run_output_name(Run *run, const char *usual)
{
    const char *const *values = run->arguments.values;
    if (!values[OPTION_OUTPUT])
        return STR("");
    if (!values[OPTION_FORMAT] && !is_to_stdout(run))
        return str_from_c(values[OPTION_OUTPUT]);
    /* What precedes the last dot does not matter, so "csv" and ".csv" are the same. */
    return arena_printf(&run->paths.arena, ".%s",
                        values[OPTION_FORMAT] ? values[OPTION_FORMAT] : usual);
}

Status run_refuse_terminal(Run *run)
{
    if (!is_to_stdout(run) || !isatty(STDOUT_FILENO))
        return STATUS_OK;
    return FAIL(&run->error, STATUS_BAD_REQUEST,
                "only a table is written to a terminal; use a pipe, or name a file with -o");
}

Status run_check_output(Run *run)
{
    const char *output = run->arguments.values[OPTION_OUTPUT];
    struct stat target;
    if (is_to_stdout(run) ? fstat(STDOUT_FILENO, &target) != 0 || !S_ISREG(target.st_mode)
                          : stat(output, &target) != 0)
        return STATUS_OK;
    for (size_t i = 0; i < run->paths.traces.count; i++) {
        const Group *group = &run->paths.traces.items[i];
        for (size_t k = 0; k < group->count; k++) {
            if (path_names_file(group->members[k].path.data, &target))
                return FAIL(&run->error, STATUS_BAD_REQUEST,
                            "%s: this is the trace itself; name another file with -o", output);
        }
    }
    return STATUS_OK;
}

static Status refuse_for_errno(Run *run, const char *path)
{
    return FAIL(&run->error, STATUS_UNREADABLE, "%s: cannot be written: %s", path, strerror(errno));
}

Status run_stream_output(Run *run, OutputWriter *writer, void *context)
{
    if (is_to_stdout(run)) {
        TRY(writer(run, stdout, context));
        return run_flush_output(run);
    }
    const char *path = run->arguments.values[OPTION_OUTPUT];
    FILE *file = fopen(path, "wb");
    if (!file)
        return refuse_for_errno(run, path);
    Status status = writer(run, file, context);
    bool has_failed = ferror(file);
    if ((fclose(file) != 0 || has_failed) && status == STATUS_OK)
        status = refuse_for_errno(run, path);
    /* Half a file would look up to date to make. */
    struct stat facts;
    if (status != STATUS_OK && lstat(path, &facts) == 0 && S_ISREG(facts.st_mode))
        unlink(path);
    return status;
}

static Status write_bytes(Run *run, FILE *file, void *context)
{
    (void)run;
    const Str *bytes = context;
    fwrite(bytes->data, 1, bytes->size, file);
    return STATUS_OK;
}

Status run_write_output(Run *run, Str bytes)
{
    return run_stream_output(run, write_bytes, &bytes);
}
