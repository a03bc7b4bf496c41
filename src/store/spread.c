#include "store/spread.h"

#include "base/number.h"
#include "text/json_writer.h"

#include <inttypes.h>

enum {
    ROWS_PER_STEP = 32768,
    FINEST_PRECISION = 5,
};

const Column spread_columns[SPREAD_COLUMN_COUNT] = {
    {"time", NULL, VALUE_TIME, NULL},
    {"count", NULL, VALUE_COUNT, NULL},
};

/* Like a floating-point number: exact for short distances, and then so many bars to an octave. */
static size_t bar_of_distance(uint64_t distance, unsigned precision)
{
    unsigned length = distance ? 64 - (unsigned)__builtin_clzll(distance) : 0;
    unsigned dropped = length > precision + 1 ? length - precision - 1 : 0;
    return ((size_t)dropped << precision) + (size_t)(distance >> dropped);
}

static uint64_t nearest_in_bar(size_t bar, unsigned precision)
{
    size_t dropped = MAX(bar >> precision, 1) - 1;
    return (uint64_t)(bar - (dropped << precision)) << dropped;
}

static uint64_t farthest_in_bar(size_t bar, unsigned precision)
{
    size_t dropped = MAX(bar >> precision, 1) - 1;
    return nearest_in_bar(bar, precision) + ((UINT64_C(1) << dropped) - 1);
}

static size_t bar_of(const Spread *spread, int64_t value)
{
    return spread->bars_below +
           bar_of_distance(number_distance(spread->origin, value), spread->precision) -
           bar_of_distance(number_distance(value, spread->origin), spread->precision);
}

static Interval bar_interval(const Spread *spread, size_t bar)
{
    bool is_below = bar < spread->bars_below;
    size_t away = is_below ? spread->bars_below - bar : bar - spread->bars_below;
    uint64_t reach = is_below ? number_distance(spread->extent.low, spread->origin)
                              : number_distance(spread->origin, spread->extent.high);
    uint64_t nearest = nearest_in_bar(away, spread->precision);
    uint64_t farthest = MIN(farthest_in_bar(away, spread->precision), reach);
    uint64_t origin = (uint64_t)spread->origin;
    if (is_below)
        return (Interval){(int64_t)(origin - farthest), (int64_t)(origin - nearest)};
    return (Interval){(int64_t)(origin + nearest), (int64_t)(origin + farthest)};
}

static void choose_bars(Spread *spread)
{
    spread->origin = CLAMP(0, spread->extent.low, spread->extent.high);
    spread->precision = FINEST_PRECISION + 1;
    do {
        spread->precision--;
        spread->bars_below =
            bar_of_distance(number_distance(spread->extent.low, spread->origin), spread->precision);
    } while (spread->precision && bar_of(spread, spread->extent.high) >= USUAL_BAR_LIMIT);
}

static void aim(Percentile *percentile, Interval within, uint64_t rank)
{
    percentile->within = within;
    percentile->rank = rank;
    percentile->shift = 0;
    while (number_distance(within.low, within.high) >> percentile->shift >= SPREAD_BUCKETS)
        percentile->shift++;
    memset(percentile->counts, 0, sizeof percentile->counts);
}

static void tally(Percentile *percentile, int64_t value, uint64_t count)
{
    if (value >= percentile->within.low && value <= percentile->within.high)
        percentile->counts[number_distance(percentile->within.low, value) >> percentile->shift] +=
            count;
}

/* After a pass. True when one value is left. */
static bool narrow(Percentile *percentile)
{
    uint64_t rank = percentile->rank;
    uint64_t bucket = 0;
    while (rank >= percentile->counts[bucket])
        rank -= percentile->counts[bucket++];
    int64_t low = (int64_t)((uint64_t)percentile->within.low + (bucket << percentile->shift));
    int64_t high = number_add_saturating(low, (INT64_C(1) << percentile->shift) - 1);
    aim(percentile, (Interval){low, MIN(high, percentile->within.high)}, rank);
    return percentile->within.low == percentile->within.high;
}

void spread_init(Spread *spread, Table *table, uint64_t count, Interval extent)
{
    *spread = (Spread){.table = table, .count = count, .extent = extent, .done = !count};
    if (!count)
        return;
    choose_bars(spread);
    aim(&spread->median, extent, (count - 1) / 2);
    aim(&spread->p99, extent, count - count / 100 - 1);
}

static Status tally_row(void *context, const Value *row)
{
    Spread *spread = context;
    int64_t value = row[0].time;
    uint64_t count = row[1].whole;
    tally(&spread->median, value, count);
    tally(&spread->p99, value, count);
    if (!spread->has_bars)
        spread->bars[bar_of(spread, value)] += count;
    return STATUS_OK;
}

Status spread_step(Spread *spread)
{
    TableSlice slice = table_slice(spread->table, spread->next_row, ROWS_PER_STEP);
    TRY(table_slice_visit(slice, tally_row, spread));
    spread->next_row = slice.end;
    if (slice.end < spread->table->row_count)
        return STATUS_OK;
    bool has_median = narrow(&spread->median);
    spread->done = narrow(&spread->p99) && has_median;
    spread->has_bars = true;
    spread->next_row = 0;
    return STATUS_OK;
}

static void put_figure(const Spread *spread, const char *name, int64_t value, Buffer *out)
{
    value_write_json(out, &(Column){.name = name, .type = VALUE_TIME},
                     value_if(spread->count, value_time(value)));
}

void spread_write_json(const Spread *spread, const char *name, Buffer *out)
{
    json_begin_object(out, name);
    json_put_count(out, "count", spread->count);
    put_figure(spread, "minimum", spread->extent.low, out);
    put_figure(spread, "median", spread->median.within.low, out);
    put_figure(spread, "p99", spread->p99.within.low, out);
    put_figure(spread, "maximum", spread->extent.high, out);
    json_begin_array(out, "histogram");
    for (size_t bar = 0; spread->has_bars && bar <= bar_of(spread, spread->extent.high); bar++) {
        json_begin_object(out, NULL);
        json_put_time(out, "low", bar_interval(spread, bar).low);
        json_put_time(out, "high", bar_interval(spread, bar).high);
        json_put_count(out, "count", spread->bars[bar]);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
}

void spread_write_text(const Spread *spread, Buffer *out)
{
    buffer_printf(
        out,
        "minimum %" PRId64 ", median %" PRId64 ", 99th percentile %" PRId64 ", maximum %" PRId64,
        spread->extent.low, spread->median.within.low, spread->p99.within.low, spread->extent.high);
}
