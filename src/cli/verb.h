/* verb.h: what a verb is, and what verbs share. A verb only turns arguments into requests. */
#ifndef FERMATA_CLI_VERB_H
#define FERMATA_CLI_VERB_H

#include "cli/options.h"
#include "native/paths.h"
#include "native/session.h"
#include "text/json_writer.h"

typedef enum ExitStatus {
    EXIT_DONE,
    EXIT_CHECK_FAILED,
    EXIT_REFUSED, /* a wrong call, or unreadable input */
} ExitStatus;

/* What runs that work side by side have in common. */
typedef struct Teamwork {
    _Atomic uint64_t consumed; /* bytes, of all their traces */
    atomic_bool is_called_off;
} Teamwork;

/* One run of a verb. */
typedef struct Run {
    Arguments arguments; /* without the verb */
    Session session;
    Paths paths;
    Buffer settings;
    Buffer params;
    unsigned param_groups; /* of the options that went into them */
    Reply reply;
    Error error;
    ExitStatus exit_status; /* raised by whatever goes wrong without ending the run */
    FILE *remarks;          /* takes a load's warnings: stderr, unless they must wait their turn */
    Teamwork *teamwork;     /* or NULL */
} Run;

typedef struct Verb {
    const char *name;
    const char *operands;
    const char *purpose;
    const char *details;
    const char *example;
    unsigned groups;     /* of options, besides GROUP_ALWAYS and GROUP_SETTINGS */
    bool reads_no_trace; /* so it gets no session, and none of the options for one */
    /* A failure is worded in run->error, and the caller prints it. */
    Status (*run)(Run *run);
} Verb;

extern const Verb view_verb, serve_verb, summary_verb, search_verb, query_verb, render_verb,
    call_verb;
extern const Verb top_verb, diff_verb, export_verb, record_verb;

/* run.c */

/* Needs the arguments. It gets its share of the threads and of the cache. */
Status run_start(Run *run, size_t sharers);
void run_finish(Run *run);

/* team.c */

/* Something to do for each of run->paths.traces. */
typedef struct Chore {
    /* On any thread, with a run that has a session of its own and no paths. */
    Status (*work)(Run *run, const Group *group, size_t index, void *context);
    /* On the caller's thread, in the order of the traces. */
    Status (*deliver)(Run *run, size_t index, void *context);
    void *context;
} Chore;

/* As many at once as there are threads. The first failure, in that order, ends it. */
Status run_for_each_trace(Run *run, const Chore *chore);

/* asserting.c */

/* Holds run->reply, which is JSON, to every --assert. Appends a line for each thing that fails. */
Status run_check_assertions(Run *run, Buffer *failures);
void run_print_failures(Run *run, const char *subject, Str failures);

/* loading.c */

/* Fills run->paths from -s and -c, and from the words after the first `skipped`. */
Status run_gather_paths(Run *run, size_t skipped);
Status run_require_one_path(Run *run, const char *verb);

/* Loads a trace to its end, with progress and warnings on stderr. It may have failed. */
Status run_load(Run *run, const Group *group, Trace **trace);

/* Makes a trace's failure the run's. */
Status run_require_loaded(Run *run, const Trace *trace);

/* Refuses a setting, such as --ranks, that none of the loaded traces heeds. */
Status run_check_settings(Run *run);

/* Loads them all, and checks the settings. The first trace that fails ends it. */
Status run_load_all(Run *run);

/* requests.c */

/* Starts run->params as an open object, with what the options in `groups` and the output format
 * stand for. The verb may add members. */
Buffer *run_begin_params(Run *run, unsigned groups);

/* Closes run->params and asks. The answer is in run->reply. A failure speaks of options. */
Status run_request(Run *run, const char *method);

/* Writes run->reply to stdout; JSON gets a line of its own. */
Status run_print_reply(Run *run);

/* Fails if anything printed so far could not be written. */
Status run_flush_output(Run *run);

/* output.c: the file that -o names */

/* A name whose ending says what to write: that of the file, or one made of --format. Standard
 * output has the ending `usual`. Empty without -o. */
Str run_output_name(Run *run, const char *usual);

/* For what a terminal could take for commands, or cannot show. */
Status run_refuse_terminal(Run *run);

/* Refuses to overwrite an input. The paths must have been gathered. */
Status run_check_output(Run *run);

/* `writer` gets the open file. After any failure, no part of a file is left. */
typedef Status OutputWriter(Run *run, FILE *file, void *context);
Status run_stream_output(Run *run, OutputWriter *writer, void *context);
Status run_write_output(Run *run, Str bytes);

/* stream.c */

#define KANATA_ENDING ".log"

/* The groups of options that narrow a table or a document, besides GROUP_CUT. */
enum {
    EXPORT_FILTERS = GROUP_EXPORT | GROUP_COST | GROUP_CODE | GROUP_PHASE | GROUP_SHOW |
                     GROUP_SCOPE | GROUP_NAMES | GROUP_RANKS
};

/* Replies that make a file when they are put end to end. */
typedef struct Stream {
    const Trace *trace;
    const char *method;
    const char *choice; /* the parameter that chooses what is written, and its value */
    const char *chosen;
    uint64_t count;
    bool has_header; /* which only the first reply may have */
} Stream;

Status stream_of_table(Run *run, const Trace *trace, const char *format, Stream *stream);
/* With no `ending`, the kind's first. `chosen` is left NULL when it has no such document. */
Status stream_of_document(Run *run, const Trace *trace, const char *ending, Stream *stream);

/* False when it wants no more. */
typedef bool Sink(void *context, Str bytes);
Status stream_pour(Run *run, const Stream *stream, Sink *sink, void *context);

static inline bool run_cuts_out(const Run *run)
{
    return run->arguments.values[OPTION_ROWS] || run->arguments.values[OPTION_CYCLES];
}

/* export_page.c */

/* The paths must have been gathered. */
Status run_export_page(Run *run);

/* results.c */

/* A verb that prints a list. */
typedef struct Finder {
    const char *verb;
    const char *method;
    const char *parameter; /* that its first word goes into, or NULL */
    unsigned groups;       /* of options that become parameters */
} Finder;

/* Loads the paths, which must have been gathered, and prints the list. */
Status run_print_results(Run *run, const Finder *finder);

/* The same for a word and one trace, which it gathers. */
Status run_finder(Run *run, const Finder *finder);

/* serve.c */

/* Called once the server listens, and then between its steps. False stops the server. */
typedef bool (*Attendant)(void *context, const char *address);

/* Serves until a signal comes. `attend` may be NULL. */
Status run_server(Run *run, Attendant attend, void *context);

#endif
