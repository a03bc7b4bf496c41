#include "options.h"

#include "program.h"
#include "stall.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_OPS = 20000,
    DEFAULT_MEMORY_LATENCY = 40,
    MEGABYTE = 1000 * 1000,
};

/* These keep a tick count well inside 64 bits. */
#define MAX_OPS UINT64_C(100000000000)
#define MAX_MEGABYTES UINT64_C(10000000)
#define MAX_MEMORY_LATENCY UINT64_C(100000)
#define MAX_STALL_CYCLES UINT64_C(1000000000000000)

void options_write_help(FILE *file)
{
    fputs("Usage: fermata-model [OPTION]...\n"
          "Simulate an out-of-order core and write its pipeline trace to standard output.\n"
          "\n"
          "  --ops N             fetch exactly N ops (default 20000)\n"
          "  --megabytes N       stop at about N million bytes instead\n"
          "  --seed N            the same seed gives the same bytes (default 1)\n"
          "  --format kanata|o3  Kanata version 4 or gem5 O3PipeView (default kanata)\n"
          "  --threads 1|2       hardware threads (default 2)\n"
          "  --memory-latency N  cycles that an L2 miss takes (default 40)\n"
          "  --stall OP:CYCLES   make the first op from id OP on that retires execute for\n"
          "                      CYCLES cycles, the longest phase of the trace\n"
          "  --slow-load ADDRESS:CYCLES\n"
          "                      the load at ADDRESS, in hex, always takes CYCLES longer\n"
          "  --mispredict ADDRESS:CYCLES\n"
          "                      the branch at ADDRESS is always mispredicted, and fetch then\n"
          "                      takes CYCLES to resume\n"
          "  --stuck-first-op    never report the end of op 0\n"
          "  --bare              write no labels or metadata\n"
          "  --answers FILE      write the trace's true figures to FILE as JSON\n"
          "  --help              show this text\n",
          file);
}

/* Reads digits up to `terminator`. Unlike strtoull, it takes no sign, space or overflow. */
static bool read_decimal(const char *text, char terminator, uint64_t *number)
{
    const char *cursor = text;
    *number = 0;
    for (; *cursor >= '0' && *cursor <= '9'; cursor++) {
        unsigned digit = (unsigned)(*cursor - '0');
        if (*number > (UINT64_MAX - digit) / 10)
            return false;
        *number = *number * 10 + digit;
    }
    return cursor != text && *cursor == terminator;
}

/* An option and the word after it, which is NULL at the end of the command line. */
typedef struct Argument {
    const char *name;
    const char *value;
} Argument;

static bool reject(Argument argument, const char *wanted)
{
    fprintf(stderr, "fermata-model: %s needs %s", argument.name, wanted);
    if (argument.value)
        fprintf(stderr, ", got \"%s\"", argument.value);
    fputs("\n", stderr);
    return false;
}

static bool parse_number(Argument argument, uint64_t least, uint64_t most, uint64_t *number)
{
    bool is_number = argument.value && read_decimal(argument.value, '\0', number);
    if (is_number && *number >= least && *number <= most)
        return true;
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a whole number from %" PRIu64 " to %" PRIu64, least, most);
    return reject(argument, wanted);
}

static bool parse_megabytes(Options *options, Argument argument)
{
    uint64_t megabytes;
    if (!parse_number(argument, 1, MAX_MEGABYTES, &megabytes))
        return false;
    options->bytes = megabytes * MEGABYTE;
    return true;
}

static bool parse_threads(Options *options, Argument argument)
{
    uint64_t threads;
    if (!parse_number(argument, 1, MAX_THREADS, &threads))
        return false;
    options->threads = (unsigned)threads;
    return true;
}

static bool parse_format(Options *options, Argument argument)
{
    const Format *const formats[] = {&kanata_format, &o3_format};
    for (size_t i = 0; argument.value && i < sizeof formats / sizeof *formats; i++) {
        if (strcmp(argument.value, formats[i]->name) == 0) {
            options->format = formats[i];
            return true;
        }
    }
    return reject(argument, "kanata or o3");
}

