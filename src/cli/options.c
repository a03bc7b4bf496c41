#include "cli/options.h"

#include "base/number.h"
#include "text/json_writer.h"
#include "text/spelling.h"

#include <inttypes.h>

/* Under which heading --help has an option. */
typedef enum Topic {
    FOR_ANY,
    FOR_PIPELINES,
    FOR_PROFILES,
    FOR_TIMELINES,
    FOR_RANKS,
    FOR_GRAPHS,
    FOR_READING,
    TOPIC_COUNT
} Topic;

static const char *const headings[TOPIC_COUNT] = {
    "Options",
    "Options for pipelines",
    "Options for stall profiles",
    "Options for timelines and MPI runs",
    "Options for messages and counters",
    "Options for compiler graphs",
    "Options of every verb that reads a trace",
};

typedef struct Option {
    Topic topic;
    unsigned group;
    const char *name;
    const char *value_name; /* NULL for a flag */
    const char *parameter;  /* that it sets in a request, or NULL; a --no- flag sets it to false */
    const char *help;
    const char *short_name; /* or NULL */
} Option;

/* clang-format off */
static const Option options[OPTION_COUNT] = {
    [OPTION_JSON] = {FOR_ANY, GROUP_OUTPUT, "--json", NULL, NULL,
        "print JSON, one object a line", NULL},
    [OPTION_CSV] = {FOR_ANY, GROUP_OUTPUT, "--csv", NULL, NULL, "print CSV", NULL},
    [OPTION_LIMIT] = {FOR_ANY, GROUP_LIST, "--limit", "N", NULL,
        "print at most so many results (default: all)", NULL},
    [OPTION_SORT] = {FOR_ANY, GROUP_QUERY, "--sort", "ORDER", "sort",
        "longest or shortest first (default: row order)", NULL},
    [OPTION_REGEX] = {FOR_ANY, GROUP_SEARCH, "--regex", NULL, "regex",
        "the pattern is a regex, in RE2's syntax", NULL},
    [OPTION_CASE] = {FOR_ANY, GROUP_SEARCH, "--case", NULL, "case",
        "tell capitals from small letters", NULL},
    [OPTION_OP] = {FOR_PIPELINES, GROUP_SEARCH, "--op", "A:B", "op",
        "only op ids from A up to, and without, B; or only A", NULL},
    [OPTION_GLOBAL] = {FOR_PIPELINES, GROUP_SEARCH, "--global", "A:B", "global",
        "the same for simulator ids", NULL},
    [OPTION_RID] = {FOR_PIPELINES, GROUP_SEARCH, "--rid", "A:B", "rid",
        "the same for retired ids", NULL},
    [OPTION_THREAD] = {FOR_PIPELINES, GROUP_SEARCH | GROUP_THREAD, "--thread", "A:B", "thread",
        "only threads from A up to, and without, B; or only A", NULL},
    [OPTION_STATUS] = {FOR_PIPELINES, GROUP_SEARCH, "--status", "WORD", "status",
        "only retired, flushed or incomplete ops", NULL},
    [OPTION_STAGE] = {FOR_PIPELINES, GROUP_SEARCH, "--stage", "NAME", "stage",
        "only ops that have this stage", NULL},
    [OPTION_IN] = {FOR_TIMELINES, GROUP_SEARCH, "--in", "WHAT", "in",
        "look in names (default), or in arguments too", NULL},
    [OPTION_SPAN] = {FOR_TIMELINES, GROUP_SCOPE, "--span", "A:B", "span",
        "only this time; with units from the start: 1.5ms:2s", NULL},
    [OPTION_DOMAIN] = {FOR_TIMELINES, GROUP_SCOPE, "--domain", "NAME", "domain",
        "only this domain, process or GPU", NULL},
    [OPTION_CATEGORY] = {FOR_TIMELINES, GROUP_SCOPE, "--category", "NAME", "category",
        "only this category", NULL},
    [OPTION_FOLD_NAMES] = {FOR_TIMELINES, GROUP_NAMES, "--fold-names", NULL, "fold_names",
        "drop numeric suffixes of names, such as \", op_id = 7\"", NULL},
    [OPTION_FORMULA] = {FOR_RANKS, GROUP_RANKS, "--formula", "TEXT", "formula",
        "over counters, such as faults/T; or the name of one in the trace", NULL},
    [OPTION_QUANTITY] = {FOR_RANKS, GROUP_RANKS, "--quantity", "WHAT", "quantity",
        "of the matrix: bytes (default), count, time, bandwidth or wait", NULL},
    [OPTION_DIRECTION] = {FOR_RANKS, GROUP_RANKS, "--direction", "WHAT", "direction",
        "sends (the matrix's default), receives or both", NULL},
    [OPTION_SENDERS] = {FOR_RANKS, GROUP_RANKS, "--senders", "A:B", "senders",
        "only messages from these ranks", NULL},
    [OPTION_RECEIVERS] = {FOR_RANKS, GROUP_RANKS, "--receivers", "A:B", "receivers",
        "only messages to these ranks", NULL},
    [OPTION_STATISTIC] = {FOR_RANKS, GROUP_FIGURE, "--statistic", "WHAT", "statistic",
        "of a matrix's cell: total (default), minimum, mean or maximum", NULL},
    [OPTION_SCALE] = {FOR_RANKS, GROUP_FIGURE, "--scale", "NAME", "scale",
        "of the matrix's colours: linear (default) or log", NULL},
    [OPTION_TITLE] = {FOR_RANKS, GROUP_FIGURE, "--title", "TEXT", "title",
        "of a formula's axis", NULL},
    [OPTION_RANGE] = {FOR_RANKS, GROUP_FIGURE, "--range", "LOW:HIGH", "range",
        "of a formula's axis", NULL},
    [OPTION_PER_RANK] = {FOR_TIMELINES, GROUP_EXPORT, "--per-rank", NULL, "per_rank",
        "of the table tree: each MPI rank apart, and not merged", NULL},
    [OPTION_RANKS] = {FOR_READING, GROUP_SETTINGS, "--ranks", "LIST", "ranks",
        "only these MPI ranks, such as 0,4:8", NULL},
    [OPTION_NO_ALIGN] = {FOR_READING, GROUP_SETTINGS, "--no-align", NULL, "align",
        "leave each MPI rank on its own clock", NULL},
    [OPTION_BY] = {FOR_ANY, GROUP_RANKING, "--by", "WHAT", "by",
        "what a row stands for; see above", NULL},
    [OPTION_INSTRUCTION] = {FOR_PIPELINES, GROUP_TOP, "--instruction", "NAME", "instruction",
        "rank the ops of this address, such as 0x21dc", NULL},
    [OPTION_REASON] = {FOR_ANY, GROUP_COST, "--reason", "NAME", "reason",
        "count only this reason, stage or perf event", NULL},
    [OPTION_BLAME] = {FOR_PROFILES, GROUP_COST, "--blame", NULL, "blame",
        "estimate what sbid stalls wait for, and move them there", NULL},
    [OPTION_SHADER] = {FOR_PROFILES, GROUP_CODE, "--shader", "NAME", "shader",
        "only this shader; or a filter, such as CS,FS,-blur", NULL},
    [OPTION_FUNCTION] = {FOR_ANY, GROUP_PHASE, "--function", "NAME", "function",
        "only this function; of MPI ranks, a regex", NULL},
    [OPTION_PHASE] = {FOR_GRAPHS, GROUP_PHASE, "--phase", "NAME|INDEX", "phase",
        "as summary lists them; part of a name will do", NULL},
    [OPTION_SHOW] = {FOR_GRAPHS, GROUP_SHOW, "--show", "WHAT", "show",
        "of a sea of nodes: all (default), live or control", NULL},
    [OPTION_OUTPUT] = {FOR_ANY, GROUP_FILE, "--output", "FILE", NULL, "the file to write", "-o"},
    [OPTION_FORMAT] = {FOR_ANY, GROUP_FORMAT, "--format", "ENDING", NULL,
        "write as if FILE had this ending; with -o -, to standard output", NULL},
    [OPTION_TABLE] = {FOR_ANY, GROUP_EXPORT, "--table", "NAME", "table",
        "the table to write (default: the trace's first)", NULL},
    [OPTION_LINK] = {FOR_ANY, GROUP_PAGE, "--link", "ADDRESS", NULL,
        "the page opens at the view that this link to the viewer has", NULL},
    [OPTION_PAGE_MB] = {FOR_ANY, GROUP_PAGE, "--page-mb", "N", NULL,
        "the most MiB of compressed trace in a page (default: 64)", NULL},
    [OPTION_SHAPE] = {FOR_TIMELINES, GROUP_EXPORT, "--shape", "NAME", "shape",
        "of the table tree: top-down (default), bottom-up or flat", NULL},
    [OPTION_VIEW] = {FOR_ANY, GROUP_FIGURE, "--view", "NAME", "view",
        "what to draw; see above", NULL},
    [OPTION_ROWS] = {FOR_ANY, GROUP_FIGURE | GROUP_CUT, "--rows", "A:B", "rows",
        "rows from A up to, and without, B (default: all)", NULL},
    [OPTION_CYCLES] = {FOR_PIPELINES, GROUP_CYCLES | GROUP_CUT, "--cycles", "A:B", "cycles",
        "cycles from A up to, and without, B (default: all)", NULL},
    [OPTION_SIZE] = {FOR_ANY, GROUP_FIGURE, "--size", "WxH", NULL,
        "in pixels (default: 1280x720, or as a graph needs)", NULL},
    [OPTION_THEME] = {FOR_ANY, GROUP_FIGURE, "--theme", "NAME", "theme",
        "light (default) or dark", NULL},
    [OPTION_COLOR_BY] = {FOR_PIPELINES, GROUP_FIGURE, "--color-by", "WHAT", "color_by",
        "stage (default) or thread", NULL},
    [OPTION_SPLIT_LANES] = {FOR_PIPELINES, GROUP_FIGURE, "--split-lanes", NULL, "split_lanes",
        "give each lane its own part of the row", NULL},
    [OPTION_HIDE_FLUSHED] = {FOR_PIPELINES, GROUP_FIGURE, "--hide-flushed", NULL, "hide_flushed",
        "leave flushed ops out; --rows then counts the rest", NULL},
    [OPTION_NO_ARROWS] = {FOR_ANY, GROUP_FIGURE, "--no-arrows", NULL, "arrows",
        "leave the arrows out", NULL},
    [OPTION_TYPES] = {FOR_GRAPHS, GROUP_FIGURE, "--types", NULL, "types",
        "write each node's type", NULL},
    [OPTION_CHANGES] = {FOR_GRAPHS, GROUP_FIGURE, "--changes", NULL, "changes",
        "colour nodes by what the phase did to them", NULL},
    [OPTION_QUERY] = {FOR_PIPELINES, GROUP_FIGURE, "--query", "QUERY", "query",
        "draw its results; see fermata query --help", NULL},
    [OPTION_NOTES] = {FOR_ANY, GROUP_FIGURE, "--notes", NULL, "notes",
        "draw the trace's markers and comments", NULL},
    [OPTION_PORT] = {FOR_ANY, GROUP_SERVER, "--port", "N", NULL,
        "listen on this port of 127.0.0.1 (default: any free one)", NULL},
    [OPTION_FOLLOW] = {FOR_ANY, GROUP_SERVER, "--follow", NULL, NULL,
        "go on reading a file as it grows", NULL},
    [OPTION_BROWSER] = {FOR_ANY, GROUP_VIEWER, "--browser", NULL, NULL,
        "use a browser, even where the window is installed", NULL},
    [OPTION_LIST] = {FOR_ANY, GROUP_CALL, "--list", NULL, NULL, "name the methods", NULL},
    [OPTION_STRICT] = {FOR_ANY, GROUP_STRICT, "--strict", NULL, NULL,
        "exit with status 1 if there was a warning", NULL},
    [OPTION_ASSERT] = {FOR_ANY, GROUP_ASSERT | GROUP_LIST, "--assert", "FORMULA", NULL,
        "exit with status 1 unless this holds of the numbers in --json", NULL},
    [OPTION_SHADERS] = {FOR_READING, GROUP_ALWAYS, "--shaders", "DIR", NULL,
        "with -c, in place of PATH: a folder or a file of disassembly", "-s"},
    [OPTION_STALL_CSV] = {FOR_READING, GROUP_ALWAYS, "--stall-csv", "FILE", NULL,
        "with -s, in place of PATH: a table of samples", "-c"},
    [OPTION_PERF] = {FOR_READING, GROUP_ALWAYS, "--perf", "FILE", NULL,
        "perf script text, to be merged into V8's traces", NULL},
    [OPTION_TICKS_PER_CYCLE] = {FOR_READING, GROUP_SETTINGS, "--ticks-per-cycle", "N", "ticks_per_cycle",
        "gem5's clock period (default: measured from the log)", NULL},
    [OPTION_DISPATCH_STAGE] = {FOR_READING, GROUP_SETTINGS, "--dispatch-stage", "NAME", "dispatch_stage",
        "where a pipeline's back end begins (default: guessed)", NULL},
    [OPTION_CACHE_MB] = {FOR_READING, GROUP_ALWAYS, "--cache-mb", "N", NULL,
        "MiB of decoded pages to keep in memory (default: 128)", NULL},
    [OPTION_SPILL_DIR] = {FOR_READING, GROUP_ALWAYS, "--spill-dir", "DIR", NULL,
        "where temporary pages go (default: $TMPDIR, or /var/tmp)", NULL},
    [OPTION_SPILL_MB] = {FOR_READING, GROUP_ALWAYS, "--spill-mb", "N", NULL,
        "at most so many MiB of them (default: no limit)", NULL},
    [OPTION_THREADS] = {FOR_READING, GROUP_ALWAYS, "--threads", "N", NULL,
        "threads that parse and store (default: a core each, up to 6)", NULL},
    [OPTION_VERSION] = {FOR_READING, GROUP_ALWAYS, "--version", NULL, NULL,
        "print the version", NULL},
    [OPTION_HELP] = {FOR_READING, GROUP_ALWAYS, "--help", NULL, NULL, "print this", "-h"},
};
/* clang-format on */

