/* samples.h: the rows of a table of samples, and how they meet instructions.
 *
 * Rows are sorted by scope and address, and each routine then walks along those of the scopes that
 * can mean it. So matching is linear in rows and instructions, and no instruction is indexed. */
#ifndef FERMATA_LISTING_SAMPLES_H
#define FERMATA_LISTING_SAMPLES_H

#include "listing/drafts.h"
#include "listing/listing.h"

typedef enum Addressing {
    ADDRESSING_LISTED,   /* as the disassembly has it */
    ADDRESSING_RELATIVE, /* from the start of the function */
    ADDRESSING_PAGE,     /* only the low bits, which loading a program does not change */
} Addressing;

enum {
    PAGE_MASK = 0xFFF,
    SCOPE_BITS = 29,
};

/* Where a row says that it is. An empty name fits any. */
typedef struct Scope {
    Str symbol;
    Str binary;
    Addressing addressing;
    uint16_t start_bits; /* if relative: the function's address, under PAGE_MASK */

    uint32_t next_namesake;  /* one more than its number, or 0 */
    uint32_t next_neighbour; /* likewise, with the same start_bits */
    size_t first_row;
    size_t end_row;
    bool has_routine;
    Str title;
} Scope;

typedef struct SampleRow {
    uint64_t address;
    CodeLine *line; /* that it matches, unless it is ambiguous */
    Tally tally;
    unsigned scope : SCOPE_BITS;
    unsigned fit : 2; /* of that line's routine */
    unsigned is_ambiguous : 1;
} SampleRow;

typedef struct Samples {
    Listing *listing;
    ARRAY_OF(SampleRow) rows;
    ARRAY_OF(Scope) scopes;
    Interner scope_keys;
    Interner symbols;
    IdMap first_scopes;     /* from a symbol's number to one more than a scope's */
    IdMap first_neighbours; /* from start_bits, likewise */
    IdMap recent_rows;
    Buffer key;
    uint32_t last_scope;
    Arena arena;
} Samples;

Samples samples_make(Listing *listing);
void samples_free(Samples *samples);

/* Only the first four members count. Text is copied. */
Status samples_enter_scope(Samples *samples, Scope scope, uint32_t *number);

/* The counts of a new row, zeroed; they are good until the next. */
Status samples_add_row(Samples *samples, uint32_t scope, uint64_t address, uint64_t **counts);

/* The same for input that repeats its places: mostly the counts of a row that there is already. */
Status samples_find_row(Samples *samples, uint32_t scope, uint64_t address, uint64_t **counts);

/* After the last row. Rows of one place become one. */
void samples_sort(Samples *samples);

void samples_match(Samples *samples, const Draft *draft);

/* After the last routine: gives a row to its line, or to the listing as a stray. */
Status samples_credit(Samples *samples, const SampleRow *row);

#endif
