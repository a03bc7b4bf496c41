#include "timeline/draw/painter.h"

#include <math.h>

#include "text/utf8.h"
#include "timeline/analyses.h"
#include "timeline/places.h"
#include "timeline/ranks/job.h"
#include "timeline/stems.h"

enum {
    FONT_SIZE = 11,
    SMALLEST_FONT = 7,
    TEXT_INSET = 4,
    FEWEST_CHARACTERS = 3,
    SMALLEST_WHOLE = 2, /* pixels */
    SMALLEST_PARTED = 4,
    RUN_LIMIT = 6,
    FRAYED_STEPS = 6,
    FRAYED_STEP_WIDTH = 6,
    MARK_RADIUS = 3,
};

static const double summary_opacity = 0.8;
static const double incomplete_opacity = 0.7;

Status painter_init(Painter *painter, Timeline *timeline, Scene *scene)
{
    Host *host = timeline->workspace.host;
    *painter = (Painter){.timeline = timeline, .scene = scene, .text = buffer_make(host)};
    Analyses *analyses = timeline->analyses;
    if (analyses->slots || !timeline_is_settled(timeline))
        return STATUS_OK;
    analyses->slots = memory_allocate_zeroed(host, timeline->labels.count, 1);
    return analyses->slots ? STATUS_OK : STATUS_NO_MEMORY;
}

void painter_free(Painter *painter)
{
    buffer_free(&painter->text);
}

static Slot name_slot(Str name)
{
    return palette_category((size_t)(str_hash(name_stem(name)) % CATEGORY_COUNT));
}

Slot label_color(const Timeline *timeline, uint32_t number)
{
    const Label *label = &timeline->labels.items[number];
    if (timeline->job && !label->has_color)
        return (Slot)timeline->job->colors.items[label->name];
    return label->has_color ? palette_nearest(label->color)
                            : name_slot(label_name(timeline, number));
}

Slot label_slot(const Timeline *timeline, uint32_t number)
{
    uint8_t *slot = &timeline->analyses->slots[number];
    if (!*slot)
        *slot = (uint8_t)label_color(timeline, number);
    return (Slot)*slot;
}

void paint_fitted_text(Scene *scene, Buffer *scratch, Str text, Box room, Ink ink)
{
    double font_size = MIN(FONT_SIZE, floor(room.height) - 2);
    double width = MIN(room.width, scene->clip.x + scene->clip.width - room.x) - 2 * TEXT_INSET;
    if (font_size < SMALLEST_FONT || width < text_width(1, font_size))
        return;
    size_t count = (size_t)(width / text_width(1, font_size));
    bool is_cut = utf8_head(text, count).size < text.size;
    if (is_cut && count < FEWEST_CHARACTERS)
        return;
    scratch->size = 0;
    buffer_append(scratch, utf8_head(text, count - is_cut));
    buffer_append_c(scratch, is_cut ? "\xE2\x80\xA6" : "");
    scene_text(scene, room.x + TEXT_INSET, room.y + room.height / 2, font_size, buffer_str(scratch),
               ink);
    scene->text.failed |= scratch->failed;
}

/* Pixels with one colour, that have not been drawn yet. */
typedef struct Dab {
    Cluster cluster;
    double left;
    double right;
} Dab;

typedef struct Stroke {
    Painter *painter;
    uint32_t lane;
    Box strip;
    bool has_text;
    bool is_marks;
    double opacity;
    Dab pixel; /* that clusters are being added to */
    Dab run;   /* the pixels before it */
} Stroke;

static Ink ink_for(const Stroke *stroke, const Cluster *cluster, double opacity)
{
    const Painter *painter = stroke->painter;
    return (Ink){label_slot(painter->timeline, cluster->longest_label), stroke->opacity * opacity,
                 painter->style, slice_hit((Place){stroke->lane, cluster->longest})};
}

static void paint_name(Stroke *stroke, Str name, Box box, Slot slot)
{
    Painter *painter = stroke->painter;
    Ink ink = {slot, 1, painter->style, 0};
    if (stroke->opacity < 1)
        ink = (Ink){SLOT_MUTED, 1, painter->style, 0};
    if (stroke->has_text)
        paint_fitted_text(painter->scene, &painter->text, name,
                          box_across(box, MAX(box.x, painter->left), box.x + box.width), ink);
}

