/* projection.h: a table seen without some of its columns. */
#ifndef FERMATA_STORE_PROJECTION_H
#define FERMATA_STORE_PROJECTION_H

#include "store/table.h"

/* `table` is not to be destroyed, and lasts as long as this struct and the source. */
typedef struct Projection {
    Table table;
    Table *source;
    Column columns[TABLE_COLUMN_LIMIT];
    size_t places[TABLE_COLUMN_LIMIT]; /* of each in the source */
} Projection;

/* `left_out` ends with NULL. A name that the source lacks is passed over. */
void projection_init(Projection *projection, Table *source, const char *const *left_out);

#endif
