/* SQLite reads through a descriptor of ours. So it can write, lock or leave no file, and a spooled
 * database needs no name, and goes even after a crash. */
#include "native/database.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cells.h"

/* The file may be hostile. */
static const char settings[] =
    "PRAGMA trusted_schema=OFF; PRAGMA cell_size_check=ON; PRAGMA temp_store=MEMORY";

struct Database {
    sqlite3_vfs system; /* first, so that it leads back here */
    char name[32];
    int file;
    Spill *spool; /* that owns the file, unless it is the user's */
    sqlite3 *connection;
    sqlite3_stmt *statement;
};

typedef struct Opened {
    sqlite3_file base;
    int file;
} Opened;

static int read_file(sqlite3_file *opened, void *bytes, int size, sqlite3_int64 position)
{
    ssize_t count = pread(((Opened *)opened)->file, bytes, (size_t)size, position);
    if (count < 0)
        return SQLITE_IOERR_READ;
    memset((char *)bytes + count, 0, (size_t)(size - count));
    return count == size ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

static int measure_file(sqlite3_file *opened, sqlite3_int64 *size)
{
    struct stat facts;
    if (fstat(((Opened *)opened)->file, &facts) != 0)
        return SQLITE_IOERR_FSTAT;
    *size = facts.st_size;
    return SQLITE_OK;
}

static int leave_open(sqlite3_file *opened)
{
    (void)opened;
    return SQLITE_OK;
}

static int refuse_control(sqlite3_file *opened, int operation, void *argument)
{
    (void)opened, (void)operation, (void)argument;
    return SQLITE_NOTFOUND;
}

static int say_immutable(sqlite3_file *opened)
{
    (void)opened;
    return SQLITE_IOCAP_IMMUTABLE;
}

static int open_file(sqlite3_vfs *system, const char *name, sqlite3_file *opened, int flags,
                     int *granted)
{
    static const sqlite3_io_methods methods = {.iVersion = 1,
                                               .xClose = leave_open,
                                               .xRead = read_file,
                                               .xFileSize = measure_file,
                                               .xFileControl = refuse_control,
                                               .xDeviceCharacteristics = say_immutable};
    (void)name;
    bool is_database = flags & SQLITE_OPEN_MAIN_DB;
    *(Opened *)opened = (Opened){{is_database ? &methods : NULL}, ((Database *)system)->file};
    if (granted)
        *granted = SQLITE_OPEN_READONLY;
    return is_database ? SQLITE_OK : SQLITE_CANTOPEN;
}

static int connect(Database *database)
{
    snprintf(database->name, sizeof database->name, "fermata-%d", database->file);
    database->system = *sqlite3_vfs_find(NULL);
    database->system.zName = database->name;
    database->system.szOsFile = sizeof(Opened);
    database->system.xOpen = open_file;
    int result = sqlite3_vfs_register(&database->system, false);
    if (result == SQLITE_OK)
        result = sqlite3_open_v2("/trace", &database->connection,
                                 SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, database->name);
    if (result == SQLITE_OK)
        result = sqlite3_exec(database->connection, settings, NULL, NULL, NULL);
    return result;
}

/* -1 unless it is a regular file that holds a database as it is. */
static int open_in_place(const char *path)
{
    struct stat facts;
    if (!path || stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return -1;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    char head[sizeof SQLITE_MAGIC - 1];
    if (file < 0 || (pread(file, head, sizeof head, 0) == sizeof head &&
                     memcmp(head, SQLITE_MAGIC, sizeof head) == 0))
        return file;
    close(file);
    return -1;
}

Status database_open(SpillSpace *space, const char *path, Database **database, bool *is_whole)
{
    Database opened = {.file = open_in_place(path)};
    *is_whole = opened.file >= 0;
    if (!*is_whole) {
        TRY(spill_file_open(space, &opened.spool));
        opened.file = spill_file_descriptor(opened.spool);
    }
    *database = malloc(sizeof **database);
    if (*database)
        **database = opened;
    else if (opened.spool)
        spill_file_close(opened.spool);
    else
        close(opened.file);
    return *database ? STATUS_OK : STATUS_NO_MEMORY;
}

Status database_extend(Host *host, Database *database, Str bytes)
{
    (void)host;
    return spill_file_append(database->spool, bytes);
}

static void append_row(sqlite3_stmt *statement, Buffer *cells)
{
    for (int i = 0, count = sqlite3_column_count(statement); i < count; i++) {
        sqlite3_value *value = sqlite3_column_value(statement, i);
        int type = sqlite3_value_type(value);
        Cell cell = {.type = CELL_NULL};
        if (type == SQLITE_INTEGER)
            cell = (Cell){CELL_INTEGER, .integer = sqlite3_value_int64(value)};
        if (type == SQLITE_FLOAT)
            cell = (Cell){CELL_REAL, .real = sqlite3_value_double(value)};
        if (type == SQLITE_TEXT) {
            cell = (Cell){CELL_TEXT, .text.data = (const char *)sqlite3_value_text(value)};
            cell.text.size = cell.text.data ? (size_t)sqlite3_value_bytes(value) : 0;
        }
        cell_append(cells, cell);
    }
}

static void end_query(Database *database)
{
    sqlite3_finalize(database->statement);
    database->statement = NULL;
}

Status database_query(Host *host, Database *database, Str query, Buffer *cells, Error *error)
{
    (void)host;
    int result = database->connection ? SQLITE_OK : connect(database);
    if (result == SQLITE_OK && query.size) {
        end_query(database);
        result = sqlite3_prepare_v2(database->connection, query.data, (int)query.size,
                                    &database->statement, NULL);
    }
    while (database->statement && cells->size < DATABASE_BATCH_SIZE && !cells->failed &&
           (result = sqlite3_step(database->statement)) == SQLITE_ROW)
        append_row(database->statement, cells);
    if (result == SQLITE_DONE)
        end_query(database);
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return STATUS_OK;
    if (result == SQLITE_NOMEM)
        return STATUS_NO_MEMORY;
    return FAIL(error, STATUS_UNREADABLE, "%s", sqlite3_errstr(result));
}

void database_close(Host *host, Database *database)
{
    (void)host;
    end_query(database);
    sqlite3_close(database->connection);
    if (database->name[0])
        sqlite3_vfs_unregister(&database->system);
    if (database->spool)
        spill_file_close(database->spool);
    else
        close(database->file);
    free(database);
}
