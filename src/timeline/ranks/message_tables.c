/* message_tables.c: the communication matrix, and the messages one by one, as tables. */
#include "timeline/kind_parts.h"
#include "timeline/places.h"
#include "timeline/ranks/job.h"
#include "timeline/ranks/traffic.h"

/* The matrix */

enum {
    PLAIN_COLUMN_COUNT = 4
};

#define MATRIX_COLUMNS(unit)                                                                       \
    {                                                                                              \
        {"sender", "Sender", RANK_TYPE, NULL}, {"receiver", "Receiver", RANK_TYPE, NULL},          \
            {"messages", "Messages", VALUE_COUNT, NULL}, {"bytes", "Bytes", VALUE_COUNT, NULL},    \
            {"total", "Total", VALUE_AMOUNT, unit}, {"minimum", "Min", VALUE_AMOUNT, unit},        \
            {"mean", "Mean", VALUE_AMOUNT, unit}, {"maximum", "Max", VALUE_AMOUNT, unit},          \
    }

static const Column matrix_columns[][8] = {
    [QUANTITY_BYTES] = MATRIX_COLUMNS("bytes"), [QUANTITY_COUNT] = MATRIX_COLUMNS("messages"),
    [QUANTITY_TIME] = MATRIX_COLUMNS("ns"),     [QUANTITY_BANDWIDTH] = MATRIX_COLUMNS("bytes/s"),
    [QUANTITY_WAIT] = MATRIX_COLUMNS("ns"),
};

static Status fill_matrix(StoredTable *rows, const Matrix *matrix, const Parties *parties,
                          Block block)
{
    for (size_t i = 0; i < matrix->cells.count; i++) {
        const MatrixCell *cell = &matrix->cells.items[i];
        Value row[COUNT_OF(matrix_columns[0])] = {
            rank_value(cell->sender), rank_value(cell->receiver), value_whole(cell->volume.count),
            value_whole(cell->volume.bytes)};
        for (Aggregate each = AGGREGATE_TOTAL; each <= AGGREGATE_MAXIMUM; each++)
            row[PLAIN_COLUMN_COUNT + each] = volume_value(&cell->volume, matrix->quantity, each);
        if (block_has(block, matrix_position(parties, cell->sender),
                      matrix_position(parties, cell->receiver)))
            TRY(stored_table_append(rows, row));
    }
    return STATUS_OK;
}

/* It has a quantity's statistics only if one is asked for. */
Status timeline_make_matrix(void *model, Params *params, Table **table)
{
    Timeline *timeline = model;
    Block block = block_from_params(params);
    const Matrix *matrix;
    const Parties *parties;
    TRY(matrix_get(timeline, params, &matrix));
    TRY(timeline_parties(timeline, &parties));
    size_t count =
        params_has(params, "quantity") ? COUNT_OF(matrix_columns[0]) : PLAIN_COLUMN_COUNT;
    StoredTable *rows =
        stored_table_create(timeline->workspace.cache, matrix_columns[matrix->quantity], count);
    if (!rows)
        return STATUS_NO_MEMORY;
    *table = &rows->table;
    Status status = fill_matrix(rows, matrix, parties, block);
    if (status != STATUS_OK)
        table_destroy(*table);
    return status;
}

/* Messages */

static const Column message_columns[] = {
    {"at", "At", VALUE_SPAN, "ns"},
    {"direction", "Direction", VALUE_TEXT, NULL},
    {"sender", "Sender", RANK_TYPE, NULL},
    {"receiver", "Receiver", RANK_TYPE, NULL},
    {"bytes", "Bytes", VALUE_COUNT, NULL},
    {"duration", "Time (est.)", VALUE_SPAN, "ns"},
    {"estimated_wait", "Wait (est.)", VALUE_SPAN, "ns"},
    {"tag", "Tag", VALUE_TIME, NULL},
    {"function", "Function", VALUE_TEXT, NULL},
    {"type", "Type", VALUE_TEXT, NULL},
    {"start", NULL, VALUE_TIME, NULL},
    {"end", NULL, VALUE_TIME, NULL},
    {"anchor", NULL, VALUE_LINK, NULL},
};

typedef struct MessageTable {
    Table table;
    Traffic traffic;
    Block block;
    uint64_t *ends; /* by party and direction: the rows up to and with its own */
    Linker linker;
} MessageTable;

static Str type_name(int32_t type)
{
    static const char *const names[] = {
        "MPI_CHAR",
        "MPI_SHORT",
        "MPI_INT",
        "MPI_LONG",
        "MPI_LONG_LONG_INT",
        "MPI_LONG_LONG",
        "MPI_SIGNED_CHAR",
        "MPI_UNSIGNED_CHAR",
        "MPI_UNSIGNED_SHORT",
        "MPI_UNSIGNED",
        "MPI_UNSIGNED_LONG",
        "MPI_UNSIGNED_LONG_LONG",
        "MPI_FLOAT",
        "MPI_DOUBLE",
        "MPI_LONG_DOUBLE",
        "MPI_WCHAR",
        "MPI_C_BOOL",
        "MPI_INT8_T",
        "MPI_INT16_T",
        "MPI_INT32_T",
        "MPI_INT64_T",
        "MPI_UINT8_T",
        "MPI_UINT16_T",
        "MPI_UINT32_T",
        "MPI_UINT64_T",
        "MPI_C_COMPLEX",
        "MPI_C_FLOAT_COMPLEX",
        "MPI_C_DOUBLE_COMPLEX",
        "MPI_C_LONG_DOUBLE_COMPLEX",
        "MPI_INTEGER",
        "MPI_LOGICAL",
        "MPI_REAL",
        "MPI_DOUBLE_PRECISION",
        "MPI_COMPLEX",
        "MPI_CHARACTER",
        "MPI_BYTE",
        "MPI_PACKED",
    };
    if (type == -1)
        return STR("derived");
    return (uint32_t)type < COUNT_OF(names) ? str_from_c(names[type]) : STR("unknown");
}

