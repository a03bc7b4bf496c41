/* figure_ranking.c: the costliest routines, as a picture that stands alone. */
#include "listing/answers.h"
#include "listing/figure.h"

static void draw_ranked(Figure *figure, const RankedRoutines *ranked)
{
    const Listing *listing = figure->listing;
    size_t count = MIN(ranked->count, (size_t)(figure->body.height / ROW_HEIGHT));
    uint64_t unmatched = listing_pick(listing, listing->stray_totals, figure->lens.cause);
    figure->peak = count ? ranked->items[0].weight : 0;
    figure_fit_rows(figure, count);
    figure_title(figure, str_from_c(listing->words->routines),
                 lens_total(listing, &figure->lens) - unmatched, " matched");
    Pen pen = figure_pen_at(figure, -1.2);
    figure_cost_headings(figure, &pen);
    for (size_t i = 0; i < count; i++) {
        const Routine *routine = ranked->items[i].routine;
        pen = figure_pen_at(figure, (double)i);
        figure_cost(figure, &pen, routine->tally);
        figure_words(figure, &pen, routine->name, SLOT_TEXT);
        figure_words(figure, &pen, routine->detail, SLOT_MUTED);
    }
}

static Status draw_ranking(Figure *figure, Params *params, const Overlays *overlays)
{
    (void)params;
    (void)overlays;
    RankedRoutines ranked = {0};
    Status status = lens_rank_routines(figure->listing, &figure->lens, &ranked);
    if (status == STATUS_OK)
        draw_ranked(figure, &ranked);
    memory_free(figure->listing->host, ranked.items);
    return status;
}

Status listing_draw_ranking(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    return figure_draw(draw_ranking, model, params, overlays, scene);
}
