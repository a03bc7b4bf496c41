/* samples.h: the files that the project keeps, as inputs for tests that try them all. */
#ifndef FERMATA_TESTS_SAMPLES_H
#define FERMATA_TESTS_SAMPLES_H

#include "support/fixture.h"

/* Paths are below the project's root. */
Buffer read_project_file(const char *path);

/* The first 8 MiB, as they were before compression. Returns NULL, or the damage. */
const char *decompress(Str input, size_t chunk_size, Buffer *out);

bool is_of_format(Str input, const Format *format);

typedef void SampleVisitor(void *context, const char *path, Str bytes);

/* Every file below `folder`, which need not exist, as it is stored. */
void visit_project_files(const char *folder, SampleVisitor *visitor, void *context);

/* Every file of the format in tests/data and examples, decompressed. */
void visit_samples(const Format *format, SampleVisitor *visitor, void *context);

/* A few kilobytes in all: first of what tests/fuzz/cases keeps for the format, then of those. There
 * must be one. */
void visit_small_samples(const Format *format, SampleVisitor *visitor, void *context);

#endif
