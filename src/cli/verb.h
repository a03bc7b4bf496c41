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

/* One run of a verb. */
typedef struct Run {
    Arguments arguments; /* without the verb */
    Session session;
    Paths paths;
    Buffer settings;
    Buffer params;
    Reply reply;
    Error error;
    ExitStatus exit_status; /* raised by whatever goes wrong without ending the run */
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

/* loading.c */

/* Fills run->paths from -s and -c, and from the words after the first `skipped`. */
Status run_gather_paths(Run *run, size_t skipped);
Status run_require_one_path(Run *run, const char *verb);

/* Starts loading a trace; or loads it to its end, with progress and warnings on stderr. Either way
 * the trace may have failed. */
Status run_open(Run *run, const Group *group, Trace **trace);
Status run_load(Run *run, const Group *group, Trace **trace);

/* Loads them all. The first trace that fails ends it. */
Status run_load_all(Run *run);

/* requests.c */

/* Starts run->params as an open object, with what the options in `groups` and the output format
 * stand for. The verb may add members. */
Buffer *run_begin_params(Run *run, unsigned groups);

/* Closes run->params and asks. The answer is in run->reply. */
Status run_request(Run *run, const char *method);

/* Writes run->reply to stdout; JSON gets a line of its own. */
Status run_print_reply(Run *run);

/* Fails if anything printed so far could not be written. */
Status run_flush_output(Run *run);

/* output.c: the file that -o names */

/* Refuses to overwrite an input. The paths must have been gathered. */
Status run_check_output(Run *run);

/* `writer` gets the open file. After any failure, no part of a file is left. */
typedef Status OutputWriter(Run *run, FILE *file, void *context);
Status run_stream_output(Run *run, OutputWriter *writer, void *context);
Status run_write_output(Run *run, Str bytes);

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
