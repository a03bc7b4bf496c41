/* drawn_matches.c: which matches have a drawing that reaches into a window. */
#include "pipeline/search/matches.h"

typedef struct Gathering {
    const Matches *matches;
    bool hides_flushed;
    Range rows;
    Range cycles;
    Drawn *drawn;
} Gathering;

Range matches_drawn_rows(const Matches *matches, const Reach *reach, bool hides_flushed)
{
    const DrawOptions *options = &matches->drawing;
    uint64_t row_count = row_counts_shown(matches->pipeline->pages.total, hides_flushed);
    Span span = options->is_of_phases ? SPAN_BOTH : options->span;
    uint64_t pad = options->is_of_phases ? 0 : options->row_pad;
    pad = span == SPAN_ALL ? row_count : MIN(pad, row_count);
    uint64_t first =
        spot_shown(span == SPAN_TARGET ? reach->targets[0] : reach->sources[0], hides_flushed);
    uint64_t last =
        spot_shown(span == SPAN_SOURCE ? reach->sources[1] : reach->targets[1], hides_flushed);
    first -= MIN(first, pad);
    return (Range){(int64_t)first, (int64_t)MAX(MIN(last + 1 + pad, row_count), first + 1)};
}

static bool meets(const Gathering *gathering, const Reach *reach)
{
    Range rows = matches_drawn_rows(gathering->matches, reach, gathering->hides_flushed);
    return rows.first < gathering->rows.end && rows.end > gathering->rows.first &&
           reach->cycles.low < gathering->cycles.end &&
           reach->cycles.high >= gathering->cycles.first;
}

static bool lies_within(const Gathering *gathering, const Reach *reach)
{
    Range rows = matches_drawn_rows(gathering->matches, reach, gathering->hides_flushed);
    return rows.first >= gathering->rows.first && rows.end <= gathering->rows.end &&
           reach->cycles.low >= gathering->cycles.first &&
           reach->cycles.high < gathering->cycles.end;
}

static Status gather_match(void *context, const Value *row)
{
    const Gathering *gathering = context;
    uint64_t number;
    Match match = match_from_row(row, &number);
    Reach reach = match_reach(&match);
    if (!meets(gathering, &reach) || gathering->drawn->count++ >= DRAWN_LIMIT)
        return STATUS_OK;
    return stored_table_append(gathering->drawn->first, row);
}

Status matches_gather_drawn(const Search *search, Params *params, Drawn *drawn)
{
    const Matches *matches = (const Matches *)search;
    const Range all = {INT64_MIN, INT64_MAX};
    Gathering gathering = {matches, params_bool(params, "hide_flushed", false),
                           params_range(params, "rows", all), params_range(params, "cycles", all),
                           drawn};
    TRY(params_status(params));
    for (size_t i = 0; i < matches->blocks.count; i++) {
        const FiledBlock *block = &matches->blocks.items[i];
        if (drawn->count >= DRAWN_LIMIT && lies_within(&gathering, &block->reach))
            drawn->count += block->count;
        else if (meets(&gathering, &block->reach))
            TRY(table_slice_visit(table_slice(search->found, block->first, block->count),
                                  gather_match, &gathering));
    }
    return STATUS_OK;
}
