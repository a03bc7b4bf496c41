#include "timeline/read/nsys_queries.h"

/* Views and virtual tables, which would run the file's own code, have no root page. */
static const char schema_query[] =
    "SELECT lower(t.name), lower(t.name || '.' || c.name), "
    "lower(t.name || '.' || c.name || iif(c.pk = 1, ' key', '')) "
    "FROM (SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0 LIMIT -1) AS t, "
    "pragma_table_info(t.name) AS c";

Status nsys_queries_open(NsysQueries *queries, Host *host, Str path, Error *error)
{
    *queries = (NsysQueries){.host = host,
                             .error = error,
                             .schema = interner_make(host),
                             .text = buffer_make(host),
                             .cells = buffer_make(host)};
    return host->open_database(host, path.size ? path.data : NULL, &queries->database,
                               &queries->is_whole);
}

void nsys_queries_close(NsysQueries *queries)
{
    if (!queries->host)
        return;
    if (queries->database)
        queries->host->close_database(queries->host, queries->database);
    interner_free(&queries->schema);
    buffer_free(&queries->text);
    buffer_free(&queries->cells);
}

Status nsys_queries_feed(NsysQueries *queries, Str chunk)
{
    if (queries->is_whole)
        return STATUS_OK;
    return queries->host->extend_database(queries->host, queries->database, chunk);
}

/* `column` may be NULL. */
static bool has(const NsysQueries *queries, const char *table, const char *suffix,
                const char *column)
{
    char key[128];
    size_t size = 0;
    const char *parts[] = {table, suffix, column ? "." : "", column ? column : ""};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        for (const char *byte = parts[i]; *byte; byte++)
            key[size++] = ascii_lower(*byte);
    }
    uint32_t number;
    return interner_find(&queries->schema, (Str){key, size}, &number);
}

/* NULL if the table is absent. */
static const char *find_suffix(const NsysQueries *queries, const char *table)
{
    static const char *const suffixes[] = {"", "_V3", "_V2"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (has(queries, table, suffixes[i], NULL))
            return suffixes[i];
    }
    return NULL;
}

bool nsys_queries_know_any_table(const NsysQueries *queries)
{
    bool knows = find_suffix(queries, "StringIds") || find_suffix(queries, "META_DATA_EXPORT") ||
                 find_suffix(queries, "EXPORT_META_DATA");
    for (size_t i = 0; i < NSYS_TABLE_COUNT; i++)
        knows = knows || find_suffix(queries, nsys_tables[i].name);
    return knows;
}

static bool can_select(const NsysQueries *queries, const NsysTable *table, const char *suffix,
                       const char *column)
{
    bool is_string = column[0] == '@';
    return has(queries, table->name, suffix, column + is_string) &&
           (!is_string ||
            (has(queries, "StringIds", "", "id") && has(queries, "StringIds", "", "value")));
}

/* A copy of the table that a script has made has no key. SQLite makes an index for a join, and
 * would read all of it for each row otherwise. */
static void write_joins(NsysQueries *queries, const NsysTable *table, const char *suffix)
{
    const char *strings = has(queries, "StringIds", "", "id key")
                              ? "StringIds"
                              : "(SELECT id, value FROM StringIds GROUP BY id)";
    for (size_t i = 0; table->columns[i]; i++) {
        if (table->columns[i][0] == '@' && can_select(queries, table, suffix, table->columns[i]))
            buffer_printf(&queries->text, " LEFT JOIN %s AS s%zu ON s%zu.id = e.\"%s\"", strings, i,
                          i, table->columns[i] + 1);
    }
}

static void write_query(NsysQueries *queries, const NsysTable *table, const char *suffix)
{
    Buffer *out = &queries->text;
    out->size = 0;
    for (size_t i = 0; table->columns[i]; i++) {
        buffer_append_c(out, i ? ", " : "SELECT ");
        if (!can_select(queries, table, suffix, table->columns[i]))
            buffer_append_c(out, "NULL");
        else if (table->columns[i][0] == '@')
            buffer_printf(out, "s%zu.value", i);
        else
            buffer_printf(out, "e.\"%s\"", table->columns[i]);
    }
    buffer_printf(out, " FROM %s%s AS e", table->name, suffix);
    write_joins(queries, table, suffix);
}

static Status fetch(NsysQueries *queries, Str query)
{
    Host *host = queries->host;
    Error cause = {0};
    queries->cells.size = 0;
    Status status = host->query_database(host, queries->database, query, &queries->cells, &cause);
    queries->is_asking = queries->cells.size;
    if (status != STATUS_UNREADABLE)
        return status == STATUS_OK ? buffer_status(&queries->cells) : status;
    return FAIL(queries->error, status, "cannot read the database: %s", cause.message);
}

static Status read_schema(NsysQueries *queries)
{
    TRY(fetch(queries, queries->is_asking ? STR("") : str_from_c(schema_query)));
    queries->has_schema = !queries->is_asking;
    Str cells = buffer_str(&queries->cells);
    queries->cells.size = 0;
    uint32_t number;
    for (Cell cell; cell_take(&cells, &cell);)
        TRY(interner_add(&queries->schema, cell.text, &number));
    return STATUS_OK;
}

Status nsys_queries_next(NsysQueries *queries)
{
    if (!queries->has_schema)
        return read_schema(queries);
    const NsysTable *table = &nsys_tables[queries->table];
    const char *suffix = find_suffix(queries, table->name);
    if (queries->is_asking) {
        TRY(fetch(queries, STR("")));
    } else if (suffix) {
        write_query(queries, table, suffix);
        TRY(buffer_status(&queries->text));
        TRY(fetch(queries, buffer_str(&queries->text)));
    }
    queries->table += !queries->is_asking;
    return STATUS_OK;
}
