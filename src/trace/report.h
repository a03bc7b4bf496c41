/* report.h: some named figures and a few small tables.
 *
 * A kind answers `summary` and `inspect` with one, and the terminal, JSON, CSV and the page's
 * panels all come from it. A field or section with no title is only for programs, which
 * want the same members every time. Failure is sticky: report_status says whether all was added. */
#ifndef FERMATA_TRACE_REPORT_H
#define FERMATA_TRACE_REPORT_H

#include "base/arena.h"
#include "store/stored_table.h"

typedef struct Field {
    Column column;
    Value value;
} Field;

typedef struct Section {
    const char *name;
    const char *title;
    StoredTable *rows;
} Section;

typedef struct Report {
    Cache *cache;
    Arena arena; /* for text that the report refers to */
    Str title;
    ARRAY_OF(Field) fields;
    ARRAY_OF(Section) sections;
    Status status;
} Report;

Report report_make(Cache *cache);
void report_free(Report *report);
Status report_status(const Report *report);

/* Text is copied. */
void report_add(Report *report, Column column, Value value);
void report_add_count(Report *report, const char *name, const char *title, Value count);

/* Rows go to the section begun last. */
void report_begin_section(Report *report, const char *name, const char *title,
                          const Column *columns, size_t column_count);
void report_add_row(Report *report, const Value *row);

/* Members of an open object: one for each field, and an array of rows for each section. */
Status report_write_json(const Report *report, Buffer *out);

/* Members of an open object, with the titles, types and units that a panel needs. */
Status report_describe(const Report *report, Buffer *out);

Status report_write_text(const Report *report, Buffer *out);

/* The fields, as one row. */
Status report_write_csv(const Report *report, bool with_header, Buffer *out);

#endif
