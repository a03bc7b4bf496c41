/* plot.c: a formula's curves, on the lanes' axis of time.
 *
 * Where steps are narrower than a pixel, the line follows the longest, and a pale band reaches from
 * the lowest to the highest. Too many lines to tell apart are drawn as how densely they lie. */
#include <math.h>
#include <stdio.h>

#include "base/number_text.h"
#include "scene/axis.h"
#include "scene/legend.h"
#include "text/json_scan.h"
#include "timeline/kind_parts.h"
#include "timeline/places.h"
#include "timeline/ranks/curves.h"
#include "timeline/scope.h"

enum {
    FONT_SIZE = 11,
    TITLE_HEIGHT = 20,
    MARGIN = 6,
    FIGURE_AXIS_WIDTH = 72,
    TICK_SPACING = 36,
    LINE_LIMIT = 32,
    DENSE_CELL = 3,     /* pixels */
    OUTLIER_FACTOR = 4, /* bands that reach so much further than the lines do not set the range */
};

static const double band_opacity = 0.28;
static const double unfocused_opacity = 0.2;

typedef struct Extent {
    double low;
    double high;
} Extent;

typedef struct Plot Plot;
typedef void CrestTaker(Plot *plot, double left, double right, Crest crest);

struct Plot {
    Timeline *timeline;
    Scene *scene;
    Scope scope;
    Viewport viewport;
    Box area;
    IdMap toggled; /* the ids of the lines that are off; or without `has_all`, on */
    bool has_all;
    size_t line_count;
    double column_width;
    Extent lines;
    Extent bands;
    Extent range;

    /* Of the line that is being drawn. */
    Ink ink;
    Box run; /* at one height, and not drawn yet */
    /* Of many: how the count of lines changes at each cell, both across and down. */
    int32_t *changes;
    size_t columns;
    size_t rows;
};

static bool is_plotted(const Plot *plot, const Curve *curve)
{
    uint32_t domain = curve->party->domain;
    bool is_toggled = id_map_get(&plot->toggled, plot->timeline->domains.items[domain].id);
    return plot->scope.domains[domain] && is_toggled != plot->has_all;
}

static void visit_curve(Plot *plot, const Curve *curve, CrestTaker *take)
{
    const Readings *readings = &curve->readings;
    const int64_t *times = readings->times;
    Viewport own = plot->viewport;
    own.time = number_subtract_saturating(own.time, curve->party->shift);
    Range sight = viewport_times(&own, plot->area);
    double width = plot->column_width;
    size_t step = readings_ended_by(readings, 0, sight.first);
    while (step < readings->count && times[step] < sight.end) {
        double left = floor(viewport_x(&own, times[step]) / width) * width;
        double right = viewport_x(&own, times[step + 1]);
        size_t end = step + 1;
        if (right < left + width) {
            int64_t until = viewport_times(&own, (Box){left, 0, width, 1}).end;
            end = MAX(readings_ended_by(readings, step, until), end);
            end += end < readings->count && viewport_x(&own, times[end + 1]) < left + 2 * width;
        }
        Crest crest = curve_crest(curve, step, end);
        if (crest.length > 0)
            take(plot, MAX(left, plot->area.x),
                 MIN(MAX(floor(right), left + width), plot->area.x + plot->area.width), crest);
        step = end;
    }
}

/* The range */

static void widen(Plot *plot, double left, double right, Crest crest)
{
    (void)left;
    (void)right;
    plot->lines = (Extent){MIN(plot->lines.low, crest.value), MAX(plot->lines.high, crest.value)};
    plot->bands = (Extent){MIN(plot->bands.low, crest.low), MAX(plot->bands.high, crest.high)};
}

static bool read_bound(Str text, double *bound)
{
    text = str_trim(text);
    return !text.size ||
           (json_token_real((JsonToken){JSON_NUMBER, .text = text}, bound) && isfinite(*bound));
}

/* It holds 0, unless the user gives that side. */
static Status choose_range(Plot *plot, Curves *curves, Params *params)
{
    Str high = params_text(params, "range", STR(":"));
    bool has_colon = str_contains(high, STR(":"));
    Str low = str_take_until(&high, ':');
    for (size_t i = 0; i < curves->list.count && (!low.size || !high.size); i++) {
        if (is_plotted(plot, &curves->list.items[i]))
            visit_curve(plot, &curves->list.items[i], widen);
    }
    double reach = plot->lines.high - plot->lines.low;
    bool has_outliers = reach > 0 && plot->bands.high - plot->bands.low > OUTLIER_FACTOR * reach;
    Extent *range = &plot->range;
    *range = has_outliers ? plot->lines : plot->bands;
    if (!has_colon || !read_bound(low, &range->low) || !read_bound(high, &range->high) ||
        (low.size && high.size && range->low >= range->high))
        params_refuse(params, "range", "LOW:HIGH with LOW below HIGH, such as 0:1e6");
    if (range->high <= range->low && high.size)
        range->low = range->high - MAX(fabs(range->high), 1);
    else if (range->high <= range->low)
        range->high = range->low + MAX(fabs(range->low), 1);
    return params_status(params);
}

