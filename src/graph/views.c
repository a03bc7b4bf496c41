/* views.c: a phase and its live ranges as scenes, with the user's notes on them. */
#include "graph/views.h"
#include "graph/answers.h"
#include "listing/answers.h"
#include "scene/marks.h"

#include <inttypes.h>

/* Rows have no sign, so pins count theirs from far above the window. */
static const double pin_row_origin = 1e9;
static const double coordinate_limit = 1e9;

typedef struct Job {
    const Overlays *overlays;
    Scene *scene;
    bool is_figure;
} Job;

Status surface_open(Sight *sight, Surface *surface)
{
    bool is_chart = str_is(params_text(sight->params, "view", STR("")), "ranges");
    *surface = (Surface){sight, .chart = {sight->phase, &sight->compilation->texts, &sight->dress,
                                          sight->highlights->selection.range,
                                          params_bool(sight->params, "flipped", false)}};
    TRY(params_status(sight->params));
    if (!is_chart)
        return sight_drawing(sight, &surface->drawing);
    if (sight->phase->allocation.ranges.count)
        return STATUS_OK;
    return FAIL(sight->params->error, STATUS_NOT_FOUND,
                "phase %" PRIu32 " has no live ranges; a sequence after register allocation has",
                sight->phase->number);
}

Box surface_bounds(const Surface *surface)
{
    return surface->drawing ? drawing_bounds(surface->drawing, &surface->sight->dress)
                            : range_chart_bounds(&surface->chart);
}

bool surface_box(const Surface *surface, What what, uint32_t index, Box *box)
{
    const Dress *dress = &surface->sight->dress;
    if (what == WHAT_NODE)
        return surface->drawing ? drawing_node_box(surface->drawing, dress, index, box)
                                : range_chart_node_box(&surface->chart, index, box);
    if (what != WHAT_BLOCK || !surface->drawing)
        return false;
    *box = drawing_block_box(surface->drawing, dress, index);
    return true;
}

/* Each sits on the right edge of its box. */
static Status draw_pins(const Surface *surface, Camera camera, const Job *job)
{
    Sight *sight = surface->sight;
    Pin *pins = arena_allocate(&sight->arena, job->overlays->pin_count + 1, sizeof *pins);
    if (!pins)
        return STATUS_NO_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < job->overlays->pin_count; i++) {
        Pin pin = job->overlays->pins[i];
        Place place;
        Box box;
        if (!place_from_spot(sight->program, sight->compilation, sight->step, pin.spot, &place) ||
            !surface_box(surface, place.what, place.index, &box))
            continue;
        pin.time = (int64_t)((box.x + box.width - camera.x) * camera.scale);
        pin.spot.row = (uint64_t)MAX((box.y - camera.y) * camera.scale + pin_row_origin, 0);
        pins[count++] = pin;
    }
    Viewport viewport = {.row = pin_row_origin, .x_scale = 1, .y_scale = 1};
    PinBoard board = {
        job->scene, &viewport, {0, 0, job->scene->width, job->scene->height}, .is_timeless = true};
    return pins_draw(&board, pins, count);
}

static Camera camera_from_params(Params *params)
{
    Camera camera = {0};
    camera.x = params_real(params, "x", 0, -coordinate_limit, coordinate_limit);
    camera.y = params_real(params, "y", 0, -coordinate_limit, coordinate_limit);
    camera.scale = params_real(params, "scale", 1, 1e-6, 16);
    return camera;
}

static Str title_of(Sight *sight)
{
    Str name = compilation_text(sight->compilation, sight->phase->name);
    return arena_printf(&sight->arena, "%.*s, phase %" PRIu32 ": %.*s",
                        STR_QUOTE(sight->compilation->name), sight->phase->number, STR_QUOTE(name));
}

/* Of what is in sight, and so with a title in front of it. */
static void add_trim(const Surface *surface, Scene *scene)
{
    const double margin = 8;
    Legend legend = {0};
    surface_legend(surface, &legend);
    double height = legend_height(&legend, scene->width);
    Box foot = {0, scene->height - height, scene->width, height};
    scene_rectangle(scene, foot, ink_solid(SLOT_BACKGROUND));
    legend_draw(&legend, scene, foot);
    Str title = title_of(surface->sight);
    Box tag = tag_box(margin, foot.y - TAG_HEIGHT, title);
    scene_tag(scene, tag, title, ink_solid(SLOT_TEXT));
}

void surface_legend(const Surface *surface, Legend *legend)
{
    if (surface->drawing)
        drawing_legend(surface->drawing, &surface->sight->dress, legend);
    else
        range_chart_legend(legend);
}

static void size_figure(const Surface *surface, Scene *scene)
{
    Str title = title_of(surface->sight);
    if (surface->drawing)
        drawing_size_figure(surface->drawing, &surface->sight->dress, title, scene);
    else
        range_chart_size_figure(&surface->chart, title, scene);
}

static Status paint(Sight *sight, void *context)
{
    const Job *job = context;
    Camera camera = camera_from_params(sight->params);
    bool is_whole = job->is_figure && !params_has(sight->params, "scale");
    Surface surface;
    TRY(surface_open(sight, &surface));
    if (is_whole && !params_has(sight->params, "width") && !params_has(sight->params, "height"))
        size_figure(&surface, job->scene);
    if (is_whole && !surface.drawing)
        return range_chart_paint_figure(&surface.chart, title_of(sight), job->scene);
    if (is_whole)
        TRY(drawing_paint_figure(surface.drawing, &sight->dress, title_of(sight), job->scene,
                                 &camera));
    else if (surface.drawing)
        TRY(drawing_paint(surface.drawing, &sight->dress, camera, job->scene));
    else
        TRY(range_chart_paint(&surface.chart, camera, job->scene));
    if (job->is_figure && !is_whole)
        add_trim(&surface, job->scene);
    return draw_pins(&surface, camera, job);
}

Status graph_draw(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    return sight_visit(model, params, paint, &(Job){overlays, scene, false});
}

Status graph_draw_figure(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    return sight_visit(model, params, paint, &(Job){overlays, scene, true});
}

static Status write_layout(Sight *sight, void *out)
{
    const Drawing *drawing;
    TRY(sight_drawing(sight, &drawing));
    drawing_write_json(drawing, out);
    return STATUS_OK;
}

Status graph_answer_layout(void *model, Params *params, Answer *answer)
{
    return sight_visit(model, params, write_layout, answer->out);
}

Status graph_draw_code(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    (void)overlays; /* its pins are not a listing's */
    Code *code;
    TRY(program_choose_code(model, params, &code));
    if (!code_routine(code))
        return FAIL(params->error, STATUS_NOT_FOUND, "the trace has no disassembly");
    return listing_draw_code(&code->listing, params, &(Overlays){0}, scene);
}
