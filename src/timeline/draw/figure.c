/* figure.c: the lanes as a picture that stands alone, with their labels. */
#include "base/number_text.h"
#include "scene/axis.h"
#include "text/utf8.h"
#include "timeline/draw/chart.h"
#include "timeline/kind_parts.h"
#include "timeline/ranks/job.h"
#include "timeline/titles.h"

enum {
    LABEL_FONT_SIZE = 11,
    LABEL_PADDING = 12,
    TRACK_INDENT = 8,
    RIGHT_MARGIN = 8,
    SMALLEST_ROW = 3,
    SMALLEST_LABELLED_ROW = 9,
    FOOT_HEIGHT = 20,
};

static const double largest_label_share = 0.25;

/* A rank's calls are mostly too narrow for their names. */
static double room_for_legend(const LaneChart *chart)
{
    const Job *job = chart->outline.timeline->job;
    return job ? legend_height(&job->legend, chart->painter.scene->width) : 0;
}

static double room_for_rows(const LaneChart *chart)
{
    return MAX(chart->painter.scene->height - RULER_HEIGHT - room_for_legend(chart), SMALLEST_ROW);
}

/* Tracks are folded where all their rows would not fit, unless the request says how they are. */
static Status choose_rows(LaneChart *chart, Range *rows)
{
    Outline *outline = &chart->outline;
    Params *params = chart->params;
    double room = room_for_rows(chart);
    const Job *job = outline->timeline->job;
    bool is_crowded =
        (double)outline->row_count * SMALLEST_ROW > room || (job && job_has_many_ranks(job));
    if (!params_has(params, "rows") && is_crowded) {
        outline_free(outline);
        TRY(outline_from_params(outline, chart->painter.timeline, params, true));
    }
    *rows = params_range(params, "rows", (Range){0, INT64_MAX});
    rows->end = CLAMP(rows->end, 0, (int64_t)outline->row_count);
    rows->first = CLAMP(rows->first, 0, rows->end);
    return params_status(params);
}

static double measure_labels(LaneChart *chart, Range rows)
{
    Buffer *text = &chart->painter.text;
    size_t widest = 0;
    for (int64_t row = rows.first; row < rows.end; row++) {
        text->size = 0;
        append_level_title(text, chart->outline.timeline,
                           outline_level_at(&chart->outline, (uint64_t)row));
        widest = MAX(widest, utf8_count(buffer_str(text)));
    }
    for (size_t i = 0; i < chart->outline.pinned_count; i++) {
        text->size = 0;
        append_pinned_title(text, chart->outline.timeline, chart->outline.pinned[i]);
        widest = MAX(widest, utf8_count(buffer_str(text)));
    }
    return MIN(text_width(widest, LABEL_FONT_SIZE) + LABEL_PADDING + TRACK_INDENT,
               chart->painter.scene->width * largest_label_share);
}

static void draw_label(LaneChart *chart, Level level, Box band, Str title)
{
    Scene *scene = chart->painter.scene;
    bool is_heading = level.track == NONE;
    band = box_across(band, 0, chart->area.x);
    scene_rectangle(scene, band, ink_solid(is_heading ? SLOT_RAISED : SLOT_PANEL));
    scene_rectangle(scene, (Box){0, band.y, band.width, 1}, ink_solid(SLOT_GRID));
    band.height = MIN(band.height, ROW_HEIGHT);
    paint_fitted_text(scene, &chart->painter.text, title,
                      box_across(band, is_heading ? 0 : TRACK_INDENT, chart->area.x),
                      ink_solid(SLOT_TEXT));
}

static Status draw_labels(LaneChart *chart, Range rows)
{
    Scene *scene = chart->painter.scene;
    Buffer title = buffer_make(scene->text.host);
    scene_rectangle(scene, (Box){0, 0, chart->area.x, scene->height}, ink_solid(SLOT_PANEL));
    for (uint64_t row = (uint64_t)rows.first; row < (uint64_t)rows.end;) {
        const Band *band = outline_band_at(&chart->outline, row);
        uint32_t count =
            (uint32_t)(MIN(band->first_row + band->row_count, (uint64_t)rows.end) - row);
        title.size = 0;
        append_level_title(&title, chart->outline.timeline, band->level);
        draw_label(chart, band->level, lane_chart_row(chart, row, count), buffer_str(&title));
        row += count;
    }
    for (size_t i = 0; i < chart->outline.pinned_count; i++) {
        Level level = chart->outline.pinned[i];
        title.size = 0;
        append_pinned_title(&title, chart->outline.timeline, level);
        draw_label(chart, level, lane_chart_pinned_row(chart, i), buffer_str(&title));
    }
    scene_rectangle(scene, (Box){chart->area.x - 1, 0, 1, scene->height}, ink_solid(SLOT_BORDER));
    Status status = buffer_status(&title);
    buffer_free(&title);
    return status;
}