static double y_of(const Plot *plot, double value)
{
    /* Halved, since the difference of two doubles may be none. */
    double share = (value / 2 - plot->range.low / 2) / (plot->range.high / 2 - plot->range.low / 2);
    return round(plot->area.y + (plot->area.height - 2) * (share > 0 ? 1 - MIN(share, 1) : 1));
}

/* Lines */

static void finish_run(Plot *plot)
{
    if (plot->run.width > 0)
        scene_rectangle(plot->scene, plot->run, plot->ink);
    plot->run = (Box){0};
}

static void draw_crest(Plot *plot, double left, double right, Crest crest)
{
    Box *run = &plot->run;
    double y = y_of(plot, crest.value);
    double top = y_of(plot, crest.high);
    double bottom = y_of(plot, crest.low);
    bool goes_on = run->width > 0 && left <= run->x + run->width;
    if (bottom > top)
        scene_rectangle(plot->scene, (Box){left, top, right - left, bottom - top + 2},
                        (Ink){plot->ink.slot, plot->ink.opacity * band_opacity, 0, plot->ink.hit});
    if (goes_on && y == run->y) {
        run->width = MAX(run->width, right - run->x);
        return;
    }
    if (goes_on)
        scene_rectangle(plot->scene, (Box){left, MIN(y, run->y), 1, fabs(y - run->y) + 2},
                        (Ink){plot->ink.slot, plot->ink.opacity / 2, 0, plot->ink.hit});
    finish_run(plot);
    *run = (Box){left, y, right - left, 2};
}

/* A line's hit is its domain, plus one. */
static void draw_line(Plot *plot, const Curves *curves, const Curve *curve, double opacity)
{
    plot->ink = (Ink){curve_color(curves, curve), opacity, 0, (uint64_t)curve->party->domain + 1};
    visit_curve(plot, curve, draw_crest);
    finish_run(plot);
}

/* Many lines */

static void count_crest(Plot *plot, double left, double right, Crest crest)
{
    size_t first = (size_t)((left - plot->area.x) / DENSE_CELL);
    size_t end = (size_t)MAX((right - plot->area.x) / DENSE_CELL, 0);
    first = MIN(first, plot->columns - 2);
    end = CLAMP(end, first + 1, plot->columns - 1);
    size_t top = (size_t)(MAX(y_of(plot, crest.high) - plot->area.y, 0) / DENSE_CELL);
    size_t bottom = (size_t)(MAX(y_of(plot, crest.low) - plot->area.y, 0) / DENSE_CELL) + 1;
    plot->changes[top * plot->columns + first]++;
    plot->changes[top * plot->columns + end]--;
    plot->changes[bottom * plot->columns + first]--;
    plot->changes[bottom * plot->columns + end]++;
}

/* One line alone is still seen. */
static void draw_dense_row(Plot *plot, size_t row, double opacity)
{
    const int faintest = 4;
    const int shades = 8;
    int32_t *counts = plot->changes + row * plot->columns;
    int shade = 0;
    for (size_t column = 0, first = 0; column < plot->columns; column++) {
        double share = counts[column] > 0 ? log(counts[column]) / log((double)plot->line_count) : 0;
        int own = counts[column] > 0 ? faintest + (int)(MIN(share, 1) * (shades - faintest)) : 0;
        if (own == shade)
            continue;
        Box box = {plot->area.x + (double)first * DENSE_CELL,
                   plot->area.y + (double)row * DENSE_CELL, (double)(column - first) * DENSE_CELL,
                   DENSE_CELL};
        if (shade)
            scene_rectangle(plot->scene, box, (Ink){SLOT_ACCENT, opacity * shade / shades, 0, 0});
        shade = own;
        first = column;
    }
}