/* A diamond, with its name if there is room before the next. */
static void paint_mark(Stroke *stroke, const Dab *dab, double next_x)
{
    Scene *scene = stroke->painter->scene;
    Box strip = stroke->strip;
    Ink ink = ink_for(stroke, &dab->cluster, 1);
    scene_rectangle(scene, box_across(strip, dab->left, dab->right), ink);
    if (next_x - dab->left < MARK_RADIUS || strip.height < 2 * MARK_RADIUS + 4)
        return;
    for (int step = 0; step <= MARK_RADIUS; step++) {
        int half_height = MARK_RADIUS + 1 - step;
        Box layer = {dab->left - step - 1, strip.y + strip.height / 2 - half_height, 2 * step + 3,
                     2 * half_height - 1};
        scene_rectangle(scene, layer, ink);
    }
    if (dab->left >= stroke->painter->left)
        paint_name(stroke, label_name(stroke->painter->timeline, dab->cluster.longest_label),
                   box_across(strip, dab->right + MARK_RADIUS, next_x), SLOT_TEXT);
}

static void paint_run(Stroke *stroke)
{
    const Dab *run = &stroke->run;
    if (run->cluster.count)
        scene_rectangle(stroke->painter->scene, box_across(stroke->strip, run->left, run->right),
                        ink_for(stroke, &run->cluster, summary_opacity));
    stroke->run = (Dab){0};
}

static void finish_pixel(Stroke *stroke, double next_x)
{
    const Timeline *timeline = stroke->painter->timeline;
    Dab *run = &stroke->run;
    Dab pixel = stroke->pixel;
    stroke->pixel = (Dab){0};
    if (!pixel.cluster.count)
        return;
    if (stroke->is_marks) {
        paint_mark(stroke, &pixel, next_x);
        return;
    }
    pixel.right = MAX(MIN(pixel.right, floor(next_x)), pixel.left + 1);
    if (run->cluster.count && run->right == pixel.left && pixel.right - run->left <= RUN_LIMIT &&
        label_slot(timeline, run->cluster.longest_label) ==
            label_slot(timeline, pixel.cluster.longest_label)) {
        cluster_merge(&run->cluster, &pixel.cluster);
        run->right = pixel.right;
        return;
    }
    paint_run(stroke);
    *run = pixel;
}

/* It frays out where the trace ends. */
static void paint_incomplete(Stroke *stroke, Str name, Box box, Ink ink)
{
    Scene *scene = stroke->painter->scene;
    double step_width = MIN(FRAYED_STEP_WIDTH, box.width / (2 * FRAYED_STEPS));
    double frayed = box.x + box.width - FRAYED_STEPS * step_width;
    ink.opacity *= incomplete_opacity;
    scene_rectangle(scene, box_across(box, box.x, frayed), ink);
    for (int step = 0; step < FRAYED_STEPS; step++) {
        double left = frayed + (step + 0.5) * step_width;
        Ink faded = ink;
        faded.opacity *= 1 - (double)step / FRAYED_STEPS;
        scene_rectangle(scene, box_across(box, left, left + step_width / 2), faded);
    }
    Buffer told = buffer_make(scene->text.host);
    buffer_append(&told, utf8_head(name, VIEWPORT_SIZE_LIMIT));
    buffer_append_c(&told, " (never ends)");
    paint_name(stroke, buffer_str(&told), box_across(box, box.x, frayed), SLOT_CELL_TEXT);
    scene->text.failed |= told.failed;
    buffer_free(&told);
}

static void paint_whole(Stroke *stroke, const Cluster *one, Box box)
{
    const Timeline *timeline = stroke->painter->timeline;
    Str name = label_name(timeline, one->longest_label);
    Ink ink = ink_for(stroke, one, 1);
    box.width -= box.width >= SMALLEST_PARTED;
    if (timeline_slice(timeline, (Place){stroke->lane, one->longest})->is_incomplete) {
        paint_incomplete(stroke, name, box, ink);
        return;
    }
    scene_rectangle(stroke->painter->scene, box, ink);
    paint_name(stroke, name, box, SLOT_CELL_TEXT);
}

static void take_cluster(void *context, const Cluster *cluster)
{
    Stroke *stroke = context;
    const Viewport *viewport = &stroke->painter->viewport;
    double left = viewport_x(viewport, cluster->start);
    double right = viewport_x(viewport, cluster->end);
    bool is_whole = cluster->count == 1 && right - left >= SMALLEST_WHOLE;
    if (is_whole || left >= stroke->pixel.left + 1)
        finish_pixel(stroke, left);
    if (is_whole) {
        paint_run(stroke);
        paint_whole(stroke, cluster, box_across(stroke->strip, left, right));
        return;
    }
    if (!stroke->pixel.cluster.count)
        stroke->pixel.left = floor(left);
    stroke->pixel.right = MAX(round(right), stroke->pixel.left + 1);
    cluster_merge(&stroke->pixel.cluster, cluster);
}

