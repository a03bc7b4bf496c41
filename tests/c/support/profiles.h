/* profiles.h: stall profiles for tests, as sets of files or as a tar. */
#ifndef FERMATA_TESTS_PROFILES_H
#define FERMATA_TESTS_PROFILES_H

#include "support/fixture.h"

/* A list of them starts with the table of samples, and ends with a zeroed one. */
typedef struct NamedText {
    const char *name;
    const char *text;
} NamedText;

#define FILES(...) ((const NamedText[]){__VA_ARGS__, {0}})

/* An engine whose one trace is a set, with nothing fed yet. */
Fixture *fixture_open_set(Setup setup);
/* Feeds them all, and ends the trace. */
void fixture_feed_files(Fixture *fixture, const NamedText *files);
Fixture *fixture_load_files(const NamedText *files, Setup setup);

/* Plain ustar. */
Buffer tar_of(const NamedText *files);

#endif
