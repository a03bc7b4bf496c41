/* reading.h: the parts of the reader of V8's traces. Each takes one value from a walk. */
#ifndef FERMATA_GRAPH_READ_READING_H
#define FERMATA_GRAPH_READ_READING_H

#include "graph/program.h"
#include "graph/read/loose_json.h"
#include "graph/read/seal.h"

/* What one file has given so far. */
typedef struct Gathered {
    Program *program;
    Compilation *compilation;
    LateTables tables;
    ARRAY_OF(int32_t) line_table;
    Buffer disassembly;
} Gathered;

/* graph.c. The first two read the `data` of a phase. */
void read_graph(Walk *walk, Phase *phase);
void read_custom_data(Walk *walk, Phase *phase, CustomData custom);
Position read_position(Walk *walk);
Origin read_origin(Walk *walk);

/* Appends the ids in an array to the phase's links, and returns how many. */
uint32_t read_links(Walk *walk, Phase *phase, uint32_t *first);

/* schedule.c */
void read_schedule(Walk *walk, Phase *phase);

/* sequence.c: a phase's `blocks` */
void read_sequence(Walk *walk, Phase *phase);

/* ranges.c: its `register_allocation`; and [first, end], where first > end for anything else
 */
void read_allocation(Walk *walk, Allocation *allocation);
Extent read_extent(Walk *walk);

/* phase.c: an element of `phases`. Nothing is kept of a graph in which the walk fails. */
void read_phase(Walk *walk, Gathered *gathered);

/* tables.c: any other member of the file, whose key the walk has just read. */
void read_member(Walk *walk, Gathered *gathered);

#endif
