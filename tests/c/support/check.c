#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SHOWN_BEFORE = 200,
    SHOWN_SIZE = 400
};

static char context[512];

void check_context(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
}

void check_failed(const char *file, int line, const char *format, ...)
{
    print_error("In the case: %s\n", context);
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    context[0] = '\0';
    _fail(file, line);
    abort();
}

void check_text(const char *file, int line, Str actual, Str expected)
{
    if (str_equal(actual, expected))
        return;
    size_t same = 0;
    while (same < MIN(actual.size, expected.size) && actual.data[same] == expected.data[same])
        same++;
    size_t skipped = same - MIN(same, SHOWN_BEFORE);
    actual = str_head(str_skip(actual, skipped), SHOWN_SIZE);
    expected = str_head(str_skip(expected, skipped), SHOWN_SIZE);
    check_failed(file, line, "byte %zu differs\n     got: %.*s\nexpected: %.*s", same,
                 (int)actual.size, actual.size ? actual.data : "", (int)expected.size,
                 expected.size ? expected.data : "");
}

void check_equal(const char *file, int line, const char *name, uint64_t actual, uint64_t expected)
{
    if (actual != expected)
        check_failed(file, line, "%s is %" PRIu64 ", not %" PRIu64, name, actual, expected);
}

static void *reallocate(Host *host, void *block, size_t size)
{
    (void)host;
    if (!size) {
        free(block);
        return NULL;
    }
    block = realloc(block, size); /* NOLINT(bugprone-suspicious-realloc-usage): failure ends all */
    if (!block)
        abort();
    return block;
}

Host *plain_host(void)
{
    static Host host = {.reallocate = reallocate};
    return &host;
}

/* The sanitizer holds back freed blocks, and by default so many that each new one costs page
 * faults. This is still more than a fixture frees in its life. */
const char *__asan_default_options(void); /* NOLINT(bugprone-reserved-identifier) */

const char *__asan_default_options(void) /* NOLINT(bugprone-reserved-identifier) */
{
    return "quarantine_size_mb=16";
}
