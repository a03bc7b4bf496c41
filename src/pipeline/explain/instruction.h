/* instruction.h: the static instruction that an op executes, as its label tells.
 *
 * Ops are of one instruction if their labels give the same address or, without one, are the same.
 */
#ifndef FERMATA_PIPELINE_EXPLAIN_INSTRUCTION_H
#define FERMATA_PIPELINE_EXPLAIN_INSTRUCTION_H

#include "base/arena.h"
#include "base/id_map.h"
#include "base/memory.h"

enum {
    INSTRUCTION_LIMIT = 1 << 19, /* further ones all become one, called "(other)" */
};

/* The address, or a hash of the text. */
typedef uint64_t InstructionKey;

#define UNLABELLED_KEY UINT64_MAX

InstructionKey instruction_key(Str label);

/* A hash of the first word after the address, or 0: it tells that other code has come there. */
uint64_t instruction_mnemonic(Str label);

/* As much of a label as a list shows. */
Str label_head(Str label);

typedef struct Instruction {
    InstructionKey key;
    bool has_address; /* which the key then is */
    Str name;         /* the address, or else the text */
    Str text;         /* what follows the address in the first label that was met */
} Instruction;

/* Numbered in the order they were met. */
typedef struct Instructions {
    Arena arena;
    IdMap numbers;
    ARRAY_OF(Instruction) list;
} Instructions;

Instructions instructions_make(Host *host);
void instructions_free(Instructions *instructions);

/* The number of the instruction, new or old. `key` is the label's. */
Status instructions_add(Instructions *instructions, InstructionKey key, Str label,
                        uint32_t *number);

#endif
