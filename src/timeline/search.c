#include "timeline/search.h"

#include "store/stored_table.h"
#include "text/pattern.h"
#include "timeline/outline.h"
#include "timeline/places.h"
#include "timeline/ranks/focus.h"
#include "timeline/titles.h"
#include "timeline/walk.h"

enum {
    STEP_TEXTS = 4000,
    STEP_SLICES = 30000,
};

typedef enum Stage {
    STAGE_NAMES,
    STAGE_ARGUMENTS,
    STAGE_SLICES,
} Stage;

typedef struct Hunt {
    Search search;
    Timeline *timeline;
    Scope scope;
    Focus focus;
    Pattern pattern;
    bool reads_arguments;
    Stage stage;
    uint64_t next; /* label or serial */
    Sieve matches;
    Walk walk;
    StoredTable *found;
    Buffer scratch;
} Hunt;

static const Column found_columns[] = {
    {"number", "#", VALUE_COUNT, NULL},
    {"hit", NULL, VALUE_ID, NULL},
    {"duration", "Duration", VALUE_SPAN, "ns"},
};

static bool is_sought(const Hunt *hunt, uint32_t label)
{
    return scope_has_label(&hunt->scope, label) && focus_has(&hunt->focus, label);
}

static void match_names(Hunt *hunt)
{
    const Timeline *timeline = hunt->timeline;
    for (uint64_t end = MIN(hunt->next + STEP_TEXTS, timeline->labels.count); hunt->next < end;
         hunt->next++) {
        uint32_t label = (uint32_t)hunt->next;
        hunt->matches.filter.labels[label] =
            is_sought(hunt, label) &&
            pattern_find(&hunt->pattern, label_name(timeline, label), &hunt->scratch, NULL);
    }
    if (hunt->next < timeline->labels.count)
        return;
    hunt->stage = hunt->reads_arguments ? STAGE_ARGUMENTS : STAGE_SLICES;
    hunt->next = 1;
}

static void set_serial(Filter *filter, uint64_t serial)
{
    filter->serials[serial / 8] |= (uint8_t)(1U << serial % 8);
}

/* In the order of the file, which is that of the spilled pages. */
static Status match_arguments(Hunt *hunt)
{
    Timeline *timeline = hunt->timeline;
    Filter *filter = &hunt->matches.filter;
    DetailsCursor cursor = details_cursor(&timeline->details);
    Status status = STATUS_OK;
    uint64_t end = MIN(hunt->next + STEP_TEXTS, (uint64_t)timeline->last_serial + 1);
    for (; hunt->next < end && status == STATUS_OK; hunt->next++) {
        Payload payload = {0};
        status = details_get(&cursor, (uint32_t)hunt->next, &payload);
        if (payload.type == PAYLOAD_JSON &&
            pattern_find(&hunt->pattern, payload.json, &hunt->scratch, NULL))
            set_serial(filter, hunt->next);
    }
    details_cursor_close(&cursor);
    if (hunt->next <= timeline->last_serial)
        return status;
    for (size_t i = 0; i < timeline->closers.count; i++) {
        if (filter_has_serial(filter, timeline->closers.items[i].serial))
            set_serial(filter, timeline->closers.items[i].slice_serial);
    }
    hunt->stage = STAGE_SLICES;
    return status;
}

static Status list_slices(Hunt *hunt)
{
    const Timeline *timeline = hunt->timeline;
    Place place;
    for (size_t i = 0; i < STEP_SLICES && walk_next(&hunt->walk, timeline, &place); i++) {
        const Slice *slice = timeline_slice(timeline, place);
        if (!filter_passes(&hunt->matches.filter, slice) || !is_sought(hunt, slice->label))
            continue;
        bool is_mark = lane_track(timeline, place.lane)->kind == TRACK_MARKS;
        Value row[] = {value_whole(hunt->found->table.row_count + 1), value_whole(slice_hit(place)),
                       value_if(!is_mark, slice_duration(slice))};
        TRY(stored_table_append(hunt->found, row));
    }
    hunt->search.done = !hunt->walk.heap.count;
    if (!hunt->search.done)
        hunt->search.progress = number_offset(timeline->start, hunt->walk.heap.items->next->start) /
                                MAX(number_offset(timeline->start, timeline->end), 1);
    return STATUS_OK;
}

static Status step(Search *search)
{
    Hunt *hunt = (Hunt *)search;
    if (hunt->stage == STAGE_NAMES)
        match_names(hunt);
    else
        TRY(hunt->stage == STAGE_ARGUMENTS ? match_arguments(hunt) : list_slices(hunt));
    return buffer_status(&hunt->scratch);
}

const Sieve *search_matches(const Search *search)
{
    const Hunt *hunt = (const Hunt *)search;
    return hunt && hunt->stage == STAGE_SLICES ? &hunt->matches : NULL;
}

/* The results, spelt out */

enum {
    BRIEF_COLUMN_COUNT = 6
};

static const Column spelt_columns[] = {
    {"number", "#", VALUE_COUNT, NULL},     {"name", "Name", VALUE_TEXT, NULL},
    {"at", "At", VALUE_SPAN, "ns"},         {"duration", "Duration", VALUE_SPAN, "ns"},
    {"track", "Lane", VALUE_TEXT, NULL},    {"anchor", NULL, VALUE_LINK, NULL},
    {"domain", "Domain", VALUE_TEXT, NULL}, {"category", "Category", VALUE_TEXT, NULL},
    {"start", NULL, VALUE_TIME, NULL},
};