static const Option *option_named(Str name)
{
    for (const Option *option = options; option < options + OPTION_COUNT; option++) {
        if (str_is(name, option->name) || (option->short_name && str_is(name, option->short_name)))
            return option;
    }
    return NULL;
}

static Status refuse_unknown(Str name, Error *error)
{
    Spelling spelling = {.word = name};
    for (size_t i = 0; i < OPTION_COUNT; i++)
        spelling_consider(&spelling, options[i].name);
    if (spelling.nearest)
        return FAIL(error, STATUS_BAD_REQUEST, "there is no option %.*s; did you mean %s?",
                    STR_QUOTE(name), spelling.nearest);
    return FAIL(error, STATUS_BAD_REQUEST, "there is no option %.*s; see fermata --help",
                STR_QUOTE(name));
}

static Status keep_assertion(Arguments *arguments, Error *error)
{
    if (arguments->assertion_count == ASSERTION_LIMIT)
        return FAIL(error, STATUS_BAD_REQUEST, "give --assert at most %d times; join some with &&",
                    ASSERTION_LIMIT);
    arguments->assertions[arguments->assertion_count++] = arguments->values[OPTION_ASSERT];
    return STATUS_OK;
}

/* Takes the option at `*next`, and its value. The list ends with NULL. */
static Status take_option(Arguments *arguments, char ***next, Error *error)
{
    const char *word = *(*next)++;
    const char *equals = strchr(word, '=');
    Str name = equals ? str_between(word, equals) : str_from_c(word);
    const Option *option = option_named(name);
    if (!option)
        return refuse_unknown(name, error);
    if (!option->value_name && equals)
        return FAIL(error, STATUS_BAD_REQUEST, "%s takes no value", option->name);
    if (option->value_name && !equals && !**next)
        return FAIL(error, STATUS_BAD_REQUEST, "%s needs a value: %s %s", option->name,
                    option->name, option->value_name);
    if (!option->value_name)
        arguments->values[option - options] = "";
    else
        arguments->values[option - options] = equals ? equals + 1 : *(*next)++;
    return option - options == OPTION_ASSERT ? keep_assertion(arguments, error) : STATUS_OK;
}

