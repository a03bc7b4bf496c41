/* nsys_queries.h: asks an Nsight Systems database for the rows of nsys_rows.h, a batch at a time.
 *
 * Versions differ, so it first asks which tables and columns there are. What is missing is null. */
#ifndef FERMATA_TIMELINE_READ_NSYS_QUERIES_H
#define FERMATA_TIMELINE_READ_NSYS_QUERIES_H

#include "timeline/read/nsys_rows.h"

typedef struct NsysQueries {
    Host *host;
    Error *error;
    Database *database;
    bool is_whole;   /* the host has all of it, and needs no bytes */
    Interner schema; /* "table", "table.column" and "table.column key", in lower case */
    bool has_schema;
    bool is_asking;
    size_t table; /* NSYS_TABLE_COUNT after the last */
    Buffer text;
    Buffer cells;
} NsysQueries;

/* `path` may be empty. Close it also after a failure; zeroed is as good as closed. */
Status nsys_queries_open(NsysQueries *queries, Host *host, Str path, Error *error);
void nsys_queries_close(NsysQueries *queries);

/* The file's bytes, before the first batch. */
Status nsys_queries_feed(NsysQueries *queries, Str chunk);

/* Sets `cells` to some rows of `table`, or to none; or moves on to the next table. */
Status nsys_queries_next(NsysQueries *queries);

/* Whether it has any table that such a database has. Needs the schema. */
bool nsys_queries_know_any_table(const NsysQueries *queries);

#endif
