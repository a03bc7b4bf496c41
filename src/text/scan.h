/* scan.h: finding bytes many at a time. All the SIMD in the program is behind this. */
#ifndef FERMATA_TEXT_SCAN_H
#define FERMATA_TEXT_SCAN_H

#include <stddef.h>
#include <stdint.h>

enum {
    SCAN_BLOCK_SIZE = 8192, /* the text and its offsets fit the first-level cache together */
    SCAN_SLACK = 64,        /* entries that a scanner may scribble on after its last offset */
    SCANNER_LIMIT = 3,
};

/* Two bytes of a word, and how far apart they are. Letters are lower case, and match either. */
typedef struct BytePair {
    char first;
    char last;
    uint16_t distance;
} BytePair;

typedef struct Scanner {
    const char *name;
    /* Writes the offset of each '\n' and returns how many. Needs size <= SCAN_BLOCK_SIZE, and
     * room for size + SCAN_SLACK offsets. */
    size_t (*find_newlines)(const char *text, size_t size, uint16_t *offsets);
    /* The first offset at which the pair may start, or `size`. It misses none, but may take a sign
     * for another that differs from it as a capital does from its letter. */
    size_t (*find_pair)(const char *text, size_t size, BytePair pair);
} Scanner;

/* Every form that this processor runs, the fastest first and the portable one last. */
size_t scanners_available(Scanner scanners[SCANNER_LIMIT]);

#endif
