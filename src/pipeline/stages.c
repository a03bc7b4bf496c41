#include "pipeline/stages.h"

#include "pipeline/stage_color.h"

enum {
    NEIGHBOUR_REACH = 32
};

#define OTHER STR("(other)")

typedef struct StageKey {
    char bytes[2 * STAGE_NAME_LIMIT + 1];
} StageKey;

Stages stages_make(Host *host)
{
    return (Stages){.keys = interner_make(host), .lanes = interner_make(host)};
}

void stages_free(Stages *stages)
{
    memory_free(stages->keys.copies.host, stages->list.items);
    interner_free(&stages->keys);
    interner_free(&stages->lanes);
}

static Str make_key(StageKey *key, Str lane, Str name)
{
    lane = str_head(lane, STAGE_NAME_LIMIT);
    name = str_head(name, STAGE_NAME_LIMIT);
    memcpy(key->bytes, lane.data, lane.size);
    key->bytes[lane.size] = '\t';
    memcpy(key->bytes + lane.size + 1, name.data, name.size);
    return (Str){key->bytes, lane.size + 1 + name.size};
}

static bool find_own(const Stages *stages, Str lane, Str name, uint32_t *stage)
{
    StageKey key;
    return interner_find(&stages->keys, make_key(&key, lane, name), stage);
}

bool stages_find(const Stages *stages, Str lane, Str name, uint32_t *stage)
{
    return find_own(stages, lane, name, stage) ||
           (stages->list.count >= STAGE_LIMIT && find_own(stages, OTHER, OTHER, stage));
}

/* Stages first appear in about the order an op passes through them. */
static Slot choose_color(const Stages *stages, Str name, uint32_t lane)
{
    Slot earlier[NEIGHBOUR_REACH];
    size_t count = 0;
    for (size_t back = 1; back <= stages->list.count && back <= NEIGHBOUR_REACH; back++) {
        const Stage *stage = &stages->list.items[stages->list.count - back];
        if (stage->lane == lane && stage->color != SLOT_STALL)
            earlier[count++] = stage->color;
    }
    return stage_color(name, earlier, count);
}

static Status add_new(Stages *stages, Str lane, Str name, uint32_t *stage)
{
    StageKey key;
    Stage added = {0};
    TRY(ARRAY_RESERVE(stages->keys.copies.host, &stages->list, stages->list.count + 1));
    TRY(interner_add(&stages->lanes, str_head(lane, STAGE_NAME_LIMIT), &added.lane));
    TRY(interner_add(&stages->keys, make_key(&key, lane, name), stage));
    if (*stage < stages->list.count)
        return STATUS_OK;
    added.name = interner_text(&stages->keys, *stage);
    str_take_until(&added.name, '\t');
    added.color = choose_color(stages, added.name, added.lane);
    added.executes = str_contains(added.name, STR("X"));
    stages->list.items[stages->list.count++] = added;
    if (str_is(lane, "0"))
        stages->main_lane = added.lane;
    return STATUS_OK;
}

Status stages_add(Stages *stages, Str lane, Str name, Warnings *warnings, uint32_t *stage)
{
    if (find_own(stages, lane, name, stage))
        return STATUS_OK;
    if (lane.size > STAGE_NAME_LIMIT || name.size > STAGE_NAME_LIMIT)
        warnings_add(warnings, "long-text", "a lane or stage name was cut short at %d bytes",
                     STAGE_NAME_LIMIT);
    if (stages->list.count < STAGE_LIMIT)
        return add_new(stages, lane, name, stage);
    warnings_add(warnings, "too-many-stages",
                 "past %d distinct stages, \"%.*s\" is shown as \"(other)\"", STAGE_LIMIT,
                 STR_QUOTE(name));
    return add_new(stages, OTHER, OTHER, stage);
}
