/* program.h: the RISC-V routine that each hardware thread runs, for ever.
 *
 * No values are computed. An instruction says only what decides its timing:
 * the registers it uses, where it touches memory, and how often it branches. */
#ifndef MODEL_PROGRAM_H
#define MODEL_PROGRAM_H

#include <stdint.h>

enum {
    MAX_THREADS = 2,
    MAX_SOURCES = 2,
    INSTRUCTION_BYTES = 4,
};

/* Sizes of a routine's data: an array it reads in order and a heap it visits at random. */
enum {
    ARRAY_BYTES = 64 << 10,     /* fits in L2 */
    SMALL_HEAP_BYTES = 4 << 10, /* fits in L1 */
    LARGE_HEAP_BYTES = 2 << 20, /* fits in neither */
    HEAP_RECORD_BYTES = 16,
};

/* The registers the routines use. ZERO also stands for "none": nothing waits for it. */
/* clang-format off */
typedef enum Register {
    ZERO, RA,
    A0, A1, A2, A3, A4, A5,
    S1, S2, S3, S4, S5, S6, S7,
    T0, T1, T2, T3,
    REGISTER_COUNT
} Register;
/* clang-format on */

typedef enum Kind {
    KIND_INTEGER,
    KIND_MULTIPLY,
    KIND_LOAD,
    KIND_STORE,
    KIND_BRANCH,
    KIND_JUMP, /* calls and returns too: each function has one caller */
} Kind;

typedef enum Access {
    ACCESS_NONE,
    ACCESS_NEXT_ELEMENT, /* of the array */
    ACCESS_NEW_RECORD,   /* anywhere in the heap */
    ACCESS_SAME_RECORD,  /* as the last heap access */
} Access;

typedef struct Instruction {
    const char *text;
    Kind kind;
    Register destination;
    Register sources[MAX_SOURCES];
    Access access;
    uint32_t offset;        /* of the field, in a heap record */
    uint32_t target;        /* of a branch or jump */
    unsigned taken_percent; /* of a branch */
} Instruction;

typedef struct Routine {
    const Instruction *code;
    uint32_t code_address;
    uint32_t code_bytes;
    uint32_t entry;
    uint32_t array_address;
    uint32_t element_bytes;
    uint32_t heap_address;
} Routine;

/* Needs thread < MAX_THREADS. */
const Routine *program_routine(unsigned thread);

/* Of any thread. NULL where there is none. */
const Instruction *program_instruction_at(uint64_t address);

#endif
