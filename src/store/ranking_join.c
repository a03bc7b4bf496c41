#include "store/ranking_join.h"

#include "base/intern.h"
#include "base/number.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

typedef enum Side {
    SIDE_BEFORE,
    SIDE_AFTER,
    SIDE_COUNT
} Side;

enum {
    JOINED_COLUMN_COUNT = 8 /* the last is `accuracy` */
};

typedef struct Pair {
    uint32_t name;
    double costs[SIDE_COUNT];
    Value anchors[SIDE_COUNT];
    Str doubt; /* the accuracy of a side that is not exact */
} Pair;

typedef struct Joined {
    Table table;
    Column columns[JOINED_COLUMN_COUNT];
    Arena arena;
    Interner names;
    ARRAY_OF(Pair) pairs; /* by the number of the name, until they are sorted */
} Joined;

typedef struct Intake {
    Joined *joined;
    Side side;
    ValueType cost_type;
    size_t name, cost, anchor, accuracy; /* columns */
    bool has_anchor;
    bool has_accuracy;
} Intake;

static double change_of(const Pair *pair)
{
    return pair->costs[SIDE_AFTER] - pair->costs[SIDE_BEFORE];
}

static Status visit(Table *table, uint64_t first, uint64_t end, RowVisitor *visitor, void *context)
{
    const Joined *joined = (Joined *)table;
    for (size_t i = (size_t)first; i < end; i++) {
        const Pair *pair = &joined->pairs.items[i];
        double before = pair->costs[SIDE_BEFORE];
        Value row[JOINED_COLUMN_COUNT] = {
            value_text(interner_text(&joined->names, pair->name)),
            value_real(before),
            value_real(pair->costs[SIDE_AFTER]),
            value_real(change_of(pair)),
            before > 0 ? value_real(change_of(pair) / before) : (Value){0},
            pair->anchors[SIDE_BEFORE],
            pair->anchors[SIDE_AFTER],
            value_text(pair->doubt.size ? pair->doubt : STR("exact")),
        };
        TRY(visitor(context, row));
    }
    return STATUS_OK;
}

static void destroy(Table *table)
{
    Joined *joined = (Joined *)table;
    Host *host = joined->arena.host;
    memory_free(host, joined->pairs.items);
    interner_free(&joined->names);
    arena_free(&joined->arena);
    memory_free(host, joined);
}

static Status take_row(void *context, const Value *row)
{
    const Intake *intake = context;
    Joined *joined = intake->joined;
    uint32_t name;
    TRY(interner_add(&joined->names, row[intake->name].text, &name));
    if (name == joined->pairs.count)
        TRY(ARRAY_APPEND(joined->arena.host, &joined->pairs, (Pair){.name = name}));
    Pair *pair = &joined->pairs.items[name];
    pair->costs[intake->side] += value_as_real(intake->cost_type, row[intake->cost]);
    if (intake->has_accuracy && !str_is(row[intake->accuracy].text, "exact"))
        pair->doubt = arena_copy(&joined->arena, row[intake->accuracy].text);
    if (intake->has_anchor && row[intake->anchor].known && !pair->anchors[intake->side].known)
        pair->anchors[intake->side] =
            value_text(arena_copy(&joined->arena, row[intake->anchor].text));
    return arena_status(&joined->arena);
}

static size_t required_column(const Table *table, Str name)
{
    size_t column;
    table_find_column(table, name, &column);
    assert(column < table->column_count);
    return column;
}

static Status take_side(Joined *joined, Side side, Table *ranking)
{
    Intake intake = {joined, side, .name = required_column(ranking, STR("name")),
                     .cost = required_column(ranking, STR("cost"))};
    intake.cost_type = ranking->columns[intake.cost].type;
    intake.has_anchor = table_find_column(ranking, STR("anchor"), &intake.anchor);
    intake.has_accuracy = table_find_column(ranking, STR("accuracy"), &intake.accuracy);
    if (intake.has_accuracy)
        joined->table.column_count = JOINED_COLUMN_COUNT;
    return table_slice_visit(table_whole(ranking), take_row, &intake);
}

static int compare_changes(const void *left_pair, const void *right_pair)
{
    const Pair *left = left_pair;
    const Pair *right = right_pair;
    int order = ORDER(fabs(change_of(right)), fabs(change_of(left)));
    return order ? order : ORDER(left->name, right->name);
}

static void name_columns(Joined *joined, const Table *ranking)
{
    const char *unit = ranking->columns[required_column(ranking, STR("cost"))].unit;
    const Column columns[JOINED_COLUMN_COUNT] = {
        ranking->columns[required_column(ranking, STR("name"))],
        {"before", "Before", VALUE_AMOUNT, unit},
        {"after", "After", VALUE_AMOUNT, unit},
        {"change", "Change", VALUE_CHANGE, unit},
        {"relative", "Relative", VALUE_SHARE, NULL},
        {"before_anchor", NULL, VALUE_LINK, NULL},
        {"after_anchor", NULL, VALUE_LINK, NULL},
        {"accuracy", "Accuracy", VALUE_TEXT, NULL},
    };
    memcpy(joined->columns, columns, sizeof columns);
}

static Status join(Joined *joined, Table *before, Table *after)
{
    name_columns(joined, before);
    TRY(take_side(joined, SIDE_BEFORE, before));
    TRY(take_side(joined, SIDE_AFTER, after));
    if (joined->pairs.count)
        qsort(joined->pairs.items, joined->pairs.count, sizeof(Pair), compare_changes);
    joined->table.row_count = joined->pairs.count;
    return STATUS_OK;
}

Status ranking_join(Host *host, Table *before, Table *after, Table **joined)
{
    Joined *made = MEMORY_NEW(host, Joined);
    if (!made)
        return STATUS_NO_MEMORY;
    made->table = (Table){made->columns, JOINED_COLUMN_COUNT - 1, 0, visit, destroy};
    made->arena = arena_make(host);
    made->names = interner_make(host);
    Status status = join(made, before, after);
    if (status == STATUS_OK)
        *joined = &made->table;
    else
        destroy(&made->table);
    return status;
}
