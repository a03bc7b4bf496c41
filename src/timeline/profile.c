#include "timeline/profile.h"

#include "timeline/analyses.h"
#include "timeline/links.h"
#include "timeline/stems.h"

enum {
    STEP_SLICES = 30000,
    FIRST_STEPS = 8, /* taken at once, so that a small trace is never busy */
};

/* A range whose children may still come. */
struct Frame {
    Place place;
    int64_t end;
    int64_t covered_until;
    uint64_t length;
    uint64_t self;
    uint64_t gpu;
    uint32_t node;
};

void costs_add(Costs *costs, const Costs *more)
{
    if (!costs->count || more->longest_length > costs->longest_length) {
        costs->longest_length = more->longest_length;
        costs->longest = more->longest;
    }
    costs->count += more->count;
    costs->estimates |= more->estimates;
    costs->total = number_sum_saturating(costs->total, more->total);
    costs->self = number_sum_saturating(costs->self, more->self);
    costs->gpu = number_sum_saturating(costs->gpu, more->gpu);
}

Status call_tree_init(CallTree *tree, Host *host)
{
    *tree = (CallTree){.children = id_map_make(host)};
    return ARRAY_APPEND(host, &tree->nodes, ((CallNode){.parent = NONE, .name = NONE}));
}

void call_tree_free(CallTree *tree)
{
    memory_free(tree->children.host, tree->nodes.items);
    id_map_free(&tree->children);
}

Status call_tree_child(CallTree *tree, uint32_t parent, uint32_t name, uint32_t *child)
{
    uint64_t key = (uint64_t)parent << 32 | name;
    *child = (uint32_t)id_map_get(&tree->children, key);
    if (*child)
        return STATUS_OK;
    *child = (uint32_t)tree->nodes.count;
    CallNode made = {.parent = parent, .name = name};
    TRY(ARRAY_APPEND(tree->children.host, &tree->nodes, made));
    return id_map_set(&tree->children, key, *child);
}

uint32_t profile_name_of(const Profile *profile, uint32_t label)
{
    uint32_t name = profile->timeline->labels.items[label].name;
    return profile->folds_names ? profile->timeline->analyses->stems[name] : name;
}

Str profile_text(const Profile *profile, uint32_t name)
{
    Str text = interner_text(&profile->timeline->names, name);
    return profile->folds_names ? name_stem(text) : text;
}

/* The walk */

static Status place_label(Profile *profile, uint32_t label)
{
    uint64_t category = profile->timeline->labels.items[label].category;
    uint64_t key = category << 32 | profile_name_of(profile, label);
    profile->label_places[label] = (uint32_t)id_map_get(&profile->places_by_name, key);
    if (profile->label_places[label])
        return STATUS_OK;
    NameCosts made = {.label = label, .shortest_length = UINT64_MAX};
    TRY(ARRAY_APPEND(profile->timeline->workspace.host, &profile->by_name, made));
    profile->label_places[label] = (uint32_t)profile->by_name.count;
    return id_map_set(&profile->places_by_name, key, profile->by_name.count);
}

static void leave(Profile *profile)
{
    const Frame *frame = &profile->stack.items[--profile->stack.count];
    const Slice *slice = timeline_slice(profile->timeline, frame->place);
    CallNode *node = &profile->tree.nodes.items[frame->node];
    NameCosts *named = &profile->by_name.items[profile->label_places[slice->label] - 1];
    Costs costs = {1,
                   frame->length,
                   frame->self,
                   frame->gpu,
                   frame->length,
                   frame->place,
                   profile->timeline->labels.items[slice->label].estimates};
    profile->open_counts[node->name]--;
    costs_add(&node->costs, &costs);
    if (node->parent == 0)
        costs_add(&profile->tree.nodes.items[0].costs, &costs);
    if (slice->is_incomplete)
        costs.total = costs.self = costs.longest_length = 0;
    else
        named->shortest_length = MIN(named->shortest_length, frame->length);
    named->incomplete += slice->is_incomplete;
    costs_add(&named->costs, &costs);
}

/* The frame that holds the slice, after leaving those that do not; or NULL. */
static Frame *find_parent(Profile *profile, const Track *track, Place place, const Slice *slice)
{
    for (; profile->stack.count; leave(profile)) {
        Frame *top = &profile->stack.items[profile->stack.count - 1];
        bool is_below = track->kind != TRACK_THREAD || top->place.lane < place.lane;
        if (track_nests(track) && is_below && top->end >= slice->end)
            return top;
    }
    return NULL;
}

static Status enter(Profile *profile, Place place, const Slice *slice)
{
    const Timeline *timeline = profile->timeline;
    const Track *track = lane_track(timeline, place.lane);
    Range span = profile->scope.span;
    Interval times = {MAX(slice->start, span.first), MIN(slice->end, span.end)};
    Frame frame = {.place = place, .end = slice->end, .covered_until = times.low};
    frame.self = frame.length = number_distance(times.low, times.high);
    frame.gpu = launched_gpu_time(timeline, track, times);
    Frame *parent = find_parent(profile, track, place, slice);
    if (parent) {
        parent->self -= number_distance(MAX(parent->covered_until, times.low), times.high);
        parent->covered_until = MAX(parent->covered_until, times.high);
    }
    if (!profile->label_places[slice->label])
        TRY(place_label(profile, slice->label));
    uint32_t name = profile_name_of(profile, slice->label);
    TRY(call_tree_child(&profile->tree, parent ? parent->node : 0, name, &frame.node));
    profile->tree.nodes.items[frame.node].is_recursive = profile->open_counts[name]++ > 0;
    return ARRAY_APPEND(timeline->workspace.host, &profile->stack, frame);
}