Status arguments_parse(Arguments *arguments, int argc, char **argv, Error *error)
{
    *arguments = (Arguments){.words = argv + (argc > 0)};
    bool takes_options = true;
    for (char **next = arguments->words; *next;) {
        if (takes_options && strcmp(*next, "--") == 0) {
            takes_options = false;
            next++;
        } else if (takes_options && (*next)[0] == '-' && (*next)[1]) {
            TRY(take_option(arguments, &next, error));
            arguments->words_before_last_option = arguments->word_count;
        } else {
            arguments->words[arguments->word_count++] = *next++;
        }
    }
    return STATUS_OK;
}

Status arguments_check(const Arguments *arguments, const char *verb, unsigned groups, Error *error)
{
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (arguments->values[i] && !(options[i].group & groups))
            return FAIL(error, STATUS_BAD_REQUEST, "%s does not take %s; see fermata %s --help",
                        verb, options[i].name, verb);
    }
    if (arguments->values[OPTION_JSON] && arguments->values[OPTION_CSV])
        return FAIL(error, STATUS_BAD_REQUEST, "give --json or --csv, not both");
    return STATUS_OK;
}

Status arguments_number(const Arguments *arguments, OptionId option, uint64_t low, uint64_t high,
                        uint64_t *number, Error *error)
{
    if (!arguments->values[option])
        return STATUS_OK;
    Str text = str_from_c(arguments->values[option]);
    if (number_parse_u64(text, number) && *number >= low && *number <= high)
        return STATUS_OK;
    return FAIL(error, STATUS_BAD_REQUEST,
                "%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not \"%.*s\"",
                options[option].name, low, high, STR_QUOTE(text));
}

