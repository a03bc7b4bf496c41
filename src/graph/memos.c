/* memos.c: the last few layouts, and the last highlights, each under all that it depends on. */
#include "graph/changes.h"
#include "graph/node_text.h"
#include "graph/sight.h"

enum {
    KEPT_DRAWING_COUNT = 4
};

typedef struct KeptDrawing {
    Buffer key;
    Drawing *drawing;
} KeptDrawing;

struct Memos {
    KeptDrawing drawings[KEPT_DRAWING_COUNT]; /* the latest used first */
    Buffer highlights_key;                    /* empty while there are none */
    Highlights highlights;
    Arena arena;
    Buffer wanted;
};

static Status begin_key(const Sight *sight, Memos **made)
{
    Program *program = sight->program;
    Host *host = program->workspace.host;
    if (!program->memos) {
        program->memos = MEMORY_NEW(host, Memos);
        if (!program->memos)
            return STATUS_NO_MEMORY;
        *program->memos = (Memos){.highlights_key = buffer_make(host),
                                  .highlights.selection.positions = id_map_make(host),
                                  .highlights.selection.bytecodes = id_map_make(host),
                                  .arena = arena_make(host),
                                  .wanted = buffer_make(host)};
        for (size_t i = 0; i < KEPT_DRAWING_COUNT; i++)
            program->memos->drawings[i].key = buffer_make(host);
    }
    *made = program->memos;
    uintptr_t phase = (uintptr_t)sight->phase;
    buffer_clear(&program->memos->wanted);
    buffer_append_bytes(&program->memos->wanted, &phase, sizeof phase);
    return STATUS_OK;
}

static bool is_wanted(const Memos *memos, const Buffer *key)
{
    return memos->wanted.data && str_equal(buffer_str(key), buffer_str(&memos->wanted));
}

static void keep_key(Memos *memos, Buffer *key)
{
    Buffer spent = *key;
    *key = memos->wanted;
    memos->wanted = spent;
}

void memos_forget(Program *program)
{
    Memos *memos = program->memos;
    if (!memos)
        return;
    for (size_t i = 0; i < KEPT_DRAWING_COUNT; i++) {
        drawing_destroy(memos->drawings[i].drawing);
        buffer_free(&memos->drawings[i].key);
    }
    selection_free(&memos->highlights.selection);
    arena_free(&memos->arena);
    buffer_free(&memos->highlights_key);
    buffer_free(&memos->wanted);
    memory_free(program->workspace.host, memos);
    program->memos = NULL;
}

Status sight_drawing(Sight *sight, const Drawing **drawing)
{
    const Arrangement *arrangement = &sight->arrangement;
    const uint32_t options[] = {arrangement->shows_types, arrangement->shows_moves,
                                arrangement->is_compact, arrangement->has_heat,
                                arrangement->custom};
    Memos *memos;
    TRY(begin_key(sight, &memos));
    buffer_append_bytes(&memos->wanted, options, sizeof options);
    buffer_append_bytes(&memos->wanted, sight->node_is_hidden, sight->phase->nodes.count);
    buffer_append_bytes(&memos->wanted, sight->block_is_folded, sight->phase->blocks.count);
    TRY(buffer_status(&memos->wanted));
    size_t place = 0;
    while (place < KEPT_DRAWING_COUNT - 1 && !is_wanted(memos, &memos->drawings[place].key))
        place++;
    KeptDrawing kept = memos->drawings[place];
    if (!is_wanted(memos, &kept.key)) {
        Drawing *fresh;
        TRY(drawing_create(sight->program->workspace.host, arrangement, &fresh));
        drawing_destroy(kept.drawing);
        kept.drawing = fresh;
        keep_key(memos, &kept.key);
    }
    memmove(memos->drawings + 1, memos->drawings, place * sizeof kept);
    memos->drawings[0] = kept;
    *drawing = kept.drawing;
    return STATUS_OK;
}

static Status mark_changes(Sight *sight, uint8_t *marks)
{
    uint32_t next = changes_successor(sight->compilation, sight->step);
    Changes own;
    Changes later = {0};
    TRY(changes_find(sight->compilation, &sight->arena, sight->step, &own));
    if (next != NO_INDEX)
        TRY(changes_find(sight->compilation, &sight->arena, next, &later));
    for (size_t i = 0; i < sight->phase->nodes.count; i++) {
        if (own.fates && own.fates[i] != FATE_KEPT)
            marks[i] |= own.fates[i] == FATE_ADDED ? MARK_ADDED : MARK_CHANGED;
        if (later.is_removed && later.is_removed[i])
            marks[i] |= MARK_DOOMED;
    }
    return STATUS_OK;
}

static Status mark_matches(const Sight *sight, uint8_t *marks)
{
    const Json *given = json_member(sight->params->object, "search");
    Json pattern = {JSON_STRING, STR("pattern"), given ? given->text : STR(""), NULL, NULL};
    Json object = {.type = JSON_OBJECT, .first_child = &pattern};
    Params search = {given && given->type == JSON_STRING ? &object : given, sight->params->error,
                     false};
    Sought sought;
    Status status = sought_init(&sought, sight->program->workspace.host, &search);
    for (size_t i = 0; status == STATUS_OK && !sought.is_empty && i < sight->phase->nodes.count;
         i++) {
        if (node_matches(sight->compilation, &sight->phase->nodes.items[i], &sought, NULL))
            marks[i] |= MARK_MATCHED;
    }
    status = status == STATUS_OK ? sought_status(&sought) : status;
    sought_free(&sought);
    return status;
}

static Status find_highlights(Sight *sight, Arena *arena, Highlights *highlights)
{
    const Phase *phase = sight->phase;
    Selection *selection = &highlights->selection;
    uint32_t event;
    TRY(program_choose_event(sight->program, sight->params, &event));
    TRY(selection_init(selection, sight->compilation, arena, sight->step));
    TRY(selection_add_picks(selection, sight->program, sight->params));
    TRY(heat_find(sight->compilation, arena, sight->step, event, &highlights->heat));
    highlights->node_marks = arena_allocate(arena, phase->nodes.count + 1, 1);
    highlights->block_marks = arena_allocate(arena, phase->blocks.count + 1, 1);
    TRY(arena_status(arena));
    for (size_t i = 0; i < phase->nodes.count; i++)
        highlights->node_marks[i] = selection->nodes[i] ? MARK_SELECTED : 0;
    for (size_t i = 0; i < phase->blocks.count; i++)
        highlights->block_marks[i] = selection->blocks[i] ? MARK_SELECTED : 0;
    if (params_bool(sight->params, "changes", false))
        TRY(mark_changes(sight, highlights->node_marks));
    return mark_matches(sight, highlights->node_marks);
}

Status memos_highlights(Sight *sight, const Highlights **highlights)
{
    static const char *const names[] = {"selection", "search", "reason", "changes"};
    Memos *memos;
    TRY(begin_key(sight, &memos));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Json *given = json_member(sight->params->object, names[i]);
        if (given)
            json_append_key(&memos->wanted, given);
    }
    TRY(buffer_status(&memos->wanted));
    *highlights = &memos->highlights;
    if (is_wanted(memos, &memos->highlights_key))
        return STATUS_OK;
    buffer_clear(&memos->highlights_key);
    selection_free(&memos->highlights.selection);
    arena_free(&memos->arena);
    TRY(find_highlights(sight, &memos->arena, &memos->highlights));
    keep_key(memos, &memos->highlights_key);
    return STATUS_OK;
}
