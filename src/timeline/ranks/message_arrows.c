/* message_arrows.c: a job's messages as arrows over the lanes. */
#include "timeline/ranks/job.h"
#include "timeline/ranks/rank_rows.h"
#include "timeline/ranks/traffic.h"

enum {
    ARROW_LIMIT = 400
};

typedef struct Archer {
    const LaneChart *chart;
    const Parties *parties;
    Range rows; /* in sight */
    Range times;
    Ink ink;
    bool is_for_selection;
} Archer;

static bool find_row(const Archer *archer, Letter letter, uint64_t *row)
{
    const Outline *outline = &archer->chart->outline;
    const Rank *rank = outline->timeline->job->shown.items[letter.party->domain];
    return outline_row_of(
        outline, (Level){letter.party->domain, rank->band_tracks[letter.direction], 0}, row);
}

static Box point_of(const Archer *archer, Letter letter, uint64_t row)
{
    int64_t time = letter.direction == DIRECTION_SEND ? letter.message->start : letter.message->end;
    Box strip = lane_chart_row(archer->chart, row, 1);
    double x = viewport_x(&archer->chart->painter.viewport, time + letter.party->shift);
    return box_across((Box){.y = strip.y + strip.height / 2}, x, x);
}

/* Whether it was begun within a call that was searched for. Selecting a call greys no arrow: they
 * tell who waits for it. */
static bool is_marked(const Archer *archer, Letter letter)
{
    const Sieve *marked = archer->chart->painter.marked;
    if (!marked || archer->is_for_selection || params_has(archer->chart->params, "highlight"))
        return true;
    const Rank *rank = archer->chart->outline.timeline->job->shown.items[letter.party->domain];
    uint32_t stack = letter.message->stack;
    while (stack && !marked->filter.labels[rank->party.first_label + stack])
        stack = rank->stacks.items[stack].caller;
    return stack != 0;
}

/* Where both sides are in sight, it is the receiver that draws it. The pairs of a collective are
 * made up, so only the selection has them. */
static Status draw_arrow(const Archer *archer, Letter letter)
{
    Letter partner;
    uint64_t own_row;
    uint64_t other_row;
    if (letter.message->peer == letter.party->number ||
        (letter.message->tag < 0 && !archer->is_for_selection))
        return STATUS_OK;
    TRY(letter_find_partner(archer->parties, archer->chart->painter.text.host, letter, &partner));
    if (!partner.message || !find_row(archer, letter, &own_row) ||
        !find_row(archer, partner, &other_row))
        return STATUS_OK;
    bool sends = letter.direction == DIRECTION_SEND;
    if (sends && !archer->is_for_selection && (int64_t)other_row >= archer->rows.first &&
        (int64_t)other_row < archer->rows.end &&
        message_overlaps(partner.party, partner.message, archer->times))
        return STATUS_OK;
    Box from = sends ? point_of(archer, letter, own_row) : point_of(archer, partner, other_row);
    Box to = sends ? point_of(archer, partner, other_row) : point_of(archer, letter, own_row);
    Ink ink = archer->ink;
    if (!is_marked(archer, letter) && !is_marked(archer, partner))
        ink.opacity = UNMARKED_OPACITY;
    scene_arrow(archer->chart->painter.scene, (Box){from.x, from.y, to.x - from.x, to.y - from.y},
                ink);
    return STATUS_OK;
}

/* Counts the messages of a party that overlap the times, up to a limit; or draws them. */
static Status shoot(const Archer *archer, Party *party, Direction direction, size_t *count,
                    bool draws)
{
    Stretch near = party_messages_near(party, direction, archer->times);
    for (uint32_t i = near.end; i > near.first && *count <= ARROW_LIMIT; i--) {
        Letter letter = {party, direction, &party->bags[direction].list.items[i - 1]};
        if (!message_overlaps(party, letter.message, archer->times))
            continue;
        ++*count;
        if (draws)
            TRY(draw_arrow(archer, letter));
    }
    return STATUS_OK;
}

static Status shoot_in_sight(const Archer *archer, size_t *count, bool draws)
{
    const Outline *outline = &archer->chart->outline;
    *count = 0;
    if (archer->rows.first >= archer->rows.end)
        return STATUS_OK;
    uint32_t first = outline_band_at(outline, (uint64_t)archer->rows.first)->level.domain;
    uint32_t last = outline_band_at(outline, (uint64_t)archer->rows.end - 1)->level.domain;
    for (uint32_t domain = first; domain <= last; domain++) {
        for (Direction each = 0; outline->scope.domains[domain] && each < DIRECTION_COUNT; each++)
            TRY(shoot(archer, archer->parties->items[domain], each, count, draws));
    }
    return STATUS_OK;
}

Status draw_message_arrows(const LaneChart *chart, const Place *selected)
{
    Timeline *timeline = chart->outline.timeline;
    const Viewport *viewport = &chart->painter.viewport;
    Archer archer = {chart, .rows = viewport_rows(viewport, chart->area, chart->outline.row_count),
                     .times = viewport_times(viewport, chart->area),
                     .ink = {SLOT_ENVELOPE, selected ? 0.5 : 1, 0, 0}};
    TRY(timeline_parties(timeline, &archer.parties));
    size_t count;
    TRY(shoot_in_sight(&archer, &count, false));
    if (count <= ARROW_LIMIT && params_bool(chart->params, "arrows", true))
        TRY(shoot_in_sight(&archer, &count, true));
    if (!selected)
        return STATUS_OK;
    Party *party = archer.parties->items[lane_track(timeline, selected->lane)->domain];
    archer.times = slice_times(timeline_slice(timeline, *selected));
    archer.ink = ink_solid(SLOT_TEXT);
    archer.is_for_selection = true;
    for (Direction each = 0; each < DIRECTION_COUNT; each++) {
        if (job_shows_messages(timeline, *selected, each))
            TRY(shoot(&archer, party, each, &(size_t){0}, true));
    }
    return STATUS_OK;
}