/* Where rows are too low for a label each, some ranks are named, as on an axis. */
static void name_some_ranks(LaneChart *chart, Range rows)
{
    Painter *painter = &chart->painter;
    int64_t step = axis_round_step(ROW_HEIGHT / painter->viewport.y_scale);
    for (int64_t row = (rows.first + step - 1) / step * step; row < rows.end; row += step) {
        uint32_t domain = outline_level_at(&chart->outline, (uint64_t)row).domain;
        Box box = box_across(lane_chart_row(chart, (uint64_t)row, 1), 0, chart->area.x);
        scene_rectangle(painter->scene, (Box){0, box.y, box.width, 1}, ink_solid(SLOT_BORDER));
        box.height = LABEL_FONT_SIZE + 4;
        paint_fitted_text(painter->scene, &painter->text,
                          painter->timeline->domains.items[domain].name.text, box,
                          ink_solid(SLOT_TEXT));
    }
}

static void draw_foot(LaneChart *chart, uint64_t left_out)
{
    Scene *scene = chart->painter.scene;
    Buffer *text = &chart->painter.text;
    text->size = 0;
    append_counted(text, left_out, "more row");
    buffer_append_c(text, "; choose some with --rows or --domain, or a larger --size");
    scene_text(scene, chart->area.x + LABEL_PADDING,
               scene->height - room_for_legend(chart) - FOOT_HEIGHT / 2.0, LABEL_FONT_SIZE,
               buffer_str(text), ink_solid(SLOT_MUTED));
}

static Status draw(LaneChart *chart)
{
    Scene *scene = chart->painter.scene;
    Range rows;
    TRY(choose_rows(chart, &rows));
    int64_t pinned = (int64_t)chart->outline.pinned_count;
    int64_t wanted_end = rows.end;
    double room = room_for_rows(chart);
    const Job *job = chart->outline.timeline->job;
    double smallest = job ? 1 : SMALLEST_ROW;
    if ((double)(rows.end - rows.first + pinned) * smallest > room) {
        room = MAX(room - FOOT_HEIGHT, SMALLEST_ROW);
        rows.end = rows.first + MAX((int64_t)(room / smallest) - pinned, 0);
    }
    double row_height = MIN(room / (double)MAX(rows.end - rows.first + pinned, 1), ROW_HEIGHT);
    double left = measure_labels(chart, rows);
    chart->area = (Box){left, RULER_HEIGHT + (double)pinned * row_height,
                        MAX(scene->width - left - RIGHT_MARGIN, 1),
                        row_height * (double)MAX(rows.end - rows.first, 1)};
    chart->painter.viewport = viewport_fit(scope_times(&chart->outline.scope), rows, chart->area);

    Box whole = scene->clip;
    scene->clip = (Box){left, 0, scene->width - left, chart->area.y + chart->area.height};
    TRY(lane_chart_draw(chart));
    scene->clip = whole;
    TRY(draw_labels(chart, rows));
    if (job && row_height < SMALLEST_LABELLED_ROW && chart->outline.row_count <= job->shown.count)
        name_some_ranks(chart, rows);
    if (rows.end < wanted_end)
        draw_foot(chart, (uint64_t)(wanted_end - rows.end));
    double foot = room_for_legend(chart);
    if (foot > 0)
        legend_draw(&job->legend, scene, (Box){0, scene->height - foot, scene->width, foot});
    return buffer_status(&chart->painter.text);
}

Status timeline_draw_figure(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    LaneChart chart;
    Status status = lane_chart_begin(&chart, model, params, overlays, scene);
    if (status == STATUS_OK)
        status = draw(&chart);
    lane_chart_end(&chart);
    return status;
}
