/* dialect.h: what an instruction does to the flow of control, read from its text. */
#ifndef FERMATA_LISTING_DIALECT_H
#define FERMATA_LISTING_DIALECT_H

#include "listing/lexer.h"

enum {
    TOKEN_LIMIT = 64
};

/* Zeroed means an instruction that just leads to the next. It also leads to any label that it
 * names, which needs no dialect to tell. */
typedef struct Effects {
    bool stops;   /* it never leads to the next */
    bool is_call; /* so its target is no jump */
    bool is_predicated;
    /* A bit for each token of the scoreboard. */
    uint64_t sets;
    uint64_t awaits_result;
    uint64_t awaits_reading;
} Effects;

/* Is given each piece of an instruction in turn, those of its continuations too. */
typedef void Dialect(Effects *effects, Piece piece);

/* Mesa's two syntaxes, and IGC's. */
Dialect intel_gpu_dialect;

/* x86, Arm and RISC-V, as objdump prints them. */
Dialect cpu_dialect;

#endif
