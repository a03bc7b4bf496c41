#include "timeline/ranks/rank.h"

#include "timeline/lane_index.h"
#include "timeline/scope.h"

static const Range all_time = {INT64_MIN, INT64_MAX};

Rank *rank_create(Host *host, Str file)
{
    Rank *rank = MEMORY_NEW(host, Rank);
    if (!rank)
        return NULL;
    *rank = (Rank){.party.number = UNKNOWN_RANK, .host = host, .texts = buffer_make(host)};
    rank->file = rank_keep_text(rank, file);
    if (!rank->texts.failed)
        return rank;
    rank_destroy(rank);
    return NULL;
}

static size_t lane_count(const Rank *rank)
{
    return rank->lanes.count + DIRECTION_COUNT;
}

/* Those of the calls, then the bands. */
static Lane *lane_at(Rank *rank, size_t number)
{
    return number < rank->lanes.count ? &rank->lanes.items[number]
                                      : &rank->bands[number - rank->lanes.count];
}

static void tally_free(Tally *tally, Host *host)
{
    memory_free(host, tally->costs);
    memory_free(host, tally->counts);
    *tally = (Tally){0};
}

void rank_destroy(Rank *rank)
{
    if (!rank)
        return;
    Host *host = rank->host;
    for (size_t i = 0; i < lane_count(rank); i++) {
        memory_free(host, lane_at(rank, i)->slices.items);
        lane_index_destroy(host, lane_at(rank, i)->index);
    }
    memory_free(host, rank->lanes.items);
    memory_free(host, rank->stacks.items);
    memory_free(host, rank->counters.items);
    memory_free(host, rank->observables.items);
    readings_free(&rank->readings, host);
    tally_free(&rank->whole, host);
    tally_free(&rank->part, host);
    party_free(&rank->party, host);
    buffer_free(&rank->texts);
    memory_free(host, rank);
}

Text rank_keep_text(Rank *rank, Str text)
{
    Text kept = {rank->texts.size, text.size};
    buffer_append(&rank->texts, text);
    return kept;
}

/* Each name is written into its place, since the way leads only from the leaf to the root. */
void append_stack_path(Buffer *out, const Rank *rank, uint32_t stack, bool from_leaf)
{
    const Stack *stacks = rank->stacks.items;
    size_t size = stacks[0].name.size;
    for (uint32_t each = stack; each; each = stacks[each].caller)
        size += stacks[each].name.size + 1;
    char *room = buffer_reserve(out, size);
    if (!room)
        return;
    memset(room, from_leaf ? '<' : ';', size);
    for (size_t done = 0; done <= size; stack = stacks[stack].caller) {
        Str name = rank_text(rank, stacks[stack].name);
        if (name.size)
            memcpy(room + (from_leaf ? done : size - done - name.size), name.data, name.size);
        done += name.size + 1;
    }
    out->size += size;
}

/* Costs */

static void tally_lane(const Rank *rank, const Lane *lane, Tally *tally)
{
    Range span = {number_add_saturating(tally->span.first, rank->placed_shift),
                  number_add_saturating(tally->span.end, rank->placed_shift)};
    Stretch within = lane_within(lane, span);
    for (uint32_t i = within.first; i < within.end; i++) {
        const Slice *slice = &lane->slices.items[i];
        StackCosts *costs = &tally->costs[slice->label - rank->placed_label];
        uint64_t length = (uint64_t)(MIN(slice->end, span.end) - MAX(slice->start, span.first));
        if (!costs->calls++ || length > costs->longest_length) {
            costs->longest_length = length;
            costs->longest = i;
        }
        costs->total += length;
    }
}