static Status visit_letter(MessageTable *table, Letter letter, RowVisitor *visitor, void *context)
{
    const Timeline *timeline = table->traffic.timeline;
    const Message *message = letter.message;
    int64_t shift = letter.party->shift;
    bool is_mpi = timeline->job;
    Letter partner;
    TRY(letter_find_partner(table->traffic.parties, timeline->workspace.host, letter, &partner));
    Value row[] = {
        value_whole(number_distance(timeline->start, message->start + shift)),
        value_text(letter.direction == DIRECTION_SEND ? STR("send") : STR("receive")),
        rank_value(letter_sender(letter)),
        rank_value(letter_receiver(letter)),
        value_if(is_mpi, value_whole(letter_bytes(letter, partner))),
        value_whole(message_length(message)),
        is_mpi && partner.message ? value_whole(letter_wait(letter, partner)) : (Value){0},
        value_if(is_mpi, value_time(message->tag)),
        value_text(label_name(timeline, letter_label(letter))),
        value_if(is_mpi, value_text(type_name(message->type))),
        value_time(message->start + shift),
        value_time(message->end + shift),
        link_to_slice(&table->linker, letter_place(timeline, letter)),
    };
    TRY(linker_status(&table->linker));
    return visitor(context, row);
}

/* Bags are numbered by party, then by direction. */
static Letter letter_in_bag(const MessageTable *table, size_t bag)
{
    return (Letter){table->traffic.parties->items[bag / DIRECTION_COUNT], bag % DIRECTION_COUNT,
                    NULL};
}

/* Moves on to the next message of its bag that is listed. */
static bool find_next(const MessageTable *table, Letter *letter, Stretch *rest)
{
    const Parties *parties = table->traffic.parties;
    while (rest->first < rest->end) {
        letter->message = &letter->party->bags[letter->direction].list.items[rest->first++];
        if (block_has(table->block, matrix_position(parties, letter_sender(*letter)),
                      matrix_position(parties, letter_receiver(*letter))) &&
            traffic_has(&table->traffic, *letter))
            return true;
    }
    return false;
}

static Status visit_messages(Table *base, uint64_t first, uint64_t end, RowVisitor *visitor,
                             void *context)
{
    MessageTable *table = (MessageTable *)base;
    for (size_t bag = 0; first < end; bag++) {
        if (table->ends[bag] <= first)
            continue;
        Letter letter = letter_in_bag(table, bag);
        Stretch rest = traffic_stretch(&table->traffic, letter.party, letter.direction);
        for (uint64_t row = bag ? table->ends[bag - 1] : 0;
             row < end && find_next(table, &letter, &rest); row++) {
            if (row >= first)
                TRY(visit_letter(table, letter, visitor, context));
        }
        first = table->ends[bag];
    }
    return STATUS_OK;
}

static void destroy_messages(Table *base)
{
    MessageTable *table = (MessageTable *)base;
    Host *host = table->traffic.timeline->workspace.host;
    traffic_free(&table->traffic);
    linker_free(&table->linker);
    memory_free(host, table->ends);
    memory_free(host, table);
}

static uint64_t count_bag(const MessageTable *table, size_t bag, bool lists_all)
{
    Letter letter = letter_in_bag(table, bag);
    Stretch rest = traffic_stretch(&table->traffic, letter.party, letter.direction);
    uint32_t position = matrix_position(table->traffic.parties, letter.party->number);
    Range own = letter.direction == DIRECTION_SEND ? table->block.senders : table->block.receivers;
    if (lists_all)
        return rest.end - rest.first;
    uint64_t count = 0;
    while (position >= own.first && position < own.end && find_next(table, &letter, &rest))
        count++;
    return count;
}

static Status count_messages(MessageTable *table, Timeline *timeline, Params *params)
{
    table->block = block_from_params(params);
    TRY(traffic_from_params(&table->traffic, timeline, params, SIDES_BOTH));
    size_t bag_count = table->traffic.parties->count * DIRECTION_COUNT;
    bool lists_all = !table->traffic.focus.labels && !params_has(params, "span") &&
                     !params_has(params, "cell") && !params_has(params, "senders") &&
                     !params_has(params, "receivers");
    table->ends = memory_allocate(timeline->workspace.host, bag_count, sizeof *table->ends);
    if (!table->ends)
        return STATUS_NO_MEMORY;
    for (size_t bag = 0; bag < bag_count; bag++)
        table->ends[bag] = table->table.row_count += count_bag(table, bag, lists_all);
    return STATUS_OK;
}

Status timeline_make_messages(void *model, Params *params, Table **made)
{
    Timeline *timeline = model;
    MessageTable *table = MEMORY_NEW(timeline->workspace.host, MessageTable);
    if (!table)
        return STATUS_NO_MEMORY;
    table->table =
        (Table){message_columns, COUNT_OF(message_columns), 0, visit_messages, destroy_messages};
    table->linker = linker_make(timeline);
    *made = &table->table;
    Status status = count_messages(table, timeline, params);
    if (status != STATUS_OK)
        destroy_messages(*made);
    return status;
}
