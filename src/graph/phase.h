/* phase.h: the program as one pass of the compiler left it.
 *
 * All four forms share one shape: nodes, the edges that feed them and, except in a sea of nodes,
 * blocks. So selecting, searching, drawing and exporting exist once. Nodes, edges and blocks refer
 * to each other by index; an `id` is the compiler's own number, for people and for anchors. */
#ifndef FERMATA_GRAPH_PHASE_H
#define FERMATA_GRAPH_PHASE_H

#include "base/memory.h"

/* The number of a string in the Compilation. 0 is the empty one. */
typedef uint32_t TextId;

#define NO_INDEX UINT32_MAX

enum {
    NO_OFFSET = -1,
    NOT_INLINED = -1,
    POSITIONS_PER_INSTRUCTION = 4, /* of a live range: two for the gap, two for the instruction */
};

typedef enum PhaseForm {
    FORM_SEA,        /* a sea of nodes, in order of id; it has no blocks */
    FORM_TURBOSHAFT, /* in these three, each block's nodes stand together, as they are run */
    FORM_SCHEDULE,
    FORM_SEQUENCE, /* a node is an instruction or a phi; its label names its operands */
} PhaseForm;

typedef struct Position {
    int32_t offset;   /* in the script, in UTF-16 units; for WebAssembly, in bytes; or NO_OFFSET */
    int32_t inlining; /* or NOT_INLINED */
} Position;

typedef struct Origin {
    uint32_t node;    /* the id of the node that was being rewritten, or NO_INDEX */
    int32_t bytecode; /* its own or else its origin's, recursively; or NO_OFFSET */
    TextId reducer;
    TextId phase;
} Origin;

typedef struct Node {
    uint32_t id;
    TextId opcode;
    TextId label; /* one line, of any length: the opcode and its options */
    TextId title; /* the long label; of an instruction, what its operands are */
    TextId type;
    TextId properties; /* or Turboshaft's effects */
    TextId detail;     /* counts of inputs and outputs; of an instruction, the moves before it */
    Position position;
    Origin origin;
    uint32_t block;       /* or NO_INDEX */
    uint32_t first_input; /* in Phase.edges */
    uint32_t input_count;
    uint32_t first_use; /* in Phase.uses */
    uint32_t use_count;
    bool is_control;
    bool is_dead;
    bool is_unnumbered; /* a sequence's phi: its id is ours, and is not shown */
} Node;

typedef enum EdgeType {
    EDGE_VALUE,
    EDGE_CONTEXT,
    EDGE_FRAME_STATE,
    EDGE_EFFECT,
    EDGE_CONTROL,
    EDGE_TYPE_COUNT
} EdgeType;

/* `source` is input number `index` of `target`. Numbers can have gaps. */
typedef struct Edge {
    uint32_t source;
    uint32_t target;
    uint32_t index;
    EdgeType type;
} Edge;

typedef struct Block {
    uint32_t id;
    uint32_t first_node;
    uint32_t node_count;
    uint32_t first_predecessor; /* in Phase.links */
    uint32_t predecessor_count;
    uint32_t first_successor; /* in Phase.links; in the trace's order if it has one */
    uint32_t successor_count;
    bool is_loop; /* its predecessors after the first are back edges */
    bool is_deferred;
} Block;

/* A column that Turboshaft prints beside a graph, such as "Representations". */
typedef struct CustomData {
    TextId name;
    bool is_of_blocks;
    TextId *values; /* one for each node, or block */
} CustomData;

/* From `first` up to, and without, `end`. */
typedef struct Extent {
    uint32_t first;
    uint32_t end;
} Extent;

typedef enum Storage {
    STORAGE_NONE,
    STORAGE_REGISTER,
    STORAGE_STACK,
} Storage;

/* Where a value is for some of its life. */
typedef struct RangePiece {
    Storage storage;
    TextId location;  /* "rax", "stack:3", or empty */
    Extent intervals; /* in Allocation.intervals */
    Extent uses;      /* in Allocation.uses */
} RangePiece;

typedef enum RangeClass {
    RANGE_VIRTUAL,
    RANGE_FIXED,
    RANGE_FIXED_DOUBLE,
} RangeClass;

typedef struct LiveRange {
    RangeClass class;
    uint32_t number;
    TextId name; /* "v12", or a fixed range's register */
    bool is_deferred;
    Extent pieces; /* in Allocation.pieces */
} LiveRange;

/* Positions are POSITIONS_PER_INSTRUCTION times an instruction's id, plus 0 to 3. They are as the
 * trace has them: first < end in every interval, but it may lie past the last instruction. */
typedef struct Allocation {
    ARRAY_OF(LiveRange) ranges; /* by class, then number */
    ARRAY_OF(RangePiece) pieces;
    ARRAY_OF(Extent) intervals;
    ARRAY_OF(uint32_t) uses;
} Allocation;

typedef struct Phase {
    uint32_t number; /* its place in the file's list of phases, from 0, where tables count too */
    TextId name;
    PhaseForm form;
    ARRAY_OF(Node) nodes;
    ARRAY_OF(Edge) edges; /* by target, then index */
    uint32_t *uses;       /* the edges' indexes, by source */
    uint32_t *by_id;      /* the nodes' indexes, by id; no two nodes have the same id */
    ARRAY_OF(Block) blocks;
    ARRAY_OF(uint32_t) links; /* blocks' indexes */
    ARRAY_OF(CustomData) custom;
    Allocation allocation; /* of a sequence; it may be empty */
} Phase;

/* "value", "context", "frame-state", "effect", "control", then NULL. */
extern const char *const edge_type_names[EDGE_TYPE_COUNT + 1];

/* As the trace's `type` has them, by PhaseForm, then NULL. */
extern const char *const phase_form_names[];

void phase_free(Host *host, Phase *phase);

/* The index of the node or block with that id, or NO_INDEX. */
uint32_t phase_find_node(const Phase *phase, uint32_t id);
uint32_t phase_find_block(const Phase *phase, uint32_t id);

static inline const Edge *phase_input(const Phase *phase, const Node *node, uint32_t number)
{
    return &phase->edges.items[node->first_input + number];
}

static inline const Edge *phase_use(const Phase *phase, const Node *node, uint32_t number)
{
    return &phase->edges.items[phase->uses[node->first_use + number]];
}

#endif