static bool parse_stall(Options *options, Argument argument)
{
    const char *text = argument.value;
    bool valid = text && read_decimal(text, ':', &options->stall_op) &&
                 read_decimal(strchr(text, ':') + 1, '\0', &options->stall_cycles) &&
                 options->stall_cycles > 0 && options->stall_cycles <= MAX_STALL_CYCLES;
    return valid || reject(argument, "OP:CYCLES, such as 5000:800, with CYCLES from 1 to 10^15");
}

static bool parse_habit(Argument argument, Kind kind, const char *wanted, Habit *habit)
{
    char *end = NULL;
    habit->address = argument.value ? strtoull(argument.value, &end, 16) : 0;
    const Instruction *instruction = program_instruction_at(habit->address);
    bool valid = end && *end == ':' && instruction && instruction->kind == kind &&
                 read_decimal(end + 1, '\0', &habit->cycles) && habit->cycles <= MAX_MEMORY_LATENCY;
    return valid || reject(argument, wanted);
}

static bool parse_answers(Options *options, Argument argument)
{
    options->answers_path = argument.value;
    return argument.value || reject(argument, "a file name");
}

static bool parse_valued_option(Options *options, Argument argument)
{
    if (strcmp(argument.name, "--ops") == 0)
        return parse_number(argument, 1, MAX_OPS, &options->ops);
    if (strcmp(argument.name, "--megabytes") == 0)
        return parse_megabytes(options, argument);
    if (strcmp(argument.name, "--seed") == 0)
        return parse_number(argument, 0, UINT64_MAX, &options->seed);
    if (strcmp(argument.name, "--format") == 0)
        return parse_format(options, argument);
    if (strcmp(argument.name, "--threads") == 0)
        return parse_threads(options, argument);
    if (strcmp(argument.name, "--memory-latency") == 0)
        return parse_number(argument, 1, MAX_MEMORY_LATENCY, &options->memory_latency);
    if (strcmp(argument.name, "--stall") == 0)
        return parse_stall(options, argument);
    if (strcmp(argument.name, "--slow-load") == 0)
        return parse_habit(argument, KIND_LOAD, "a load's ADDRESS:CYCLES, such as 2254:60",
                           &options->slow_load);
    if (strcmp(argument.name, "--mispredict") == 0)
        return parse_habit(argument, KIND_BRANCH, "a branch's ADDRESS:CYCLES, such as 2260:40",
                           &options->mispredict);
    if (strcmp(argument.name, "--answers") == 0)
        return parse_answers(options, argument);
    fprintf(stderr, "fermata-model: unknown option \"%s\"\n", argument.name);
    return false;
}

static bool *find_flag(Options *options, const char *name)
{
    if (strcmp(name, "--stuck-first-op") == 0)
        return &options->stuck_first_op;
    if (strcmp(name, "--bare") == 0)
        return &options->bare;
    if (strcmp(name, "--help") == 0)
        return &options->help;
    return NULL;
}

static bool settle_length(Options *options)
{
    if (options->ops > 0 && options->bytes > 0) {
        fputs("fermata-model: give --ops or --megabytes, not both\n", stderr);
        return false;
    }
    if (options->ops == 0 && options->bytes == 0)
        options->ops = DEFAULT_OPS;
    return true;
}

static bool check_stall(const Options *options)
{
    if (options->stall_cycles == 0)
        return true;
    if (options->ops > 0 && options->stall_op >= options->ops) {
        fprintf(stderr,
                "fermata-model: --stall names op %" PRIu64 ", but the last is %" PRIu64 "\n",
                options->stall_op, options->ops - 1);
        return false;
    }
    uint64_t least = stall_least_cycles(options->memory_latency);
    if (options->stall_cycles < least) {
        fprintf(stderr,
                "fermata-model: --stall needs at least %" PRIu64
                " cycles to be the longest phase at this memory latency\n",
                least);
        return false;
    }
    return true;
}

bool options_parse(Options *options, int argc, char **argv)
{
    *options = (Options){
        .seed = 1,
        .memory_latency = DEFAULT_MEMORY_LATENCY,
        .threads = MAX_THREADS,
        .format = &kanata_format,
    };
    for (int i = 1; i < argc && !options->help; i++) {
        bool *flag = find_flag(options, argv[i]);
        if (flag) {
            *flag = true;
            continue;
        }
        if (!parse_valued_option(options, (Argument){argv[i], argv[i + 1]}))
            return false;
        i++;
    }
    return options->help || (settle_length(options) && check_stall(options));
}