void arguments_write_params(const Arguments *arguments, unsigned groups, Buffer *out)
{
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const Option *option = &options[i];
        if (!arguments->values[i] || !option->parameter || !(option->group & groups))
            continue;
        if (option->value_name)
            json_put_c(out, option->parameter, arguments->values[i]);
        else
            json_put_bool(out, option->parameter,
                          !str_starts_with(str_from_c(option->name), STR("--no-")));
    }
}

const char *arguments_find_unread(const Arguments *arguments, unsigned groups,
                                  ParameterTest *is_read, const void *context)
{
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const Option *option = &options[i];
        if (arguments->values[i] && option->parameter && option->group & groups &&
            !(is_read && is_read(str_from_c(option->parameter), context)))
            return option->name;
    }
    return NULL;
}

static const Option *option_for(Str parameter, unsigned groups)
{
    for (const Option *option = options; option < options + OPTION_COUNT; option++) {
        if (option->parameter && option->group & groups && str_is(parameter, option->parameter))
            return option;
    }
    return NULL;
}

static void list_options(Str parameters, unsigned groups, char list[ERROR_MESSAGE_SIZE])
{
    while (parameters.size) {
        const Option *option = option_for(str_trim(str_take_until(&parameters, ',')), groups);
        size_t used = strlen(list);
        if (option)
            snprintf(list + used, ERROR_MESSAGE_SIZE - used, "%s%s", used ? ", " : "",
                     option->name);
    }
}

