/* options.h: every option of every verb, in one table that parsing and --help both read. */
#ifndef FERMATA_CLI_OPTIONS_H
#define FERMATA_CLI_OPTIONS_H

#include "base/buffer.h"

#include <stdio.h>

/* A verb takes some of these groups. */
enum {
    GROUP_ALWAYS = 1 << 0,
    GROUP_OUTPUT = 1 << 1,
    GROUP_STRICT = 1 << 2,
    GROUP_FIGURE = 1 << 3,
    GROUP_SERVER = 1 << 4,
    GROUP_CALL = 1 << 5,
    GROUP_SETTINGS = 1 << 6, /* how a trace is read */
    GROUP_LIST = 1 << 7,
    GROUP_SEARCH = 1 << 8,
    GROUP_QUERY = 1 << 9,
    GROUP_CYCLES = 1 << 10,
    GROUP_FILE = 1 << 11,
    GROUP_EXPORT = 1 << 12,
    GROUP_RANKING = 1 << 13,
    GROUP_COST = 1 << 14, /* what counts as cost */
    GROUP_VIEWER = 1 << 15,
    GROUP_SCOPE = 1 << 16, /* which part of a timeline */
    GROUP_NAMES = 1 << 17,
    GROUP_RANKS = 1 << 18, /* which messages, and which formula */
    GROUP_FORMAT = 1 << 19,
    GROUP_PAGE = 1 << 20,
    GROUP_CODE = 1 << 21,  /* which part of a listing */
    GROUP_PHASE = 1 << 22, /* which part of a compiler trace */
    GROUP_SHOW = 1 << 23,  /* and which of its nodes */
    GROUP_THREAD = 1 << 24,
    GROUP_TOP = 1 << 25,
    GROUP_CUT = 1 << 28, /* which part of a pipeline */
    GROUP_ASSERT = 1 << 29,
};

typedef enum OptionId {
    OPTION_JSON,
    OPTION_CSV,
    OPTION_LIMIT,
    OPTION_SORT,
    OPTION_REGEX,
    OPTION_CASE,
    OPTION_OP,
    OPTION_GLOBAL,
    OPTION_RID,
    OPTION_THREAD,
    OPTION_STATUS,
    OPTION_STAGE,
    OPTION_IN,
    OPTION_SPAN,
    OPTION_DOMAIN,
    OPTION_CATEGORY,
    OPTION_FOLD_NAMES,
    OPTION_FORMULA,
    OPTION_QUANTITY,
    OPTION_DIRECTION,
    OPTION_SENDERS,
    OPTION_RECEIVERS,
    OPTION_STATISTIC,
    OPTION_SCALE,
    OPTION_TITLE,
    OPTION_RANGE,
    OPTION_PER_RANK,
    OPTION_RANKS,
    OPTION_NO_ALIGN,
    OPTION_BY,
    OPTION_INSTRUCTION,
    OPTION_REASON,
    OPTION_BLAME,
    OPTION_SHADER,
    OPTION_FUNCTION,
    OPTION_PHASE,
    OPTION_SHOW,
    OPTION_OUTPUT,
    OPTION_FORMAT,
    OPTION_TABLE,
    OPTION_LINK,
    OPTION_PAGE_MB,
    OPTION_SHAPE,
    OPTION_VIEW,
    OPTION_ROWS,
    OPTION_CYCLES,
    OPTION_SIZE,
    OPTION_THEME,
    OPTION_COLOR_BY,
    OPTION_SPLIT_LANES,
    OPTION_HIDE_FLUSHED,
    OPTION_NO_ARROWS,
    OPTION_TYPES,
    OPTION_CHANGES,
    OPTION_QUERY,
    OPTION_NOTES,
    OPTION_PORT,
    OPTION_FOLLOW,
    OPTION_BROWSER,
    OPTION_LIST,
    OPTION_STRICT,
    OPTION_ASSERT,
    OPTION_SHADERS,
    OPTION_STALL_CSV,
    OPTION_PERF,
    OPTION_TICKS_PER_CYCLE,
    OPTION_DISPATCH_STAGE,
    OPTION_CACHE_MB,
    OPTION_SPILL_DIR,
    OPTION_SPILL_MB,
    OPTION_THREADS,
    OPTION_VERSION,
    OPTION_HELP,
    OPTION_COUNT
} OptionId;

enum {
    ASSERTION_LIMIT = 64
};

typedef struct Arguments {
    const char *values[OPTION_COUNT]; /* NULL when absent; "" for a flag that is present */
    char **words;                     /* what is not an option, in order */
    size_t word_count;
    size_t words_before_last_option;         /* the verb counts */
    const char *assertions[ASSERTION_LIMIT]; /* of any other option, only the last counts */
    size_t assertion_count;
} Arguments;

/* Options may come anywhere before a `--`. Reorders `argv`, which `words` then points into. */
Status arguments_parse(Arguments *arguments, int argc, char **argv, Error *error);

/* Refuses any option outside `groups`. */
Status arguments_check(const Arguments *arguments, const char *verb, unsigned groups, Error *error);

/* Leaves `number` as it is when the option is absent. */
Status arguments_number(const Arguments *arguments, OptionId option, uint64_t low, uint64_t high,
                        uint64_t *number, Error *error);

/* The request parameters that the options in `groups` stand for, into an open JSON object. */
void arguments_write_params(const Arguments *arguments, unsigned groups, Buffer *out);

typedef bool ParameterTest(Str parameter, const void *context);

/* The name of a given option in `groups` whose parameter fails the test, as all do without one; or
 * NULL. */
const char *arguments_find_unread(const Arguments *arguments, unsigned groups,
                                  ParameterTest *is_read, const void *context);

/* Puts the names of the options in `groups` for those of parameters, in the engine's refusal of
 * one. False if `error` is no such refusal. */
bool arguments_reword(const Arguments *arguments, unsigned groups, Error *error);

/* Under a heading for each kind of trace. */
void options_print_help(unsigned groups, FILE *stream);

#endif
