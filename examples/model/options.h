/* options.h: the command line. */
#ifndef MODEL_OPTIONS_H
#define MODEL_OPTIONS_H

#include "log.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Something that happens to every execution of one instruction. */
typedef struct Habit {
    uint64_t address; /* 0 for none */
    uint64_t cycles;
} Habit;

typedef struct Options {
    uint64_t ops; /* the trace's length; exactly one of these two is not 0 */
    uint64_t bytes;
    uint64_t seed;
    uint64_t memory_latency;
    uint64_t stall_op;
    uint64_t stall_cycles; /* 0 for no planted stall */
    Habit slow_load;
    Habit mispredict;
    unsigned threads;
    bool stuck_first_op;
    bool bare;
    bool help;
    const Format *format;
    const char *answers_path; /* points into argv, or NULL */
} Options;

/* On a wrong call, says what is wrong on stderr and returns false. */
bool options_parse(Options *options, int argc, char **argv);

void options_write_help(FILE *file);

#endif