static Status draw_density(Plot *plot, const Curves *curves, double opacity)
{
    Host *host = plot->timeline->workspace.host;
    size_t columns = plot->columns = (size_t)(plot->area.width / DENSE_CELL) + 2;
    plot->rows = (size_t)(plot->area.height / DENSE_CELL) + 2;
    int32_t *changes = memory_allocate_zeroed(host, plot->rows * columns, sizeof *changes);
    if (!changes)
        return STATUS_NO_MEMORY;
    plot->changes = changes;
    for (size_t i = 0; i < curves->list.count; i++) {
        if (is_plotted(plot, &curves->list.items[i]))
            visit_curve(plot, &curves->list.items[i], count_crest);
    }
    for (size_t row = 0; row < plot->rows; row++) {
        int32_t across = 0;
        for (size_t cell = row * columns; cell < (row + 1) * columns; cell++) {
            across += changes[cell];
            changes[cell] = across + (row ? changes[cell - columns] : 0);
        }
        draw_dense_row(plot, row, opacity);
    }
    memory_free(host, changes);
    return STATUS_OK;
}

/* The whole */

static Status prepare(Plot *plot, Curves *curves)
{
    plot->line_count = 0;
    for (Curve *curve = curves->list.items;
         curve && curve < curves->list.items + curves->list.count; curve++) {
        if (!is_plotted(plot, curve))
            continue;
        plot->line_count++;
        TRY(curve_prepare(curves, curve));
    }
    plot->column_width = plot->line_count > LINE_LIMIT ? DENSE_CELL : 1;
    return STATUS_OK;
}

/* The line of the selection's domain comes last, and is drawn even among many. */
static Status draw_curves(Plot *plot, const Curves *curves, uint32_t selected, double opacity)
{
    if (plot->line_count > LINE_LIMIT)
        TRY(draw_density(plot, curves, opacity));
    const Curve *last = NULL;
    for (size_t i = 0; i < curves->list.count; i++) {
        const Curve *curve = &curves->list.items[i];
        if (is_plotted(plot, curve) && curve->party->domain == selected)
            last = curve;
        else if (is_plotted(plot, curve) && plot->line_count <= LINE_LIMIT)
            draw_line(plot, curves, curve, opacity);
    }
    if (last)
        draw_line(plot, curves, last, opacity);
    return STATUS_OK;
}

/* From ten million on, an exponent takes less room than groups of digits. */
static void append_tick(Buffer *out, double value)
{
    if (value >= 1e4 && value < 1e7 && value == floor(value))
        append_grouped(out, (uint64_t)value);
    else
        buffer_printf(out, "%.6g", value + 0.0);
}

/* On the page the numbers stand within the plot, since check boxes have the room beside it. */
static void draw_value_axis(const Plot *plot, bool is_beside)
{
    Buffer text = buffer_make(plot->timeline->workspace.host);
    Extent range = plot->range;
    double wanted = (range.high - range.low) / MAX(plot->area.height / TICK_SPACING, 2);
    double unit = pow(10, floor(log10(wanted)));
    double step = (double)axis_round_step(wanted / unit) * unit;
    for (int tick = 0; isfinite(step) && step > 0 && tick <= plot->area.height; tick++) {
        double value = (ceil(range.low / step) + tick) * step;
        if (!(value <= range.high))
            break;
        text.size = 0;
        append_tick(&text, value);
        double y = y_of(plot, value);
        scene_rectangle(plot->scene, (Box){plot->area.x, y, plot->area.width, 1},
                        ink_solid(SLOT_GRID));
        scene_text(plot->scene, plot->area.x + (is_beside ? -MARGIN : MARGIN),
                   is_beside ? y : MAX(y - MARGIN, plot->area.y + MARGIN), FONT_SIZE,
                   buffer_str(&text), ink_styled(SLOT_MUTED, is_beside ? STYLE_ENDING : 0));
    }
    plot->scene->text.failed |= text.failed;
    buffer_free(&text);
}

static void draw_title(const Plot *plot, const Curves *curves, Params *params)
{
    Buffer text = buffer_make(plot->timeline->workspace.host);
    Str title = params_text(params, "title", STR(""));
    buffer_append(&text, title.size ? title : curves->recipe.title);
    if (plot->line_count > LINE_LIMIT)
        buffer_printf(&text, "  (%zu lines: the stronger the colour, the more)", plot->line_count);
    scene_text(plot->scene, plot->area.x + MARGIN, plot->area.y - TITLE_HEIGHT / 2.0, FONT_SIZE,
               buffer_str(&text), ink_solid(SLOT_TEXT));
    plot->scene->text.failed |= text.failed;
    buffer_free(&text);
}

static Viewport from_start(const Plot *plot)
{
    Viewport viewport = plot->viewport;
    viewport.time = number_subtract_saturating(viewport.time, plot->timeline->start);
    viewport.counts_nanoseconds = true;
    return viewport;
}

