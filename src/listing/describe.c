/* describe.c: a listing for the page: its causes, its ranked routines, or one routine's outline. */
#include "listing/describe.h"

#include "listing/answers.h"
#include "listing/arrows.h"
#include "text/json_writer.h"

enum {
    STRIP_BAND_LIMIT = 512,
    LISTED_ROUTINE_LIMIT = 1000,
};

void describe_cost(const Listing *listing, const Lens *lens, Tally tally, uint64_t peak,
                   Buffer *out)
{
    uint64_t weight = listing_weigh(listing, tally, lens->cause);
    json_put_count(out, "cost", weight);
    if (!weight)
        return;
    json_put_real(out, "share", (double)weight / (double)lens_total(listing, lens));
    json_put_real(out, "bar", (double)weight / (double)peak);
    json_put_count(out, "heat", heat_color(weight, peak));
    json_begin_array(out, "counts");
    for (size_t i = 0; i < listing->cause_count; i++)
        json_put_count(out, NULL, listing_counts(listing, tally)[i]);
    json_end_array(out);
}

static Status describe_whole(Listing *listing, const Lens *lens, Params *params, Buffer *out)
{
    (void)params;
    const Routine *hottest = lens_hottest_routine(listing, lens);
    size_t waits = listing->wait_cause;
    json_put_c(out, "routine_title", listing->words->routine);
    json_put_c(out, "cause_title", listing->words->cause);
    json_put_c(out, "unit", listing->words->unit);
    json_put_c(out, "wait_cause", waits == ALL_CAUSES ? NULL : listing->causes[waits].name);
    json_put_count(out, "total", lens_total(listing, lens));
    json_put_count(out, "unmatched", listing_pick(listing, listing->stray_totals, lens->cause));
    if (hottest)
        json_put_text(out, "hottest", hottest->name);
    json_begin_array(out, "causes");
    for (size_t i = 0; i < listing->cause_count; i++) {
        json_begin_object(out, NULL);
        json_put_c(out, "name", listing->causes[i].name);
        json_put_c(out, "meaning", listing->causes[i].meaning);
        json_put_c(out, "remedy", listing->causes[i].remedy);
        json_put_count(out, "slot", listing->causes[i].color);
        json_put_count(out, "total", listing->totals[i]);
        json_end_object(out);
    }
    json_end_array(out);
    return STATUS_OK;
}

static void describe_routine(const Listing *listing, const Lens *lens, const Routine *routine,
                             uint64_t peak, Buffer *out)
{
    json_put_text(out, "name", routine->name);
    json_put_text(out, "detail", routine->detail);
    json_put_count(out, "instructions", routine->instruction_count);
    describe_cost(listing, lens, routine->tally, peak, out);
}

static Status describe_routines(Listing *listing, const Lens *lens, Params *params, Buffer *out)
{
    uint64_t first = params_u64(params, "first", 0);
    uint64_t count = params_u64(params, "count", 0);
    const Lens by_words = {.cause = lens->cause, .filter = lens->filter};
    RankedRoutines ranked = {0};
    Status status = lens_rank_routines(listing, &by_words, &ranked);
    json_put_count(out, "count", ranked.count);
    json_put_count(out, "first", first);
    json_begin_array(out, "routines");
    for (uint64_t i = first; i < ranked.count && i - first < MIN(count, LISTED_ROUTINE_LIMIT);
         i++) {
        json_begin_object(out, NULL);
        describe_routine(listing, lens, ranked.items[i].routine, ranked.items[0].weight, out);
        json_end_object(out);
    }
    json_end_array(out);
    memory_free(listing->host, ranked.items);
    return status;
}

/* A band shows the hottest line in it, so one hot line among a million stays in sight. */
static void describe_strip(const Listing *listing, const Lens *lens, const Routine *routine,
                           Buffer *out)
{
    uint64_t peak = lens_peak(listing, lens, routine);
    uint64_t bands = MIN(routine->line_count, STRIP_BAND_LIMIT);
    json_begin_array(out, "strip");
    for (uint64_t band = 0, line = 0; band < bands; band++) {
        uint64_t most = 0;
        for (; line < (band + 1) * routine->line_count / bands; line++) {
            uint64_t weight = listing_weigh(listing, routine->lines[line].tally, lens->cause);
            most = MAX(most, weight);
        }
        json_put_count(out, NULL, most ? heat_color(most, peak) : 0);
    }
    json_end_array(out);
}

static Status describe_outline(Listing *listing, const Lens *lens, Params *params, Buffer *out)
{
    const Routine *routine;
    Flow *flow;
    TRY(lens_require_routine(listing, lens, params->error, &routine));
    TRY(listing_flow(listing, routine, &flow));
    TRY(flow_lay_out_arrows(flow));
    describe_routine(listing, lens, routine, listing_weigh(listing, routine->tally, lens->cause),
                     out);
    uint64_t highest = 0;
    for (uint32_t line = 0; line < routine->line_count; line++)
        highest = MAX(highest, routine->lines[line].address);
    json_put_count(out, "line_count", routine->line_count);
    json_put_count(out, "hottest_line", listing_hottest_line(listing, routine, lens->cause));
    json_put_count(out, "lanes", flow->lane_count);
    value_write_json(out, &(Column){.name = "highest_offset", .type = VALUE_ADDRESS},
                     value_whole(highest));
    describe_strip(listing, lens, routine, out);
    return STATUS_OK;
}

Status listing_describe(void *model, Params *params, Buffer *out)
{
    static const char *const names[] = {"whole", "routines", "outline", "lines", NULL};
    static Status (*const parts[])(Listing *, const Lens *, Params *, Buffer *) = {
        describe_whole, describe_routines, describe_outline, describe_lines};
    size_t part = params_choice(params, "part", names);
    Lens lens;
    TRY(lens_from_params(model, params, &lens));
    return parts[part](model, &lens, params, out);
}
