#include "timeline/ranks/focus.h"

#include "text/pattern.h"
#include "timeline/places.h"
#include "timeline/ranks/job.h"

static Status require_labels(Focus *focus, const Timeline *timeline)
{
    if (focus->labels)
        return STATUS_OK;
    focus->labels = memory_allocate(timeline->workspace.host, timeline->labels.count, sizeof(bool));
    if (!focus->labels)
        return STATUS_NO_MEMORY;
    memset(focus->labels, true, timeline->labels.count);
    return STATUS_OK;
}

/* A job has far more labels than names, so each name is judged once. */
static Status keep_matches(Focus *focus, const Timeline *timeline, const Pattern *pattern)
{
    Host *host = timeline->workspace.host;
    TRY(require_labels(focus, timeline));
    bool *names = memory_allocate(host, interner_count(&timeline->names), sizeof *names);
    if (!names)
        return STATUS_NO_MEMORY;
    Buffer scratch = buffer_make(host);
    for (uint32_t name = 0; name < interner_count(&timeline->names); name++)
        names[name] = pattern_find(pattern, interner_text(&timeline->names, name), &scratch, NULL);
    for (size_t i = 0; i < timeline->labels.count; i++)
        focus->labels[i] &= names[timeline->labels.items[i].name];
    Status status = buffer_status(&scratch);
    buffer_free(&scratch);
    memory_free(host, names);
    return status;
}

static Status narrow(Focus *focus, const Timeline *timeline, Str text, Params *search)
{
    Syntax syntax =
        !search->object || params_bool(search, "regex", false) ? SYNTAX_REGEX : SYNTAX_LITERAL;
    bool ignores_case = search->object && !params_bool(search, "case", false);
    TRY(params_status(search));
    if (!text.size)
        return STATUS_OK;
    Pattern pattern;
    TRY(pattern_compile(&pattern, timeline->workspace.host, text, syntax, ignores_case,
                        search->error));
    Status status = keep_matches(focus, timeline, &pattern);
    pattern_free(&pattern);
    return status;
}

static Status keep_namesakes(Focus *focus, const Timeline *timeline, uint32_t name)
{
    const Job *job = timeline->job;
    TRY(require_labels(focus, timeline));
    bool *is_kept = memory_allocate(timeline->workspace.host, timeline->labels.count, sizeof(bool));
    if (!is_kept)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < timeline->labels.count; i++)
        is_kept[i] = timeline->labels.items[i].name == name;
    for (size_t i = 0; job && i < job->shown.count; i++) {
        const Rank *rank = job->shown.items[i];
        bool *stacks = is_kept + rank->party.first_label;
        for (size_t stack = 1; stack < rank->stacks.count; stack++)
            stacks[stack] |= stacks[rank->stacks.items[stack].caller];
    }
    for (size_t i = 0; i < timeline->labels.count; i++)
        focus->labels[i] &= is_kept[i];
    memory_free(timeline->workspace.host, is_kept);
    return STATUS_OK;
}

Status focus_from_params(Focus *focus, const Timeline *timeline, Params *params,
                         bool follows_highlight)
{
    *focus = (Focus){0};
    if (!timeline_is_settled(timeline))
        return STATUS_OK;
    const Json *given = json_member(params->object, "search");
    Params search = {given, params->error, false};
    Str function = params_text(params, "function", STR(""));
    TRY(narrow(focus, timeline, function, &(Params){.error = params->error}));
    if (given)
        TRY(narrow(focus, timeline,
                   given->type == JSON_STRING ? given->text
                                              : params_text(&search, "pattern", STR("")),
                   &search));
    Place place;
    if (follows_highlight && place_from_hit(timeline, params_u64(params, "highlight", 0), &place))
        TRY(keep_namesakes(focus, timeline,
                           timeline->labels.items[timeline_slice(timeline, place)->label].name));
    if (focus->labels)
        focus->key = str_hash((Str){(const char *)focus->labels, timeline->labels.count}) | 1;
    return params_status(params);
}