typedef struct Spelt {
    Table table;
    Table *rows;
    Linker linker;
    Buffer title;
    RowVisitor *visitor;
    void *context;
} Spelt;

static Status spell_row(void *context, const Value *found)
{
    Spelt *spelt = context;
    const Timeline *timeline = spelt->linker.timeline;
    Place place;
    place_from_hit(timeline, found[1].whole, &place);
    const Slice *slice = timeline_slice(timeline, place);
    spelt->title.size = 0;
    /* Every rank's lanes have the same names. */
    Level level = level_of_lane(timeline, place.lane);
    level.track = timeline->job ? NONE : level.track;
    append_level_title(&spelt->title, timeline, level);
    Value row[] = {
        found[0],
        value_text(label_name(timeline, slice->label)),
        value_whole(number_distance(timeline->start, slice->start)),
        found[2],
        value_text(buffer_str(&spelt->title)),
        link_to_slice(&spelt->linker, place),
        value_text(label_domain(timeline, slice->label)->name.text),
        category_value(label_category(timeline, slice->label)),
        value_time(slice->start),
    };
    TRY(buffer_status(&spelt->title));
    TRY(linker_status(&spelt->linker));
    return spelt->visitor(spelt->context, row);
}

static Status visit_spelt(Table *table, uint64_t first, uint64_t end, RowVisitor *visitor,
                          void *context)
{
    Spelt *spelt = (Spelt *)table;
    spelt->visitor = visitor;
    spelt->context = context;
    return spelt->rows->visit(spelt->rows, first, end, spell_row, spelt);
}

static void destroy_spelt(Table *table)
{
    Spelt *spelt = (Spelt *)table;
    Host *host = spelt->title.host;
    linker_free(&spelt->linker);
    buffer_free(&spelt->title);
    memory_free(host, spelt);
}

static Table *present(Search *search, Table *rows, bool is_brief)
{
    const Timeline *timeline = ((Hunt *)search)->timeline;
    Spelt *spelt = MEMORY_NEW(timeline->workspace.host, Spelt);
    if (!spelt)
        return NULL;
    spelt->table = (Table){spelt_columns, is_brief ? BRIEF_COLUMN_COUNT : COUNT_OF(spelt_columns),
                           rows->row_count, visit_spelt, destroy_spelt};
    spelt->rows = rows;
    spelt->linker = linker_make(timeline);
    spelt->title = buffer_make(timeline->workspace.host);
    return &spelt->table;
}

static void destroy(Search *search)
{
    Hunt *hunt = (Hunt *)search;
    Host *host = hunt->timeline->workspace.host;
    scope_free(&hunt->scope);
    focus_free(&hunt->focus, host);
    pattern_free(&hunt->pattern);
    sieve_free(&hunt->matches);
    walk_free(&hunt->walk, host);
    table_destroy(search->found);
    buffer_free(&hunt->scratch);
    memory_free(host, hunt);
}

static Status prepare(Hunt *hunt, Params *params)
{
    static const char *const places[] = {"names", "arguments", NULL};
    Timeline *timeline = hunt->timeline;
    Host *host = timeline->workspace.host;
    Str text = params_text(params, "pattern", STR(""));
    Syntax syntax = params_bool(params, "regex", false) ? SYNTAX_REGEX : SYNTAX_LITERAL;
    bool ignores_case = !params_bool(params, "case", false);
    hunt->reads_arguments = params_choice(params, "in", places);
    TRY(scope_from_params(&hunt->scope, timeline, params));
    TRY(focus_from_params(&hunt->focus, timeline, params, false));
    TRY(pattern_compile(&hunt->pattern, host, text, syntax, ignores_case, params->error));
    TRY(sieve_init(&hunt->matches, timeline));
    if (hunt->reads_arguments)
        hunt->matches.filter.serials =
            memory_allocate_zeroed(host, timeline->last_serial / 8 + 1, 1);
    if (hunt->reads_arguments && !hunt->matches.filter.serials)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < timeline->track_order.count; i++) {
        const Track *track = timeline_ordered_track(timeline, i);
        if (hunt->scope.domains[track->domain])
            TRY(walk_add(&hunt->walk, timeline, track, hunt->scope.span));
    }
    return STATUS_OK;
}

Status timeline_start_search(void *model, Params *params, Search **search)
{
    Timeline *timeline = model;
    Hunt *hunt = MEMORY_NEW(timeline->workspace.host, Hunt);
    if (!hunt)
        return STATUS_NO_MEMORY;
    *search = &hunt->search;
    hunt->search = (Search){.step = step, .present = present, .destroy = destroy};
    hunt->timeline = timeline;
    hunt->scratch = buffer_make(timeline->workspace.host);
    hunt->found =
        stored_table_create(timeline->workspace.cache, found_columns, COUNT_OF(found_columns));
    if (!hunt->found)
        return STATUS_NO_MEMORY;
    hunt->search.found = &hunt->found->table;
    return prepare(hunt, params);
}
