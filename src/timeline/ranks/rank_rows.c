#include "timeline/ranks/rank_rows.h"

#include <math.h>

#include "text/utf8.h"
#include "timeline/ranks/job.h"
#include "timeline/ranks/traffic.h"

enum {
    ARROW_LIMIT = 400,
    LISTED_MESSAGE_LIMIT = 100,
    BRIEF_PATH_LIMIT = 160,
};

/* A rank in one row */

typedef struct Pixel {
    float covered[2]; /* the share that calls cover: at the depth being read, and the one above */
    Place calls[2];   /* the longest of each */
    float length;     /* of the first of those */
    float own;        /* the most that any depth has had to itself */
    Place call;
} Pixel;

typedef struct Folding {
    const Painter *painter;
    double left;
    size_t width;
    Pixel *pixels;
    uint32_t lane;
} Folding;

static void take_cluster(void *context, const Cluster *cluster)
{
    const Folding *folding = context;
    const Viewport *viewport = &folding->painter->viewport;
    double left = viewport_x(viewport, cluster->start) - folding->left;
    double right = viewport_x(viewport, cluster->end) - folding->left;
    double density =
        (double)cluster->covered / (double)MAX(number_distance(cluster->start, cluster->end), 1);
    size_t end = (size_t)CLAMP(ceil(right), 0, (double)folding->width);
    for (size_t x = (size_t)CLAMP(left, 0, (double)folding->width); x < end; x++) {
        Pixel *pixel = &folding->pixels[x];
        double overlap = MIN(right, (double)x + 1) - MAX(left, (double)x);
        float length = (float)MIN((double)cluster->longest_length * viewport->x_scale, overlap);
        pixel->covered[0] += (float)(overlap * density);
        if (length >= pixel->length) {
            pixel->length = length;
            pixel->calls[0] = (Place){folding->lane, cluster->longest};
        }
    }
}

/* What the depth above covers and this one does not, that had to itself. */
static void go_deeper(const Folding *folding)
{
    for (Pixel *pixel = folding->pixels; pixel < folding->pixels + folding->width; pixel++) {
        float own = pixel->covered[1] - pixel->covered[0];
        if (own > pixel->own) {
            pixel->own = own;
            pixel->call = pixel->calls[1];
        }
        pixel->covered[1] = pixel->covered[0];
        pixel->calls[1] = pixel->calls[0];
        pixel->covered[0] = pixel->length = 0;
    }
}

static uint32_t label_at(const Folding *folding, size_t x)
{
    const Pixel *pixel = &folding->pixels[x];
    return pixel->own > 0 ? timeline_slice(folding->painter->timeline, pixel->call)->label : NONE;
}

static void paint_pixels(Painter *painter, const Folding *folding, Box strip, double opacity)
{
    for (size_t first = 0, end = 1; first < folding->width; first = end++) {
        uint32_t label = label_at(folding, first);
        if (label == NONE)
            continue;
        uint64_t hit = slice_hit(folding->pixels[first].call);
        /* Calls of one function join only while they are too narrow to be pointed at. */
        while (end < folding->width && label_at(folding, end) == label &&
               (end - first < 4 || slice_hit(folding->pixels[end].call) == hit))
            end++;
        Box box = box_across(strip, folding->left + (double)first, folding->left + (double)end);
        scene_rectangle(painter->scene, box,
                        (Ink){label_slot(painter->timeline, label), opacity, 0, hit});
        paint_fitted_text(painter->scene, &painter->text, label_name(painter->timeline, label),
                          box_across(box, MAX(box.x, painter->left), box.x + box.width),
                          ink_solid(opacity < 1 ? SLOT_MUTED : SLOT_CELL_TEXT));
    }
}

static Status fold(Folding *folding, const Rank *rank, const Sieve *sieve)
{
    const Painter *painter = folding->painter;
    LaneVisit visit = painter_visit(painter, take_cluster, folding);
    memset(folding->pixels, 0, folding->width * sizeof *folding->pixels);
    for (uint32_t depth = 0; depth < rank->lanes.count; depth++) {
        folding->lane = rank->first_lane + depth;
        TRY(sieve_visit(painter->timeline, sieve, folding->lane, visit));
        go_deeper(folding);
    }
    go_deeper(folding);
    return STATUS_OK;
}

static Status paint_sieves(Painter *painter, Folding *folding, const Rank *rank, Box strip)
{
    TRY(fold(folding, rank, painter->chosen));
    paint_pixels(painter, folding, strip, painter->marked ? UNMARKED_OPACITY : 1);
    if (!painter->marked)
        return STATUS_OK;
    TRY(fold(folding, rank, painter->marked));
    paint_pixels(painter, folding, strip, 1);
    return STATUS_OK;
}

