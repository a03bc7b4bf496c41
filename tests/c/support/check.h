/* check.h: cmocka, and checks that say which case of a table or a loop went wrong. */
#ifndef FERMATA_TESTS_CHECK_H
#define FERMATA_TESTS_CHECK_H

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/number.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Names the case that later failures belong to. */
PRINTF_LIKE(1, 2) void check_context(const char *format, ...);

PRINTF_LIKE(3, 4) _Noreturn void check_failed(const char *file, int line, const char *format, ...);
void check_text(const char *file, int line, Str actual, Str expected);
void check_equal(const char *file, int line, const char *name, uint64_t actual, uint64_t expected);

#define CHECK_THAT(condition, ...)                                                                 \
    ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, __VA_ARGS__))
#define CHECK(condition) CHECK_THAT(condition, "%s", #condition)
#define CHECK_EQUAL(actual, expected)                                                              \
    check_equal(__FILE__, __LINE__, #actual, (uint64_t)(actual), (uint64_t)(expected))
#define CHECK_OK(call) CHECK_EQUAL(call, STATUS_OK)
#define CHECK_SAME(actual, expected) check_text(__FILE__, __LINE__, (actual), (expected))
#define CHECK_TEXT(actual, expected) CHECK_SAME(actual, str_from_c(expected))

/* For a test's own memory: it never fails, and can do nothing else. */
Host *plain_host(void);

static inline Buffer plain_buffer(void)
{
    return buffer_make(plain_host());
}

#endif
