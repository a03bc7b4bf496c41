#include "pipeline/explain/reasons.h"

#include "base/buffer.h"

static Status add(Reasons *reasons, Str name, Slot color, uint32_t stage, uint32_t *reason)
{
    uint32_t count = interner_count(&reasons->names);
    if (count >= REASON_LIMIT && !interner_find(&reasons->names, name, reason))
        name = STR("(other)");
    TRY(interner_add(&reasons->names, name, reason));
    if (*reason == count) {
        reasons->colors[count] = color;
        reasons->stages[count] = stage;
    }
    return STATUS_OK;
}

Status reasons_init(Reasons *reasons, Host *host)
{
    uint32_t reason;
    reasons->names = interner_make(host);
    TRY(add(reasons, STR("retiring"), SLOT_ACCENT, 0, &reason));
    TRY(add(reasons, STR("flush"), SLOT_ALERT, 0, &reason));
    return add(reasons, STR("front end"), SLOT_ENVELOPE, 0, &reason);
}

void reasons_free(Reasons *reasons)
{
    interner_free(&reasons->names);
}

Status reasons_add(Reasons *reasons, const Stages *stages, uint32_t stage, const Stage *beside,
                   uint32_t *reason)
{
    const Stage *own = stages_get(stages, stage);
    if (!beside)
        return add(reasons, own->name, own->color, stage, reason);
    Buffer name = buffer_make(reasons->names.copies.host);
    buffer_append(&name, own->name);
    buffer_append_byte(&name, '+');
    buffer_append(&name, beside->name);
    Status status = buffer_status(&name);
    if (status == STATUS_OK)
        status = add(reasons, buffer_str(&name), beside->color, stage, reason);
    buffer_free(&name);
    return status;
}

static const Stage *find_stage(const Stages *stages, Str name, bool in_main_lane)
{
    for (size_t i = 0; i < stages->list.count; i++) {
        const Stage *stage = &stages->list.items[i];
        if ((stage->lane == stages->main_lane) == in_main_lane && str_equal(stage->name, name))
            return stage;
    }
    return NULL;
}

Status reasons_add_named(Reasons *reasons, const Stages *stages, Str name, uint32_t *reason)
{
    if (str_is(name, "front-end") || str_is(name, "front_end"))
        name = STR("front end");
    if (interner_find(&reasons->names, name, reason))
        return STATUS_OK;
    *reason = NO_REASON;
    const Stage *stage = find_stage(stages, name, true);
    const Stage *beside = NULL;
    if (!stage) {
        stage = find_stage(stages, str_take_until(&name, '+'), true);
        beside = find_stage(stages, name, false);
        stage = beside ? stage : NULL;
    }
    if (!stage)
        return STATUS_OK;
    return reasons_add(reasons, stages, (uint32_t)(stage - stages->list.items), beside, reason);
}
