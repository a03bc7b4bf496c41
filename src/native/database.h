/* database.h: the Host's databases, through libsqlite3. See base/host.h. */
#ifndef FERMATA_NATIVE_DATABASE_H
#define FERMATA_NATIVE_DATABASE_H

#include "base/buffer.h"
#include "native/spill_file.h"

Status database_open(SpillSpace *space, const char *path, Database **database, bool *is_whole);
Status database_extend(Host *host, Database *database, Str bytes);
Status database_query(Host *host, Database *database, Str query, Buffer *cells, Error *error);
void database_close(Host *host, Database *database);

#endif