/* A step that the span cuts gives it a share, as if its counters had risen evenly. */
static void tally_readings(const Readings *readings, Tally *tally)
{
    const int64_t *times = readings->times;
    Range span = tally->span;
    size_t first = readings_ended_by(readings, 0, number_subtract_saturating(span.first, 1));
    for (size_t step = first; step < readings->count && times[step] < span.end; step++) {
        double share = 1;
        if (times[step] < span.first || times[step + 1] > span.end)
            share = (double)number_distance(MAX(times[step], span.first),
                                            MIN(times[step + 1], span.end)) /
                    (double)(times[step + 1] - times[step]);
        double *sums = tally->counts + readings->stacks[step] * readings->width;
        for (size_t column = 0; column < readings->width; column++)
            sums[column] += readings->rows[step * readings->width + column] * share;
    }
}

static Status make_tally(const Rank *rank, Range span, Tally *tally)
{
    size_t count = rank->stacks.count;
    tally_free(tally, rank->host);
    StackCosts *costs = memory_allocate_zeroed(rank->host, count, sizeof *costs);
    *tally = (Tally){
        span, costs,
        memory_allocate_zeroed(rank->host, count, rank->readings.width * sizeof *tally->counts)};
    if (!costs || !tally->counts) {
        tally_free(tally, rank->host);
        return STATUS_NO_MEMORY;
    }
    for (size_t depth = 0; depth < rank->lanes.count; depth++)
        tally_lane(rank, &rank->lanes.items[depth], tally);
    costs[0].total = number_distance(MAX(span.first, 0), MIN(span.end, rank->end));
    for (size_t stack = 0; stack < count; stack++)
        costs[stack].self = costs[stack].total;
    for (size_t stack = 1; stack < count; stack++) {
        StackCosts *caller = &costs[rank->stacks.items[stack].caller];
        caller->self -= costs[stack].total;
        caller->calls_made += costs[stack].calls;
    }
    tally_readings(&rank->readings, tally);
    return STATUS_OK;
}

Status rank_tally(Rank *rank, Range span, const Tally **tally)
{
    Range own = {number_subtract_saturating(span.first, rank->placed_shift),
                 number_subtract_saturating(span.end, rank->placed_shift)};
    *tally = own.first <= 0 && own.end > rank->end ? &rank->whole : &rank->part;
    if (*tally == &rank->whole ||
        (rank->part.costs && rank->part.span.first == own.first && rank->part.span.end == own.end))
        return STATUS_OK;
    return make_tally(rank, own, &rank->part);
}

/* Sealing */

/* Messages that overlap make one band, so that the bands of a direction fit in one lane. */
static Status make_bands(Rank *rank, Direction direction)
{
    const Mailbag *bag = &rank->party.bags[direction];
    Lane *lane = &rank->bands[direction];
    Slice *last = NULL;
    for (size_t i = 0; i < bag->list.count; i++) {
        const Message *message = &bag->list.items[i];
        if (last && (message->start < last->end || message->start == last->start)) {
            last->end = MAX(last->end, message->end);
            continue;
        }
        Slice band = {message->start, message->end, rank_band_label(rank, direction) & INT32_MAX,
                      false, ++rank->last_serial};
        TRY(ARRAY_APPEND(rank->host, &lane->slices, band));
        last = &lane->slices.items[lane->slices.count - 1];
    }
    return STATUS_OK;
}

/* A stack's own time is exact only if that of all its callees is. */
static void judge_stacks(Rank *rank)
{
    Stack *stacks = rank->stacks.items;
    stacks[0].estimates = rank->is_unfinished ? ESTIMATED_ALL : ESTIMATED_SELF;
    for (size_t i = 1; i < rank->stacks.count; i++) {
        if (stacks[i].is_precise && stacks[i].paired_calls && !stacks[i].has_guessed_edge)
            continue;
        stacks[i].estimates = ESTIMATED_ALL;
        stacks[stacks[i].caller].estimates |= ESTIMATED_SELF;
    }
}

static Landmark landmark_of(Str function)
{
    if (str_is(function, "MPI_Init") || str_is(function, "MPI_Init_thread"))
        return LANDMARK_INIT;
    return str_is(function, "MPI_Barrier") ? LANDMARK_BARRIER : LANDMARK_COUNT;
}

