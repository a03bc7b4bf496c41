/* about_views.c: requests for pictures. */
#include "engine/request.h"
#include "scene/svg.h"
#include "scene/viewport.h"

#include <inttypes.h>

Status handle_view(Request *request)
{
    json_put_count(request->out, "revision", request->trace->revision);
    return trace_kind(request->trace)
        ->describe(request->trace->model, &request->params, request->out);
}

static Status choose_view(Request *request, bool for_figure, const View **view)
{
    const Kind *kind = trace_kind(request->trace);
    Str name = params_text(&request->params, "view", str_from_c(kind->views[0].name));
    for (*view = kind->views; *view < kind->views + kind->view_count; ++*view) {
        if (str_is(name, (*view)->name) && (!for_figure || (*view)->figure))
            return request_check_parameters(request, "view", (*view)->name, (*view)->parameters);
    }
    Str names = STR("");
    for (size_t i = 0; i < kind->view_count; i++) {
        if (kind->views[i].figure)
            names = arena_printf(&request->arena, "%s%s%s", names.data, i ? ", " : "",
                                 kind->views[i].name);
    }
    return FAIL(request->params.error, STATUS_NOT_FOUND, "there is no view \"%.*s\"; a %s has: %s",
                STR_QUOTE(name), kind->name, names.data);
}

static Status draw(Request *request, bool for_figure, Buffer *packed)
{
    const View *view;
    TRY(choose_view(request, for_figure, &view));
    Overlays overlays = {0};
    TRY(request_overlaid_searches(request, &overlays));
    TRY(request_overlaid_pins(request, for_figure, &overlays));
    Scene scene = scene_make(request->engine->host);
    window_from_params(&request->params, &scene);
    Status status = params_status(&request->params);
    if (status == STATUS_OK)
        status = (for_figure ? view->figure : view->draw)(request->trace->model, &request->params,
                                                          &overlays, &scene);
    if (status == STATUS_OK)
        status = scene_pack(&scene, packed);
    scene_free(&scene);
    return status;
}

Status handle_scene(Request *request)
{
    request_set_media(request, MEDIA_SCENE);
    return draw(request, false, request->out);
}

Status handle_figure_scene(Request *request)
{
    request_set_media(request, MEDIA_SCENE);
    return draw(request, true, request->out);
}

Status handle_figure(Request *request)
{
    request_set_media(request, MEDIA_SVG);
    Theme theme = (Theme)params_choice(&request->params, "theme", theme_names);
    Buffer packed = buffer_make(request->engine->host);
    Status status = draw(request, true, &packed);
    if (status == STATUS_OK)
        status = svg_write(scene_unpack(buffer_str(&packed)), theme, request->out);
    buffer_free(&packed);
    return status;
}

static Status write_drawn(Request *request, Search *search, Drawn *drawn)
{
    TRY(search->gather_drawn(search, &request->params, drawn));
    json_put_id(request->out, "visible", drawn->count);
    Table *spelt = search->present(search, &drawn->first->table, false);
    Status status = spelt ? request_write_rows(request, spelt) : STATUS_NO_MEMORY;
    table_destroy(spelt);
    return status;
}

Status handle_drawn(Request *request)
{
    Overlays overlays = {0};
    TRY(request_overlaid_searches(request, &overlays));
    Search *search = (Search *)overlays.drawn;
    if (!search || !search->gather_drawn)
        return STATUS_OK;
    const Table *found = search->found;
    Drawn drawn = {
        0, stored_table_create(&request->engine->cache, found->columns, found->column_count)};
    if (!drawn.first)
        return STATUS_NO_MEMORY;
    Status status = write_drawn(request, search, &drawn);
    table_destroy(&drawn.first->table);
    return status;
}

Status handle_palette(Request *request)
{
    Buffer *out = request->out;
    json_begin_array(out, "names");
    for (Slot slot = 0; slot < SLOT_HEAT; slot++)
        json_put_c(out, NULL, palette_slot_name(slot));
    json_end_array(out);
    for (Theme theme = 0; theme < THEME_COUNT; theme++) {
        json_begin_array(out, theme_names[theme]);
        for (Slot slot = 0; slot < SLOT_COUNT; slot++)
            json_put_text(out, NULL,
                          arena_printf(&request->arena, "#%06" PRIx32, palette_color(theme, slot)));
        json_end_array(out);
    }
    return STATUS_OK;
}
