/* logs.h: traces for tests to load. Where a log is written out, | stands for a tab. */
#ifndef FERMATA_TESTS_LOGS_H
#define FERMATA_TESTS_LOGS_H

#include "support/fixture.h"

#define KANATA "Kanata|0004\n"
#define O3 "O3PipeView:"

/* A few ops that use every kind of line in their format, without a warning. */
extern const char varied_kanata_log[];
extern const char varied_o3_log[];

void append_written(Buffer *log, const char *written);
Fixture *load_written(const char *written, Setup setup);
/* Loads the log, and frees it. */
Fixture *load_and_free(Buffer *log);

/* Kanata ops `first` up to `end`, with no phases, each retired as soon as it is fetched. */
void append_brief_ops(Buffer *log, uint64_t first, uint64_t end);

/* What fermata-model writes when given `options`: the trace, or its true figures as JSON. */
Buffer model_log(const char *options);
Buffer model_answers(const char *options);

#endif
