#include "timeline/ranks/traffic.h"

#include <stdlib.h>

#include "timeline/analyses.h"

enum {
    POSITION_BITS = 25,
    POWER_BITS = 5,
};

const char *const quantity_names[] = {"bytes", "count", "time", "bandwidth", "wait", NULL};
const char *const aggregate_names[] = {"total", "minimum", "mean", "maximum", NULL};

Status traffic_from_params(Traffic *traffic, Timeline *timeline, Params *params, Sides usual)
{
    static const char *const directions[] = {"sends", "receives", "both", NULL};
    *traffic = (Traffic){.timeline = timeline, .sides = usual};
    if (params_has(params, "direction"))
        traffic->sides = (Sides)params_choice(params, "direction", directions);
    TRY(timeline_parties(timeline, &traffic->parties));
    TRY(scope_from_params(&traffic->scope, timeline, params));
    return focus_from_params(&traffic->focus, timeline, params, true);
}

void traffic_free(Traffic *traffic)
{
    scope_free(&traffic->scope);
    focus_free(&traffic->focus, traffic->timeline->workspace.host);
}

Stretch traffic_stretch(const Traffic *traffic, const Party *party, Direction direction)
{
    bool is_wanted = traffic->sides == SIDES_BOTH ||
                     (traffic->sides == SIDES_SENDS) == (direction == DIRECTION_SEND);
    if (!is_wanted || !traffic->scope.domains[party->domain])
        return (Stretch){0};
    return party_messages_near(party, direction, traffic->scope.span);
}

/* Volumes */

void volume_add(Volume *volume, const Volume *more)
{
    if (more->measured) {
        volume->low = volume->measured ? MIN(volume->low, more->low) : more->low;
        volume->high = MAX(volume->high, more->high);
    }
    volume->count += more->count;
    volume->bytes = number_sum_saturating(volume->bytes, more->bytes);
    volume->time = number_sum_saturating(volume->time, more->time);
    volume->measured += more->measured;
    volume->sum += more->sum;
}

static double bandwidth(uint64_t bytes, uint64_t nanoseconds)
{
    return (double)bytes * 1e9 / (double)nanoseconds;
}

Value volume_value(const Volume *volume, Quantity quantity, Aggregate aggregate)
{
    if (!volume->measured)
        return (Value){0};
    if (quantity == QUANTITY_BANDWIDTH && aggregate == AGGREGATE_TOTAL)
        return value_real(bandwidth(volume->bytes, volume->time));
    const double values[] = {volume->sum, volume->low, volume->sum / (double)volume->measured,
                             volume->high};
    return value_real(values[quantity == QUANTITY_COUNT ? AGGREGATE_TOTAL : aggregate]);
}

static Status measure(const Traffic *traffic, Quantity quantity, Letter letter, Volume *volume)
{
    Letter partner = {0};
    if (quantity == QUANTITY_WAIT || letter.direction == DIRECTION_RECEIVE)
        TRY(letter_find_partner(traffic->parties, traffic->timeline->workspace.host, letter,
                                &partner));
    *volume =
        (Volume){1, letter_bytes(letter, partner), message_length(letter.message), .measured = 1};
    switch (quantity) {
    case QUANTITY_BYTES:
        volume->sum = (double)volume->bytes;
        break;
    case QUANTITY_COUNT:
        volume->sum = 1;
        break;
    case QUANTITY_TIME:
        volume->sum = (double)volume->time;
        break;
    case QUANTITY_BANDWIDTH:
        volume->measured = volume->time > 0;
        volume->sum = volume->measured ? bandwidth(volume->bytes, volume->time) : 0;
        break;
    case QUANTITY_WAIT:
        volume->measured = partner.message != NULL;
        volume->sum = volume->measured ? (double)letter_wait(letter, partner) : 0;
        break;
    }
    volume->low = volume->high = volume->sum;
    return STATUS_OK;
}

/* The matrix */

/* `places` has each pair's cell, plus one. */
static Status add_letter(Matrix *matrix, const Traffic *traffic, Letter letter, IdMap *places)
{
    int32_t sender = letter_sender(letter);
    int32_t receiver = letter_receiver(letter);
    uint64_t pair = (uint64_t)(uint32_t)sender << 32 | (uint32_t)receiver;
    size_t place = (size_t)id_map_get(places, pair);
    MatrixCell cell = {sender, receiver, {0}};
    TRY(measure(traffic, matrix->quantity, letter, &cell.volume));
    if (!place || !matrix->cells.items) {
        TRY(ARRAY_APPEND(places->host, &matrix->cells, cell));
        return id_map_set(places, pair, matrix->cells.count);
    }
    volume_add(&matrix->cells.items[place - 1].volume, &cell.volume);
    return STATUS_OK;
}