/* The curves have been prepared. */
static Status draw(Plot *plot, Curves *all, Params *params, bool is_figure)
{
    Scene *scene = plot->scene;
    Curves *focused;
    TRY(curves_get(plot->timeline, params, true, &focused));
    if (focused)
        TRY(prepare(plot, focused));
    TRY(choose_range(plot, focused ? focused : all, params));
    draw_value_axis(plot, is_figure);
    draw_title(plot, all, params);
    Box whole = scene->clip;
    Viewport ruled = from_start(plot);
    scene->clip = plot->area;
    axis_draw_grid(scene, &ruled);
    Place place;
    uint32_t selected = place_from_hit(plot->timeline, params_u64(params, "selected", 0), &place)
                            ? lane_track(plot->timeline, place.lane)->domain
                            : NONE;
    TRY(draw_curves(plot, all, selected, focused ? unfocused_opacity : 1));
    if (focused)
        TRY(draw_curves(plot, focused, selected, 1));
    if (params_has(params, "selected_span")) {
        Range span = params_range(params, "selected_span", (Range){0, 1});
        scene_rectangle(scene,
                        box_across(plot->area, viewport_x(&plot->viewport, span.first),
                                   viewport_x(&plot->viewport, span.end)),
                        (Ink){SLOT_ACCENT, 0.12, 0, 0});
    }
    scene->clip = whole;
    return params_status(params);
}

static Status draw_for_page(Plot *plot, Curves *curves, Params *params)
{
    const Scene *scene = plot->scene;
    double left = params_real(params, "covered_width", 0, 0, VIEWPORT_SIZE_LIMIT);
    plot->viewport = viewport_from_params(params);
    plot->area = (Box){left, TITLE_HEIGHT, MAX(scene->width - left, 1),
                       MAX(scene->height - TITLE_HEIGHT - MARGIN, 2)};
    return draw(plot, curves, params, false);
}

static Status draw_figure(Plot *plot, Curves *curves, Params *params)
{
    const Timeline *timeline = plot->timeline;
    Scene *scene = plot->scene;
    Legend legend = {0};
    for (size_t i = 0; plot->line_count <= LINE_LIMIT && i < curves->list.count; i++) {
        const Curve *curve = &curves->list.items[i];
        if (is_plotted(plot, curve))
            legend_add(&legend, timeline->domains.items[curve->party->domain].name.text,
                       curve_color(curves, curve));
    }
    double foot = legend_height(&legend, scene->width);
    double top = RULER_HEIGHT + TITLE_HEIGHT + MARGIN;
    plot->area = (Box){FIGURE_AXIS_WIDTH, top, MAX(scene->width - FIGURE_AXIS_WIDTH - MARGIN, 1),
                       MAX(scene->height - top - foot - 2 * MARGIN, 2)};
    plot->viewport = viewport_fit(scope_times(&plot->scope), (Range){0, 1}, plot->area);
    TRY(draw(plot, curves, params, true));
    legend_draw(&legend, scene, (Box){0, scene->height - foot, scene->width, foot});
    Viewport ruled = from_start(plot);
    scene->clip = box_across(scene->clip, plot->area.x, scene->width);
    axis_draw_ruler(scene, &ruled, 0);
    return STATUS_OK;
}

typedef Status Drawer(Plot *plot, Curves *curves, Params *params);

static Status read_and_draw(Plot *plot, Params *params, Drawer *drawer)
{
    plot->has_all = params_bool(params, "all_lines", true);
    TRY(ids_from_params(&plot->toggled, params, "toggled_lines"));
    Curves *curves;
    TRY(scope_from_params(&plot->scope, plot->timeline, params));
    TRY(curves_get(plot->timeline, params, false, &curves));
    TRY(prepare(plot, curves));
    return drawer(plot, curves, params);
}

static Status draw_plot(Timeline *timeline, Params *params, Scene *scene, Drawer *drawer)
{
    Plot plot = {timeline, scene, .toggled = id_map_make(timeline->workspace.host)};
    Status status = read_and_draw(&plot, params, drawer);
    scope_free(&plot.scope);
    id_map_free(&plot.toggled);
    return status;
}

Status timeline_draw_plot(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    (void)overlays;
    return draw_plot(model, params, scene, draw_for_page);
}

Status timeline_draw_plot_figure(void *model, Params *params, const Overlays *overlays,
                                 Scene *scene)
{
    (void)overlays;
    return draw_plot(model, params, scene, draw_figure);
}
