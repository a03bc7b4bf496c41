#include "store/projection.h"

typedef struct Visit {
    const Projection *projection;
    RowVisitor *visitor;
    void *context;
} Visit;

static Status project_row(void *context, const Value *row)
{
    const Visit *visit = context;
    Value kept[TABLE_COLUMN_LIMIT];
    for (size_t i = 0; i < visit->projection->table.column_count; i++)
        kept[i] = row[visit->projection->places[i]];
    return visit->visitor(visit->context, kept);
}

static Status visit_rows(Table *table, uint64_t first, uint64_t end, RowVisitor *visitor,
                         void *context)
{
    const Projection *projection = (Projection *)table;
    return projection->source->visit(projection->source, first, end, project_row,
                                     &(Visit){projection, visitor, context});
}

void projection_init(Projection *projection, Table *source, const char *const *left_out)
{
    size_t count = 0;
    for (size_t i = 0; i < source->column_count; i++) {
        if (str_is_among(str_from_c(source->columns[i].name), left_out))
            continue;
        projection->columns[count] = source->columns[i];
        projection->places[count++] = i;
    }
    projection->source = source;
    projection->table = (Table){projection->columns, count, source->row_count, visit_rows, NULL};
}
