/* about_files.c: the request that sorts a page's files into traces. */
#include "engine/detect.h"
#include "engine/grouping.h"
#include "engine/request.h"

static Status read_candidate(const Json *json, Error *error, Candidate *candidate)
{
    Params params = {json, error, false};
    Str path = params_text(&params, "path", STR(""));
    Str name = params_text(&params, "name", path);
    Str format = params_text(&params, "format", STR(""));
    *candidate = (Candidate){member_make(path, name.size, params_u64(&params, "size", 0)),
                             format_named(format), params_bool(&params, "unknown", false)};
    return params_status(&params);
}

static void write_group(Buffer *out, const Group *group)
{
    json_begin_object(out, NULL);
    json_put_text(out, "name", group->source.name);
    json_put_bool(out, "set", group->source.is_set);
    json_put_count(out, "rivals", group->source.rival_count);
    json_begin_array(out, "members");
    for (size_t i = 0; i < group->count; i++) {
        const Member *member = &group->members[i];
        json_begin_object(out, NULL);
        json_put_count(out, "index", member->index);
        json_put_bool(out, "lead", member->is_lead);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
}

Status handle_group(Request *request)
{
    const Json *files = json_member(request->params.object, "files");
    const Json *first = files ? files->first_child : NULL;
    size_t count = 0;
    for (const Json *file = first; file; file = file->next)
        count++;
    Candidate *candidates = arena_allocate(&request->arena, count + 1, sizeof *candidates);
    if (!candidates)
        return STATUS_NO_MEMORY;
    Candidate *next = candidates;
    for (const Json *file = first; file; file = file->next, next++) {
        TRY(read_candidate(file, request->params.error, next));
        next->member.index = (size_t)(next - candidates);
    }

    Groups groups = {0};
    Status status = grouping_make(&request->arena, candidates, count, &groups);
    json_begin_array(request->out, "traces");
    for (size_t i = 0; i < groups.count; i++)
        write_group(request->out, &groups.items[i]);
    json_end_array(request->out);
    memory_free(request->engine->host, groups.items);
    return status;
}
