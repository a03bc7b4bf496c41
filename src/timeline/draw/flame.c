/* flame.c: the call tree as a flame graph, its root at the top. A box's hit is its path's key. */
#include "base/number_text.h"
#include "timeline/call_paths.h"
#include "timeline/draw/chart.h"
#include "timeline/kind_parts.h"
#include "timeline/search.h"

enum {
    SMALLEST_LEVEL = 3
};

static const double smallest_box = 0.75; /* pixels; narrower siblings share a grey box */

typedef struct Flame {
    const CallPaths *paths;
    Scene *scene;
    double level_height;
    double bottom; /* of what has been drawn */
    Buffer text;
    Buffer scratch;
    const Sieve *marked; /* by the search; or NULL */
    IdMap marked_names;
} Flame;

typedef struct Tongue {
    uint32_t node;
    double left;
    double width;
} Tongue;

static uint64_t weight_of(const CallPaths *paths, uint32_t node)
{
    const Costs *costs = &paths->tree->nodes.items[node].costs;
    bool is_by_self = paths->measure == MEASURE_SELF && paths->shape != TREE_TOP_DOWN;
    return paths->measure == MEASURE_GPU ? costs->gpu : is_by_self ? costs->self : costs->total;
}

static Slot color_of(const CallPaths *paths, uint32_t node)
{
    const Timeline *timeline = paths->profile->timeline;
    Place longest = paths->tree->nodes.items[node].costs.longest;
    return node ? label_color(timeline, timeline_slice(timeline, longest)->label) : SLOT_STALL;
}

static Status mark_names(Flame *flame)
{
    const Profile *profile = flame->paths->profile;
    for (uint32_t label = 0; flame->marked && label < profile->timeline->labels.count; label++) {
        if (flame->marked->filter.labels[label])
            TRY(id_map_set(&flame->marked_names, profile_name_of(profile, label), 1));
    }
    return STATUS_OK;
}

/* A match in arguments is of one range, and counts only if that is the box's longest. */
static bool is_dimmed(const Flame *flame, uint32_t node)
{
    const CallNode *call = &flame->paths->tree->nodes.items[node];
    if (!flame->marked || !node || id_map_get(&flame->marked_names, call->name))
        return false;
    const Slice *longest = timeline_slice(flame->paths->profile->timeline, call->costs.longest);
    return !filter_passes(&flame->marked->filter, longest);
}

static Box level_box(const Flame *flame, uint32_t depth, double left, double width)
{
    return (Box){left, depth * flame->level_height, width - (width >= 4),
                 flame->level_height - (flame->level_height > SMALLEST_LEVEL)};
}

static void draw_tongue(Flame *flame, Tongue tongue, double opacity)
{
    const CallPaths *paths = flame->paths;
    const CallPath *path = &paths->paths.items[tongue.node];
    Str name = tongue.node
                   ? profile_text(paths->profile, paths->tree->nodes.items[tongue.node].name)
                   : STR("all");
    Box box = level_box(flame, path->depth, tongue.left, tongue.width);
    bool is_dim = is_dimmed(flame, tongue.node);
    Ink ink = {color_of(paths, tongue.node), is_dim ? UNMARKED_OPACITY : opacity, 0, path->key};
    scene_rectangle(flame->scene, box, ink);
    flame->bottom = MAX(flame->bottom, box.y + 2 * flame->level_height);
    flame->text.size = 0;
    buffer_append(&flame->text, name);
    bool is_estimated = paths->tree->nodes.items[tongue.node].costs.estimates & ESTIMATED_TOTAL;
    buffer_append_c(&flame->text, is_estimated ? "  ~" : "  ");
    append_duration(&flame->text, weight_of(paths, tongue.node));
    bool has_room = text_width(flame->text.size + 2, 11) < box.width;
    paint_fitted_text(flame->scene, &flame->scratch, has_room ? buffer_str(&flame->text) : name,
                      box, ink_solid(is_dim ? SLOT_MUTED : SLOT_CELL_TEXT));
}