static Landmark landmark_of_stack(const Rank *rank, uint32_t stack)
{
    return landmark_of(rank_text(rank, rank->stacks.items[stack].name));
}

/* The end of the first such call in the lane, which has one, if that end came. */
static Value find_first_exit(const Rank *rank, size_t lane, Landmark landmark)
{
    const Slice *call = rank->lanes.items[lane].slices.items;
    while (landmark_of_stack(rank, call->label) != landmark)
        call++;
    return value_if(!call->is_incomplete, value_time(call->end));
}

static void find_landmark_calls(Rank *rank)
{
    bool was_searched[CALL_DEPTH_LIMIT][LANDMARK_COUNT] = {0};
    for (uint32_t stack = 1; stack < rank->stacks.count; stack++) {
        Landmark landmark = landmark_of_stack(rank, stack);
        size_t lane = rank->stacks.items[stack].depth - 1;
        if (landmark == LANDMARK_COUNT || !rank->whole.costs[stack].calls ||
            was_searched[lane][landmark])
            continue;
        was_searched[lane][landmark] = true;
        Value exit = find_first_exit(rank, lane, landmark);
        Value *first = &rank->landmarks[landmark];
        if (exit.known && (!first->known || exit.time < first->time))
            *first = exit;
    }
}

/* In it, a rank sends to every rank and receives from every rank, so none can leave early. */
static Value find_first_collective(const Rank *rank)
{
    const Mailbag *receives = &rank->party.bags[DIRECTION_RECEIVE];
    const Mailbag *sends = &rank->party.bags[DIRECTION_SEND];
    size_t send = 0;
    for (size_t i = 0; rank->job_size && i + rank->job_size <= receives->list.count; i++) {
        const Message *first = &receives->list.items[i];
        if (first->tag >= 0 || first[rank->job_size - 1].start != first->start)
            continue;
        while (send < sends->list.count && sends->list.items[send].start < first->start)
            send++;
        size_t last = send + rank->job_size - 1;
        if (last < sends->list.count && sends->list.items[last].start == first->start)
            return value_time(first->end);
    }
    return (Value){0};
}

Status rank_seal(Rank *rank)
{
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        TRY(ARRAY_FIT(rank->host, &rank->party.bags[direction].list));
        mailbag_seal(&rank->party.bags[direction]);
        TRY(make_bands(rank, direction));
    }
    for (size_t i = 0; i < lane_count(rank); i++)
        TRY(ARRAY_FIT(rank->host, &lane_at(rank, i)->slices));
    judge_stacks(rank);
    TRY(make_tally(rank, all_time, &rank->whole));
    find_landmark_calls(rank);
    rank->landmarks[LANDMARK_COLLECTIVE] = find_first_collective(rank);
    return buffer_status(&rank->texts);
}

/* Placing */

static Status index_lanes(Rank *rank)
{
    for (size_t i = 0; i < lane_count(rank); i++) {
        Lane *lane = lane_at(rank, i);
        lane_index_destroy(rank->host, lane->index);
        lane->index = NULL;
        TRY(lane_index_grow(rank->host, lane, NULL, &lane->index, &(size_t){SIZE_MAX}));
    }
    return STATUS_OK;
}

Status rank_place(Rank *rank)
{
    int64_t shift = rank->party.shift - rank->placed_shift;
    uint32_t label = rank->party.first_label - rank->placed_label;
    if (rank->is_indexed && !shift && !label)
        return STATUS_OK;
    for (size_t i = 0; i < lane_count(rank); i++) {
        Lane *lane = lane_at(rank, i);
        for (size_t place = 0; place < lane->slices.count; place++) {
            Slice *slice = &lane->slices.items[place];
            slice->start += shift;
            slice->end += shift;
            slice->label = (slice->label + label) & INT32_MAX;
        }
    }
    rank->placed_shift = rank->party.shift;
    rank->placed_label = rank->party.first_label;
    Status status = index_lanes(rank);
    rank->is_indexed = status == STATUS_OK;
    return status;
}