static Status begin_next_track(Profile *profile)
{
    const Timeline *timeline = profile->timeline;
    while (profile->stack.count)
        leave(profile);
    profile->done = profile->next_track == timeline->track_order.count;
    if (profile->done)
        return STATUS_OK;
    const Track *track = timeline_ordered_track(timeline, profile->next_track++);
    if (track->kind == TRACK_MARKS || track->holds_messages ||
        !profile->scope.domains[track->domain])
        return STATUS_OK;
    profile->walk.ties_by_serial = track->is_stack;
    return walk_add(&profile->walk, timeline, track, profile->scope.span);
}

static Status step(Profile *profile)
{
    for (size_t i = 0; i < STEP_SLICES && !profile->done; i++) {
        Place place;
        if (!walk_next(&profile->walk, profile->timeline, &place)) {
            TRY(begin_next_track(profile));
            continue;
        }
        const Slice *slice = timeline_slice(profile->timeline, place);
        if (scope_has_label(&profile->scope, slice->label))
            TRY(enter(profile, place, slice));
    }
    return STATUS_OK;
}

static bool is_running(const Profile *profile)
{
    return profile && !profile->done && profile->status == STATUS_OK;
}

bool profiles_step(Timeline *timeline)
{
    bool has_worked = false;
    for (size_t i = 0; i < PROFILE_LIMIT; i++) {
        Profile *profile = timeline->analyses->profiles[i];
        has_worked |= is_running(profile);
        if (is_running(profile))
            profile->status = step(profile);
    }
    return has_worked;
}

/* Keeping */

void profile_destroy(Profile *profile)
{
    if (!profile)
        return;
    Host *host = profile->timeline->workspace.host;
    scope_free(&profile->scope);
    memory_free(host, profile->by_name.items);
    call_tree_free(&profile->tree);
    walk_free(&profile->walk, host);
    memory_free(host, profile->stack.items);
    id_map_free(&profile->places_by_name);
    memory_free(host, profile->label_places);
    memory_free(host, profile->open_counts);
    memory_free(host, profile);
}

static Status start(Profile *profile)
{
    Timeline *timeline = profile->timeline;
    Host *host = timeline->workspace.host;
    profile->label_places = memory_allocate_zeroed(host, timeline->labels.count, sizeof(uint32_t));
    profile->open_counts =
        memory_allocate_zeroed(host, interner_count(&timeline->names), sizeof(uint32_t));
    if (!profile->label_places || !profile->open_counts)
        return STATUS_NO_MEMORY;
    TRY(call_tree_init(&profile->tree, host));
    if (profile->folds_names)
        TRY(analyses_find_stems(timeline));
    for (size_t i = 0; i < FIRST_STEPS; i++)
        TRY(step(profile));
    return STATUS_OK;
}

static bool are_alike(const Profile *one, const Profile *other)
{
    return one && one->folds_names == other->folds_names &&
           one->scope.span.first == other->scope.span.first &&
           one->scope.span.end == other->scope.span.end &&
           str_equal(scope_choice(&one->scope), scope_choice(&other->scope));
}

/* The place of one that is alike; else of the oldest that can go; else PROFILE_LIMIT. */
static size_t find_place(Profile *const *kept, const Profile *wanted)
{
    size_t spare = PROFILE_LIMIT;
    for (size_t i = 0; i < PROFILE_LIMIT; i++) {
        if (are_alike(kept[i], wanted))
            return i;
        spare = is_running(kept[i]) ? spare : i;
    }
    return spare;
}

/* Puts the wanted profile first, and leaves in `wanted` one that is not needed, or NULL. */
static Status keep(Timeline *timeline, Profile **wanted)
{
    Profile **kept = timeline->analyses->profiles;
    size_t place = find_place(kept, *wanted);
    if (place == PROFILE_LIMIT)
        return STATUS_BUSY;
    Profile *first = kept[place];
    if (!are_alike(first, *wanted)) {
        first = *wanted;
        first->status = start(first);
        *wanted = kept[place];
    }
    memmove(kept + 1, kept, place * sizeof *kept);
    kept[0] = first;
    Status status = first->status;
    if (status == STATUS_OK)
        return first->done ? STATUS_OK : STATUS_BUSY;
    profile_destroy(first);
    kept[0] = NULL;
    return status;
}

Status profile_get(Timeline *timeline, Params *params, const Profile **profile)
{
    Host *host = timeline->workspace.host;
    if (!timeline_is_settled(timeline))
        return FAIL(params->error, STATUS_BUSY, "this starts once the trace has loaded");
    Profile *wanted = MEMORY_NEW(host, Profile);
    if (!wanted)
        return STATUS_NO_MEMORY;
    *wanted = (Profile){.timeline = timeline,
                        .folds_names = params_bool(params, "fold_names", false),
                        .tree.children = id_map_make(host),
                        .places_by_name = id_map_make(host)};
    Status status = scope_from_params(&wanted->scope, timeline, params);
    if (status == STATUS_OK) {
        scope_prefer_ranges(&wanted->scope, params);
        status = keep(timeline, &wanted);
    }
    profile_destroy(wanted);
    *profile = timeline->analyses->profiles[0];
    return status;
}
