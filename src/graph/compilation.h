/* compilation.h: one function, from its source through every phase to its machine code.
 *
 * Everything is resident: some 80 bytes a node, 20 an edge, and each distinct text once. */
#ifndef FERMATA_GRAPH_COMPILATION_H
#define FERMATA_GRAPH_COMPILATION_H

#include "graph/code.h"
#include "graph/source.h"

enum {
    ORIGIN_CHAIN_LIMIT = 64 /* real chains have a few links, and a damaged one can be a cycle */
};

/* How a phase's nodes are found in the phase before it. */
typedef enum Descent {
    DESCENT_NONE,
    DESCENT_SAME_IDS,     /* an id keeps its meaning, and a new node names its origin */
    DESCENT_IN_PLACE,     /* by id alone */
    DESCENT_ORIGINS,      /* by origin alone: the ids are new */
    DESCENT_INSTRUCTIONS, /* by Code.node_extents */
    DESCENT_POSITIONS,    /* nothing is known but where in the source they come from */
} Descent;

typedef struct Compilation {
    Host *host;
    Interner texts;
    Str name;        /* unlike any other in its Program */
    Str file;        /* borrowed */
    TextId function; /* as the trace has it */
    bool is_wasm;
    uint32_t listed_phase_count; /* tables and unknown ones too */

    ARRAY_OF(SourceText) sources; /* the function's own is the first */
    ARRAY_OF(Inlining) inlinings; /* by id */
    ARRAY_OF(Phase) phases;       /* those that can be shown; a `step` is an index here */
    Descent *descents;            /* for each step */
    uint32_t final_step;          /* from which instructions were selected, or NO_INDEX */

    /* Of every id that a sea of nodes ever had, whether or not a phase lists it. */
    IdMap origin_numbers; /* one more than an index in `origins` */
    ARRAY_OF(Origin) origins;

    Code code;
} Compilation;

/* NULL when memory runs out. */
Compilation *compilation_create(Workspace workspace, Str file);
void compilation_destroy(Compilation *compilation);

static inline Str compilation_text(const Compilation *compilation, TextId text)
{
    return interner_text(&compilation->texts, text);
}

static inline const Phase *compilation_phase(const Compilation *compilation, uint32_t step)
{
    return &compilation->phases.items[step];
}

/* Without the prefix that most names have. */
static inline Str compilation_short_name(const Compilation *compilation, const Phase *phase)
{
    Str name = compilation_text(compilation, phase->name);
    str_take_prefix(&name, STR("V8.TF"));
    return name;
}

/* The step whose Phase.number that is, or NO_INDEX. */
uint32_t compilation_find_step(const Compilation *compilation, uint64_t number);

/* The step of the last sequence, or NO_INDEX. */
uint32_t compilation_last_sequence(const Compilation *compilation);

/* The step of the last sea of nodes or Turboshaft graph; without one, 0. */
uint32_t compilation_last_graph(const Compilation *compilation);

/* Whether the step's blocks have the numbers that they have in the machine code. */
static inline bool compilation_has_final_blocks(const Compilation *compilation, uint32_t step)
{
    return step >= compilation->final_step && compilation_phase(compilation, step)->blocks.count;
}

/* NULL when none is known. */
const Origin *compilation_origin(const Compilation *compilation, uint32_t id);
/* The first that is given for an id stays. */
Status compilation_add_origin(Compilation *compilation, uint32_t id, Origin origin);

/* NULL when the trace does not say. The function itself has a source, and no Inlining. */
const Inlining *compilation_inlining(const Compilation *compilation, int32_t id);
const SourceText *compilation_source(const Compilation *compilation, int32_t inlining);

/* The line of compilation_source that holds the position, from 0; or NO_INDEX. */
uint32_t compilation_line_of(const Compilation *compilation, Position position);

/* What only the end of a file tells of nodes, by id. */
typedef struct LateTables {
    IdMap positions; /* to a position_key */
    IdMap origin_numbers;
    ARRAY_OF(Origin) origins;
} LateTables;

/* link.c: once the file is read, ties the phases to each other, to the source and to the code. */
Status compilation_link(Compilation *compilation, const LateTables *tables);

/* link_code.c: the last part of that. */
Status compilation_link_code(Compilation *compilation);

#endif
