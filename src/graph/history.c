#include "graph/history.h"

#include "graph/carry.h"
#include "graph/changes.h"
#include "graph/node_text.h"

enum {
    ROW_LIMIT = 1000
};

typedef struct Historian {
    const Compilation *compilation;
    Arena arena;
    NodeSet *sets; /* for each step */
    Report *report;
    size_t row_count;
    Buffer name;
    Buffer link;
} Historian;

static const Column columns[] = {
    {"phase", "Phase", VALUE_COUNT, NULL}, {"name", "Name", VALUE_TEXT, NULL},
    {"event", "Event", VALUE_TEXT, NULL},  {"node", "Node", VALUE_TEXT, NULL},
    {"by", "By", VALUE_TEXT, NULL},        {"anchor", NULL, VALUE_LINK, NULL},
};

static void add_row(Historian *historian, uint32_t step, const char *event, Place place,
                    TextId reducer)
{
    const Compilation *compilation = historian->compilation;
    const Phase *phase = compilation_phase(compilation, step);
    Str name = compilation_short_name(compilation, phase);
    if (historian->row_count++ >= ROW_LIMIT)
        return;
    historian->name.size = 0;
    node_append_name(compilation,
                     &compilation_phase(compilation, place.step)->nodes.items[place.index],
                     &historian->name);
    report_add_row(historian->report,
                   (Value[]){value_whole(phase->number), value_text(name),
                             value_text(str_from_c(event)),
                             value_text(buffer_str(&historian->name)),
                             value_if(reducer, value_text(compilation_text(compilation, reducer))),
                             place_link(place, &historian->link)});
}

/* From its own step, each set comes from its neighbour, except within a run of seas. */
static Status find_sets(Historian *historian, Place place)
{
    const Compilation *compilation = historian->compilation;
    uint32_t count = (uint32_t)compilation->phases.count;
    NodeSet *sets = historian->sets = arena_allocate(&historian->arena, count, sizeof *sets);
    if (!sets)
        return STATUS_NO_MEMORY;
    TRY(node_set_make(compilation, &historian->arena, place.step, &sets[place.step]));
    sets[place.step].nodes[place.index] = CERTAINTY_SURE;
    for (uint32_t i = 1; i < count; i++) {
        uint32_t step = i <= place.step ? place.step - i : i;
        sets[step] = sets[carry_stride(compilation, step, place.step)];
        TRY(node_set_carry(compilation, &historian->arena, step, &sets[step]));
    }
    return STATUS_OK;
}

static const char *event_of(const Historian *historian, const Changes *changes, NodeSet set,
                            uint32_t index, bool is_first)
{
    static const char *const by_fate[] = {[FATE_ADDED] = "lowered to",
                                          [FATE_CHANGED] = "changed in place",
                                          [FATE_RETYPED] = "given a new type",
                                          [FATE_REWIRED] = "given new inputs"};
    const Phase *phase = compilation_phase(historian->compilation, set.step);
    if (!set.nodes[index] || phase->nodes.items[index].is_dead)
        return NULL;
    if (is_first)
        return "made";
    if (!changes->fates && set.is_by_position)
        return "at the same position";
    if (!changes->fates)
        return set.nodes[index] == CERTAINTY_GUESS ? "probably folded into" : "lowered to";
    return by_fate[changes->fates[index]];
}

static Status report_step(Historian *historian, uint32_t step)
{
    const Compilation *compilation = historian->compilation;
    const Phase *phase = compilation_phase(compilation, step);
    bool is_first = !historian->row_count;
    Changes changes;
    TRY(changes_find(compilation, &historian->arena, step, &changes));
    for (uint32_t i = 0; i < phase->nodes.count; i++) {
        const char *event = event_of(historian, &changes, historian->sets[step], i, is_first);
        bool is_new = !changes.fates || changes.fates[i] == FATE_ADDED;
        if (event)
            add_row(historian, step, event, place_in_phase(compilation, WHAT_NODE, step, i),
                    is_new ? phase->nodes.items[i].origin.reducer : 0);
    }
    if (!changes.is_removed || changes_successor(compilation, changes.baseline) != step)
        return STATUS_OK;
    for (uint32_t i = 0; i < compilation_phase(compilation, changes.baseline)->nodes.count; i++) {
        if (changes.is_removed[i] && historian->sets[changes.baseline].nodes[i])
            add_row(historian, step, "removed",
                    place_in_phase(compilation, WHAT_NODE, changes.baseline, i), 0);
    }
    return STATUS_OK;
}

static Status tell(Historian *historian, Place place)
{
    report_begin_section(historian->report, "history", "History", columns, COUNT_OF(columns));
    TRY(find_sets(historian, place));
    for (uint32_t step = 0; step < historian->compilation->phases.count; step++)
        TRY(report_step(historian, step));
    report_add(
        historian->report, (Column){"history_left_out", "Events not listed", VALUE_COUNT, NULL},
        value_if(historian->row_count > ROW_LIMIT, value_whole(historian->row_count - ROW_LIMIT)));
    TRY(buffer_status(&historian->name));
    return buffer_status(&historian->link);
}

Status history_report(Place place, Report *report)
{
    Host *host = place.compilation->host;
    Historian historian = {place.compilation, arena_make(host), .report = report,
                           .name = buffer_make(host), .link = buffer_make(host)};
    Status status = tell(&historian, place);
    buffer_free(&historian.name);
    buffer_free(&historian.link);
    arena_free(&historian.arena);
    return status;
}

static bool find_latest(const Compilation *compilation, uint32_t step, uint32_t id, Place *place)
{
    for (;; step--) {
        uint32_t index = phase_find_node(compilation_phase(compilation, step), id);
        *place = place_in_phase(compilation, WHAT_NODE, step, index);
        if (index != NO_INDEX || compilation->descents[step] != DESCENT_SAME_IDS)
            return index != NO_INDEX;
    }
}

bool history_origin(const Compilation *compilation, uint32_t step, const Node *node, Place *origin)
{
    while (compilation->descents[step] == DESCENT_IN_PLACE)
        step--;
    if (compilation->descents[step] == DESCENT_ORIGINS ||
        compilation->descents[step] == DESCENT_INSTRUCTIONS) {
        uint32_t parent = carry_parent(compilation, step, node, step - 1);
        *origin = place_in_phase(compilation, WHAT_NODE, step - 1, parent);
        return parent != NO_INDEX;
    }
    const Origin *link = &node->origin;
    for (int left = ORIGIN_CHAIN_LIMIT; left && link && link->node != NO_INDEX; left--) {
        if (find_latest(compilation, step, link->node, origin))
            return true;
        link = compilation_origin(compilation, link->node);
    }
    return false;
}
