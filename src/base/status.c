#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>

/* What to do about a host's failure. A browser has no options to give. */
#ifdef __wasm__
#define REMEDY(with_options, in_browser) in_browser
#else
#define REMEDY(with_options, in_browser) with_options
#endif

static const struct {
    const char *code;
    const char *message;
} descriptions[] = {
    [STATUS_OK] = {"ok", "done"},
    [STATUS_NO_MEMORY] = {"no-memory",
                          "out of memory; close other traces" REMEDY(" or lower --cache-mb", "")},
    [STATUS_SPILL_FULL] = {"spill-full", "no space left for temporary pages; free some" REMEDY(
                                             ", or name another folder with --spill-dir", "")},
    [STATUS_SPILL_LIMIT] = {"spill-limit", "the temporary pages passed their limit; " REMEDY(
                                               "raise it with --spill-mb",
                                               "close other traces, or use the installed fermata")},
    [STATUS_SPILL_FAILED] = {"spill-failed",
                             "cannot write or read temporary pages; " REMEDY(
                                 "name another folder with --spill-dir", "reload the page")},
    [STATUS_UNREADABLE] = {"unreadable", "the input cannot be read"},
    [STATUS_UNKNOWN_FORMAT] = {"unknown-format", "the input is not a trace"},
    [STATUS_BAD_REQUEST] = {"bad-request", "the request is not understood"},
    [STATUS_NOT_FOUND] = {"not-found", "not found"},
    [STATUS_BUSY] = {"busy", "not ready yet; ask again"},
    [STATUS_NOTES_FAILED] = {"notes-failed", "the notes cannot be read or kept"},
};

void error_word(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->position = 0;
}

void error_word_at(Error *error, const char *what, size_t offset, const char *format, ...)
{
    char reason[ERROR_MESSAGE_SIZE / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    error_word(error, "bad %s at byte %zu: %s", what, offset + 1, reason);
    error->position = offset + 1;
}

const char *error_message(const Error *error, Status status)
{
    return error->message[0] ? error->message : status_message(status);
}

const char *status_code(Status status)
{
    return descriptions[status].code;
}

const char *status_message(Status status)
{
    return descriptions[status].message;
}
