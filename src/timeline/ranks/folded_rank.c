/* folded_rank.c: all of a rank's calls in one row of the lanes. */
#include <math.h>

#include "timeline/ranks/job.h"
#include "timeline/ranks/rank_rows.h"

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