/* Adds those that are wide enough to `waiting`. Children that overlap in time can outweigh their
 * parent, and are then squeezed into it. */
static size_t lay_out_children(Flame *flame, Tongue parent, Tongue *waiting)
{
    const CallPaths *paths = flame->paths;
    const CallPath *path = &paths->paths.items[parent.node];
    double sum = 0;
    for (uint32_t i = path->first_child; i < path->end_child; i++)
        sum += (double)weight_of(paths, paths->children[i]);
    double scale = parent.width / MAX(MAX(sum, (double)weight_of(paths, parent.node)), 1);
    size_t count = 0;
    double left = parent.left;
    for (uint32_t i = path->first_child; i < path->end_child; i++) {
        Tongue child = {paths->children[i], left,
                        (double)weight_of(paths, paths->children[i]) * scale};
        if (child.width < smallest_box)
            continue;
        waiting[count++] = child;
        left += child.width;
    }
    double rest = parent.left + sum * scale - left;
    if (rest >= smallest_box / 4)
        scene_rectangle(flame->scene, level_box(flame, path->depth + 1, left, rest),
                        (Ink){SLOT_STALL, 0.5, 0, 0});
    return count;
}

static Status draw(Flame *flame, uint32_t focus)
{
    const CallPaths *paths = flame->paths;
    Scene *scene = flame->scene;
    TRY(mark_names(flame));
    Tongue *waiting = memory_allocate(scene->text.host, paths->paths.count, sizeof *waiting);
    if (!waiting)
        return STATUS_NO_MEMORY;
    for (uint32_t node = focus; node;) {
        node = paths->tree->nodes.items[node].parent;
        draw_tongue(flame, (Tongue){node, 0, scene->width}, 0.6);
    }
    waiting[0] = (Tongue){focus, 0, scene->width};
    for (size_t count = 1; count;) {
        Tongue tongue = waiting[--count];
        draw_tongue(flame, tongue, 1);
        if (paths->paths.items[tongue.node].depth * flame->level_height < scene->height)
            count += lay_out_children(flame, tongue, waiting + count);
    }
    memory_free(scene->text.host, waiting);
    return flame->text.failed || flame->scratch.failed ? STATUS_NO_MEMORY : STATUS_OK;
}

/* A figure's levels shrink so that the deepest fits. The page's scene shrinks to what it has. */
static Status draw_flame(Timeline *timeline, Params *params, const Overlays *overlays, Scene *scene,
                         bool fits)
{
    Host *host = timeline->workspace.host;
    uint64_t key = params_u64(params, "path", 0);
    CallPaths paths;
    Flame flame = {
        .paths = &paths,
        .scene = scene,
        .level_height = ROW_HEIGHT,
        .text = buffer_make(host),
        .scratch = buffer_make(host),
        .marked = search_matches(overlays->marked),
        .marked_names = id_map_make(host),
    };
    Status status = call_paths_from_params(&paths, timeline, params);
    for (size_t i = 0; fits && i < paths.paths.count; i++)
        flame.level_height = CLAMP(scene->height / (paths.paths.items[i].depth + 1), SMALLEST_LEVEL,
                                   flame.level_height);
    uint32_t focus = call_paths_find(&paths, key);
    if (status == STATUS_OK)
        status = draw(&flame, focus == NONE ? 0 : focus);
    if (!fits)
        scene->height = MIN(scene->height, flame.bottom);
    call_paths_free(&paths);
    buffer_free(&flame.text);
    buffer_free(&flame.scratch);
    id_map_free(&flame.marked_names);
    return status;
}

Status timeline_draw_flame(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    return draw_flame(model, params, overlays, scene, false);
}

Status timeline_draw_flame_figure(void *model, Params *params, const Overlays *overlays,
                                  Scene *scene)
{
    return draw_flame(model, params, overlays, scene, true);
}