/* The two forms are those of text/params.h. */
bool arguments_reword(const Arguments *arguments, unsigned groups, Error *error)
{
    const Error original = *error;
    Str rest = str_from_c(original.message);
    const Option *option = option_for(str_take_until(&rest, ' '), groups);
    if (!option || !arguments->values[option - options])
        return false;
    if (str_starts_with(rest, STR("must be "))) {
        error_word(error, "%s %s", option->name, rest.data);
        return true;
    }
    if (!str_starts_with(rest, STR("does not apply ")))
        return false;
    Str fault = str_take_until(&rest, ';');
    char list[ERROR_MESSAGE_SIZE] = "";
    if (str_take_prefix(&rest, STR(" it takes ")))
        list_options(str_take_until(&rest, ';'), groups, list);
    error_word(error, "%s %.*s; %s%s", option->name, (int)fault.size, fault.data,
               list[0] ? "it takes " : "leave it out", list);
    return true;
}

static void print_option(const Option *option, FILE *stream)
{
    const int help_column = 24;
    int width = fprintf(stream, "  ");
    if (option->short_name)
        width += fprintf(stream, "%s, ", option->short_name);
    width += fprintf(stream, "%s %s", option->name, option->value_name ? option->value_name : "");
    fprintf(stream, "%*s%s\n", MAX(help_column - width, 1), "", option->help);
}

void options_print_help(unsigned groups, FILE *stream)
{
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        bool is_first = true;
        for (const Option *option = options; option < options + OPTION_COUNT; option++) {
            if (option->topic != topic || !(option->group & groups))
                continue;
            if (is_first)
                fprintf(stream, "\n%s:\n", headings[topic]);
            is_first = false;
            print_option(option, stream);
        }
    }
}