static Interval times_in_clip(const Painter *painter)
{
    Range times = viewport_times(&painter->viewport, painter->scene->clip);
    return (Interval){times.first, times.end};
}

static uint64_t pixel_time(const Painter *painter)
{
    return (uint64_t)MIN(1 / painter->viewport.x_scale, (double)INT64_MAX);
}

LaneVisit painter_visit(const Painter *painter, void (*take)(void *context, const Cluster *cluster),
                        void *context)
{
    return (LaneVisit){.times = times_in_clip(painter),
                       .grain = pixel_time(painter),
                       .take = take,
                       .context = context};
}

static Status paint_sieved(Stroke stroke, const Sieve *sieve)
{
    const Painter *painter = stroke.painter;
    TRY(sieve_visit(painter->timeline, sieve, stroke.lane,
                    painter_visit(painter, take_cluster, &stroke)));
    finish_pixel(&stroke, painter->scene->clip.x + painter->scene->clip.width);
    paint_run(&stroke);
    return buffer_status(&painter->text);
}

Status paint_lane(Painter *painter, uint32_t lane, Box strip, bool has_text)
{
    Stroke stroke = {painter,
                     lane,
                     strip,
                     has_text,
                     .is_marks = lane_track(painter->timeline, lane)->kind == TRACK_MARKS,
                     .opacity = painter->marked ? UNMARKED_OPACITY : 1};
    TRY(paint_sieved(stroke, painter->chosen));
    stroke.opacity = 1;
    stroke.has_text &= !stroke.is_marks;
    return painter->marked ? paint_sieved(stroke, painter->marked) : STATUS_OK;
}

/* Counters */

typedef struct Plot {
    Painter *painter;
    uint32_t track;
    Box strip;
    Swing extent;
    Swing pixel; /* the samples in the pixel at `x` */
    double x;
    bool has_pixel;
} Plot;

static double plot_y(const Plot *plot, double value)
{
    /* Halved, since the difference of two doubles may be none. */
    double range = plot->extent.high / 2 - plot->extent.low / 2;
    double share = range > 0 ? (value / 2 - plot->extent.low / 2) / range : 0;
    return plot->strip.y + (plot->strip.height - 1) * (1 - share);
}

/* A line from the pixel's lowest sample to its highest; then its last holds until `next_x`. */
static void plot_pixel(Plot *plot, double next_x)
{
    const Painter *painter = plot->painter;
    const Track *track = &painter->timeline->tracks.items[plot->track];
    uint64_t hit = sample_hit(plot->track, counter_samples_until(track, plot->pixel.end) - 1);
    Ink ink = {name_slot(track_name(painter->timeline, track)), 1, painter->style, hit};
    double top = plot_y(plot, plot->pixel.high);
    double last = plot_y(plot, plot->pixel.last);
    double zero = plot_y(plot, 0);
    Box held = box_across((Box){.y = last, .height = 1}, plot->x, MAX(next_x, plot->x + 1));
    scene_rectangle(painter->scene, (Box){held.x, plot->strip.y, held.width, plot->strip.height},
                    (Ink){SLOT_BACKGROUND, 0.01, painter->style, hit});
    scene_rectangle(painter->scene,
                    (Box){held.x, MIN(last, zero), held.width, fabs(zero - last) + 1},
                    (Ink){ink.slot, 0.45, painter->style, hit});
    scene_rectangle(painter->scene, held, ink);
    scene_rectangle(painter->scene, (Box){held.x, top, 1, plot_y(plot, plot->pixel.low) - top},
                    ink);
}

static void take_swing(void *context, const Swing *swing)
{
    Plot *plot = context;
    double x = floor(viewport_x(&plot->painter->viewport, swing->start));
    Swing before = plot->has_pixel ? plot->pixel : *swing;
    if (plot->has_pixel && x > plot->x) {
        plot_pixel(plot, x);
        before.low = before.high = before.last;
    }
    swing_merge(&before, swing);
    plot->pixel = before;
    plot->x = x;
    plot->has_pixel = true;
}

void paint_counter(Painter *painter, uint32_t track, Box strip)
{
    const Track *counter = &painter->timeline->tracks.items[track];
    Plot plot = {painter, track, strip, .extent = counter_swing(counter)};
    plot.extent.low = MIN(plot.extent.low, 0);
    plot.extent.high = MAX(plot.extent.high, 0);
    counter_visit(counter, times_in_clip(painter), pixel_time(painter), take_swing, &plot);
    if (plot.has_pixel)
        plot_pixel(&plot, viewport_x(&painter->viewport, painter->timeline->end));
}