static int compare_cells(const void *left, const void *right)
{
    const MatrixCell *one = left;
    const MatrixCell *other = right;
    int order = ORDER(one->sender, other->sender);
    return order ? order : ORDER(one->receiver, other->receiver);
}

static Status fill(Matrix *matrix, const Traffic *traffic, IdMap *places)
{
    for (size_t i = 0; i < traffic->parties->count * DIRECTION_COUNT; i++) {
        Letter letter = {traffic->parties->items[i / DIRECTION_COUNT], i % DIRECTION_COUNT, NULL};
        Stretch near = traffic_stretch(traffic, letter.party, letter.direction);
        for (uint32_t place = near.first; place < near.end; place++) {
            letter.message = &letter.party->bags[letter.direction].list.items[place];
            if (traffic_has(traffic, letter))
                TRY(add_letter(matrix, traffic, letter, places));
        }
    }
    if (matrix->cells.count)
        qsort(matrix->cells.items, matrix->cells.count, sizeof(MatrixCell), compare_cells);
    return STATUS_OK;
}

void matrix_destroy(Matrix *matrix, Host *host)
{
    if (matrix)
        memory_free(host, matrix->cells.items);
    memory_free(host, matrix);
}

static Status keep_matrix(const Traffic *traffic, Quantity quantity)
{
    const Timeline *timeline = traffic->timeline;
    Host *host = timeline->workspace.host;
    Matrix **kept = &timeline->analyses->matrix;
    const uint64_t parts[] = {(uint64_t)traffic->scope.span.first,
                              (uint64_t)traffic->scope.span.end,
                              str_hash(scope_choice(&traffic->scope)),
                              traffic->focus.key,
                              traffic->sides,
                              quantity,
                              timeline_is_settled(timeline)};
    uint64_t key = str_hash((Str){(const char *)parts, sizeof parts});
    if (*kept && (*kept)->key == key)
        return STATUS_OK;
    matrix_destroy(*kept, host);
    *kept = MEMORY_NEW(host, Matrix);
    if (!*kept)
        return STATUS_NO_MEMORY;
    **kept = (Matrix){.quantity = quantity, .sides = traffic->sides};
    IdMap places = id_map_make(host);
    Status status = fill(*kept, traffic, &places);
    id_map_free(&places);
    (*kept)->key = status == STATUS_OK ? key : ~key;
    return status;
}

Status matrix_get(Timeline *timeline, Params *params, const Matrix **matrix)
{
    Quantity quantity = (Quantity)params_choice(params, "quantity", quantity_names);
    /* Only a job's messages have sizes. */
    if (!timeline->job && !params_has(params, "quantity"))
        quantity = QUANTITY_COUNT;
    Traffic traffic;
    Status status = traffic_from_params(&traffic, timeline, params, SIDES_SENDS);
    if (status == STATUS_OK)
        status = keep_matrix(&traffic, quantity);
    traffic_free(&traffic);
    *matrix = timeline->analyses->matrix;
    return status;
}

/* Blocks */

uint64_t block_hit(uint32_t sender, uint32_t receiver, unsigned power)
{
    return (((uint64_t)sender << POSITION_BITS | receiver) << POWER_BITS | power) + 1;
}

Block block_from_params(Params *params)
{
    const Range all = {0, INT32_MAX};
    const uint64_t position_mask = (1U << POSITION_BITS) - 1;
    uint64_t hit = params_u64(params, "cell", 0);
    if (!hit--) {
        Range senders = params_range(params, "senders", all);
        return (Block){senders, params_range(params, "receivers", all)};
    }
    int64_t side = INT64_C(1) << hit % (1U << POWER_BITS);
    int64_t receiver = (int64_t)(hit >> POWER_BITS & position_mask);
    int64_t sender = (int64_t)(hit >> (POWER_BITS + POSITION_BITS) & position_mask);
    return (Block){{sender, sender + side}, {receiver, receiver + side}};
}
