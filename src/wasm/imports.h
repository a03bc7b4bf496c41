/* imports.h: all that the module asks of the JavaScript around it, as the object `host`. */
#ifndef FERMATA_WASM_IMPORTS_H
#define FERMATA_WASM_IMPORTS_H

#include "base/host.h"

#define IMPORT(name) __attribute__((import_module("host"), import_name(#name))) host_##name

double IMPORT(milliseconds)(void);

/* A Regex is any number but 0. For a wrong pattern it is 0, and the two texts of `size` bytes are
 * filled in. The engine behind it must take linear time: JavaScript's own does not. */
Regex *IMPORT(compile_regex)(const char *pattern, size_t pattern_size, bool ignore_case,
                             char *reason, char *fragment, size_t size);
/* Unless `span` is NULL, it gets the match's start and end, in bytes. */
bool IMPORT(match_regex)(const Regex *regex, const char *text, size_t size, uint32_t span[2]);
void IMPORT(free_regex)(Regex *regex);

/* A Spill is any number but 0. Bytes are appended, and their position is returned. */
enum {
    SPILL_IS_FULL = -1,
    SPILL_HAS_FAILED = -2,
};
Spill *IMPORT(open_spill)(void);
double IMPORT(write_spill)(Spill *spill, const void *bytes, uint32_t size);
bool IMPORT(read_spill)(Spill *spill, double position, void *bytes, uint32_t size);
void IMPORT(close_spill)(Spill *spill);

/* A Database is any number but 0. A query gives the size of its batch of cells, which are then
 * taken; or below 0, and `room` has the words for its failure. */
Database *IMPORT(open_database)(void);
void IMPORT(extend_database)(Database *database, const char *bytes, size_t size);
int32_t IMPORT(query_database)(Database *database, const char *query, size_t query_size, char *room,
                               size_t room_size);
void IMPORT(take_cells)(Database *database, char *room);
void IMPORT(close_database)(Database *database);

/* The size of the notes kept under a key. Unless `room` is NULL, it gets their bytes. A browser's
 * storage answers later, so the caller may have to fetch them and make its request again. */
enum {
    NOTES_ARE_ABSENT = -1,
    NOTES_ARE_NOT_AT_HAND = -2,
};
int32_t IMPORT(read_notes)(const char *key, size_t key_size, char *room);
void IMPORT(write_notes)(const char *bytes, size_t size);
/* Where they are kept, for people. */
void IMPORT(locate_notes)(char *room, size_t size);

#endif
