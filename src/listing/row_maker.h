/* row_maker.h: what the tables of a listing share. Their rows are made as they are asked for. */
#ifndef FERMATA_LISTING_ROW_MAKER_H
#define FERMATA_LISTING_ROW_MAKER_H

#include "listing/lens.h"

/* A table embeds this as its first member. */
typedef struct RowMaker {
    Table table;
    Column columns[TABLE_COLUMN_LIMIT];
    Listing *listing;
    Lens lens;   /* its filter is not kept */
    void *items; /* freed with the table, or NULL */

    Value row[TABLE_COLUMN_LIMIT];
    size_t filled;
    Buffer name, label, link; /* for the text of the row being made */
} RowMaker;

typedef Status TableVisit(Table *table, uint64_t first, uint64_t end, RowVisitor *visitor,
                          void *context);

/* `size` bytes, zeroed. NULL when memory runs out. */
void *row_maker_create(Listing *listing, size_t size, Lens lens, TableVisit *visit);

/* Hands the table over, or after a failure destroys it. */
Status row_maker_finish(RowMaker *maker, Status status, Table **table);

void row_maker_add_columns(RowMaker *maker, const Column *columns, size_t count);
/* One for each cause. People get them only where they are few. */
void row_maker_add_cause_columns(RowMaker *maker);

/* For a column with the main cause, which people get where they do not get those. */
const char *main_cause_title(const Listing *listing);

/* These fill the row from left to right. */
static inline void row_put(RowMaker *maker, Value value)
{
    maker->row[maker->filled++] = value;
}

void row_put_label(RowMaker *maker, Site site);
void row_put_counts(RowMaker *maker, const uint64_t *counts);
Status row_emit(RowMaker *maker, RowVisitor *visitor, void *context);

#endif
