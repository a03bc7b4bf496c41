/* warnings.h: damage that was stepped over, counted by name.
 *
 * Every occurrence is counted; the first few of each code keep their line and their words. It
 * allocates nothing, so warning cannot fail. */
#ifndef FERMATA_BASE_WARNINGS_H
#define FERMATA_BASE_WARNINGS_H

#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"

enum {
    WARNING_CODE_LIMIT = 32,
    WARNING_EXAMPLE_LIMIT = 10,
    WARNING_MESSAGE_SIZE = 200,
};

typedef struct WarningExample {
    Str file;      /* empty unless the trace has several */
    uint64_t line; /* 0 when it concerns no line */
    char message[WARNING_MESSAGE_SIZE];
} WarningExample;

typedef struct Warning {
    const char *code;
    uint64_t count;
    WarningExample examples[WARNING_EXAMPLE_LIMIT];
} Warning;

/* Zeroed means none. */
typedef struct Warnings {
    /* The file and line being read, from 1: new warnings point at them. The file's name is
     * printable, and lasts as long as the warnings. */
    Str file;
    uint64_t line;
    uint64_t total;
    size_t count;
    Warning by_code[WARNING_CODE_LIMIT]; /* in order of first occurrence */
} Warnings;

/* `code` is a string literal such as "unknown-op"; programs may rely on it. */
PRINTF_LIKE(3, 4)
__attribute__((cold)) void warnings_add(Warnings *warnings, const char *code, const char *format,
                                        ...);

/* Warns and goes on: `return SKIP(warnings, "bad-number", "...")`. */
#define SKIP(warnings, ...) (warnings_add((warnings), __VA_ARGS__), STATUS_OK)

/* For a last line that has no ending and cannot be read. */
Status warnings_skip_cut_line(Warnings *warnings, Str line);

/* Adds all of `others`. With an arena, the names of their files are copied into it. */
void warnings_merge(Warnings *warnings, const Warnings *others, Arena *arena);

/* For one that is about to be judged anew. */
void warnings_forget(Warnings *warnings, const char *code);

size_t warning_example_count(const Warning *warning);

#endif
