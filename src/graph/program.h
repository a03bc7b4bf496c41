/* program.h: the model of the graph kind: the compilations of one run, and its samples. */
#ifndef FERMATA_GRAPH_PROGRAM_H
#define FERMATA_GRAPH_PROGRAM_H

#include "graph/compilation.h"
#include "listing/perf_line.h"

/* In the place of an event's number: their sum. */
#define ALL_EVENTS NO_INDEX

/* Of one entry in eventCounts, so that no sum can overflow. */
#define SAMPLE_COUNT_LIMIT (INT64_C(1) << 40)

/* What perf script has told so far. */
typedef struct PerfProfile {
    ARRAY_OF(IdMap) events; /* for each, from an address to its count */
    uint64_t total;
    uint32_t event;   /* of the last sample */
    bool needs_frame; /* its address is yet to come, in a call chain */
} PerfProfile;

typedef struct Memos Memos;

typedef struct Program {
    Workspace workspace;
    ARRAY_OF(Compilation *) compilations;
    Interner names;  /* of those, in the same order */
    Interner events; /* safe as the names of columns */
    PerfProfile profile;
    Memos *memos; /* of sight.h */
} Program;

/* Takes the compilation, unless it fails. */
Status program_add(Program *program, Compilation *compilation);

Status program_add_event(Program *program, Str name, uint32_t *event);

/* These read the parameters `function` (a name or a file's name; by default the hottest, or the
 * first), `phase` (a number, a name or a part of one name; by default `usual`) and `reason`. */
Status program_choose_function(const Program *program, Params *params, Compilation **compilation);
Status program_choose_step(const Compilation *compilation, Params *params, uint32_t usual,
                           uint32_t *step);
Status program_choose_event(const Program *program, Params *params, uint32_t *event);

/* The function that the parameters name, or else all of them, as indexes in the Program. */
Status program_choose_functions(const Program *program, Params *params, Extent *chosen);
Extent program_extent_of(const Program *program, const Compilation *compilation);

/* Of several events, the first that has samples: a sum of cycles and cache misses means nothing. */
uint32_t program_usual_event(const Program *program);

/* The chosen function's, with the chosen event in its listing. */
Status program_choose_code(const Program *program, Params *params, Code **code);

/* The same, from text. An empty name stands for the usual function. */
Status program_find_function(const Program *program, Str name, Error *error,
                             Compilation **compilation);
Status program_find_step(const Compilation *compilation, Str name, Error *error, uint32_t *step);

/* samples.c */

/* Fills each Code.samples. A file's own counts of an event give way to the profile's. */
Status program_match_samples(Program *program);

/* Makes sure that the code's listing has the event among its few causes. */
void program_list_event(const Program *program, Code *code, uint32_t event);

static inline uint64_t sample_weigh(const Sample *sample, uint32_t event)
{
    return event == ALL_EVENTS || event == sample->event ? sample->count : 0;
}

uint64_t code_total(const Code *code, uint32_t event);

/* read/samples.c */
Status program_read_sample_line(Program *program, Str line);
void program_forget_profile(Program *program);

#endif
