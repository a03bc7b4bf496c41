#include "pipeline/stage_roles.h"

#include "pipeline/stage_color.h"
#include "text/utf8.h"

enum {
    LISTED_STAGE_LIMIT = 24
};

/* The likeliest first. A core without a dispatch stage has its back end from issue or execution. */
static const char *const dispatch_names = "ds dp dis disp dispatch da q iq sc sched schedule "
                                          "is i iss issue rr x ex e exe exec execute";

static const char *const result_names = "rw w wb writeback cm c ct commit complete rt retire";

static bool is_in_main_lane(const Stages *stages, uint32_t stage)
{
    return stages_get(stages, stage)->lane == stages->main_lane;
}

static uint32_t find_stage(const Stages *stages, Str name, bool (*equal)(Str, Str))
{
    for (uint32_t stage = 0; stage < stages->list.count; stage++) {
        if (is_in_main_lane(stages, stage) && equal(stages_get(stages, stage)->name, name))
            return stage;
    }
    return NO_STAGE;
}

/* With no name to go by, only the first stage is taken for the front end. */
static uint32_t guess_dispatch(const Stages *stages)
{
    uint32_t guess = NO_STAGE;
    for (Str rest = str_from_c(dispatch_names); rest.size && guess == NO_STAGE;)
        guess = find_stage(stages, str_take_until(&rest, ' '), str_equal_ignoring_case);
    size_t wanted = guess == NO_STAGE ? 2 : 0;
    for (uint32_t stage = 0; wanted && stage < stages->list.count; stage++) {
        if (is_in_main_lane(stages, stage)) {
            guess = stage;
            wanted--;
        }
    }
    return guess;
}

static uint32_t choose_dispatch(const Stages *stages, Str name)
{
    if (!name.size)
        return guess_dispatch(stages);
    uint32_t stage = find_stage(stages, name, str_equal);
    return stage != NO_STAGE ? stage : find_stage(stages, name, str_equal_ignoring_case);
}

uint32_t dispatch_stage_of(const Pipeline *pipeline)
{
    return choose_dispatch(&pipeline->stages, buffer_str(&pipeline->chosen_dispatch_stage));
}

static Status refuse_dispatch(const Pipeline *pipeline, Str name, Error *error)
{
    const Stages *stages = &pipeline->stages;
    Buffer names = buffer_make(pipeline->workspace.host);
    size_t count = 0;
    for (uint32_t stage = 0; stage < stages->list.count && count < LISTED_STAGE_LIMIT; stage++) {
        if (!is_in_main_lane(stages, stage))
            continue;
        buffer_append_c(&names, count++ ? ", " : "");
        utf8_append_printable(&names, str_head(stages_get(stages, stage)->name, STR_QUOTE_LIMIT));
    }
    const char *list = buffer_c_str(&names);
    error_word(error, "there is no stage \"%.*s\" to be the dispatch stage; the trace has %s",
               STR_QUOTE(name), count && list ? list : "none");
    buffer_free(&names);
    return STATUS_BAD_REQUEST;
}

Status dispatch_stage_from_params(const Pipeline *pipeline, Params *params, uint32_t *stage)
{
    Str name = params_text(params, "dispatch_stage", buffer_str(&pipeline->chosen_dispatch_stage));
    TRY(params_status(params));
    *stage = choose_dispatch(&pipeline->stages, name);
    if (*stage == NO_STAGE && name.size)
        return refuse_dispatch(pipeline, name, params->error);
    return STATUS_OK;
}

Value stage_name_value(const Stages *stages, uint32_t stage)
{
    return stage == NO_STAGE ? (Value){0} : value_text(stages_get(stages, stage)->name);
}

uint32_t op_dispatch_phase(const Op *op, const Stages *stages, uint32_t dispatch)
{
    uint32_t later = op->phase_count;
    for (uint32_t i = 0; i < op->phase_count; i++) {
        uint32_t stage = op->phases[i].stage;
        if (stage == dispatch)
            return i;
        if (i < later && stage > dispatch && is_in_main_lane(stages, stage))
            later = i;
    }
    return later;
}

/* An op that is replayed writes back more than once, and the last time counts. */
int64_t op_result_cycle(const Op *op, const Stages *stages, int64_t horizon)
{
    int64_t cycle = op_end(op, horizon);
    for (uint32_t i = op->phase_count; i--;) {
        const Phase *phase = &op->phases[i];
        if (!is_in_main_lane(stages, phase->stage))
            continue;
        if (!stage_name_is_among(stages_get(stages, phase->stage)->name, result_names))
            break;
        cycle = phase->start;
    }
    return cycle;
}