Status paint_folded_rank(Painter *painter, uint32_t domain, Box strip)
{
    const Timeline *timeline = painter->timeline;
    const Rank *rank = timeline->job->shown.items[domain];
    /* Without function hooks, a rank has only its messages to show. */
    for (Direction each = 0; !rank->lanes.count && each < DIRECTION_COUNT; each++) {
        Box half = {strip.x, strip.y + (double)each * strip.height / 2, strip.width,
                    strip.height / 2};
        if (rank->band_tracks[each] != NONE)
            TRY(paint_lane(painter, timeline->tracks.items[rank->band_tracks[each]].first_lane,
                           half, false));
    }
    Box clip = painter->scene->clip;
    Folding folding = {painter, floor(clip.x), .width = (size_t)clip.width + 1};
    folding.pixels = memory_allocate(timeline->workspace.host, folding.width, sizeof(Pixel));
    Status status =
        folding.pixels ? paint_sieves(painter, &folding, rank, strip) : STATUS_NO_MEMORY;
    memory_free(timeline->workspace.host, folding.pixels);
    return status;
}

/* Arrows */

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

/* A band has the messages of its direction; a call of MPI's has both. */
static bool has_messages_of(const Timeline *timeline, Place place, Direction direction)
{
    const Track *track = lane_track(timeline, place.lane);
    const Rank *rank = timeline->job->shown.items[track->domain];
    if (track->holds_messages)
        return rank->band_tracks[direction] == timeline->lanes.items[place.lane].track;
    uint32_t stack = timeline_slice(timeline, place)->label - rank->party.first_label;
    return timeline->job->paths.items[rank->stacks.items[stack].path].is_mpi;
}

static Range slice_times(const Slice *slice)
{
    return (Range){slice->start, MAX(slice->end, slice->start + 1)};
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
        if (has_messages_of(timeline, *selected, each))
            TRY(shoot(&archer, party, each, &(size_t){0}, true));
    }
    return STATUS_OK;
}

/* The inspector */

static Status add_message(Timeline *timeline, Letter letter, Linker *linker, Report *report)
{
    const Parties *parties;
    Letter partner;
    TRY(timeline_parties(timeline, &parties));
    TRY(letter_find_partner(parties, timeline->workspace.host, letter, &partner));
    Value row[] = {
        value_text(letter.direction == DIRECTION_SEND ? STR("to") : STR("from")),
        rank_value(letter.message->peer),
        value_whole(letter_bytes(letter, partner)),
        value_whole(message_length(letter.message)),
        partner.message ? value_whole(letter_wait(letter, partner)) : (Value){0},
        partner.message ? link_to_slice(linker, letter_place(timeline, partner)) : (Value){0},
    };
    report_add_row(report, row);
    return STATUS_OK;
}

static Status add_messages(Timeline *timeline, Place place, Party *party, Linker *linker,
                           Report *report)
{
    static const Column columns[] = {
        {"direction", "Way", VALUE_TEXT, NULL},
        {"peer", "Rank", RANK_TYPE, NULL},
        {"bytes", "Bytes", VALUE_COUNT, NULL},
        {"duration", "Time (est.)", VALUE_SPAN, "ns"},
        {"estimated_wait", "Wait (est.)", VALUE_SPAN, "ns"},
        {"anchor", NULL, VALUE_LINK, NULL},
    };
    Range times = slice_times(timeline_slice(timeline, place));
    report_begin_section(report, "messages", "Messages", columns, COUNT_OF(columns));
    for (Direction each = 0; each < DIRECTION_COUNT; each++) {
        Stretch near = has_messages_of(timeline, place, each)
                           ? party_messages_near(party, each, times)
                           : (Stretch){0};
        for (size_t listed = 0; near.first < near.end && listed < LISTED_MESSAGE_LIMIT;
             near.first++) {
            Letter letter = {party, each, &party->bags[each].list.items[near.first]};
            if (!message_overlaps(party, letter.message, times))
                continue;
            TRY(add_message(timeline, letter, linker, report));
            listed++;
        }
    }
    return STATUS_OK;
}

Status job_inspect(Timeline *timeline, Place place, bool is_brief, Linker *linker, Report *report)
{
    const Track *track = lane_track(timeline, place.lane);
    Rank *rank = timeline->job->shown.items[track->domain];
    uint32_t stack = timeline_slice(timeline, place)->label - rank->party.first_label;
    if (!track->holds_messages) {
        Buffer path = buffer_make(timeline->workspace.host);
        append_stack_path(&path, rank, stack, true);
        report_add(report, (Column){"accuracy", "Accuracy", VALUE_TEXT, NULL},
                   accuracy_value(rank->stacks.items[stack].estimates &
                                  (is_brief ? ESTIMATED_TOTAL : ESTIMATED_ALL)));
        report_add(
            report, (Column){"path", "Path", VALUE_TEXT, NULL},
            value_text(utf8_head(buffer_str(&path), is_brief ? BRIEF_PATH_LIMIT : SIZE_MAX)));
        report->arena.failed |= path.failed;
        buffer_free(&path);
    }
    return is_brief ? STATUS_OK : add_messages(timeline, place, &rank->party, linker, report);
}
