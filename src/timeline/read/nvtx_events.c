#include "timeline/read/nvtx_events.h"

#include "timeline/settle/builder.h"

Status nvtx_label(Timeline *timeline, const NvtxEvent *event, uint32_t domain, uint32_t *label)
{
    Label wanted = {.color = event->color,
                    .has_color = event->has_color,
                    .is_registered = event->message == NVTX_REGISTERED_MESSAGE};
    if (event->call == NVTX_START || event->call == NVTX_MARK) {
        TRY(timeline_process(timeline, event->process, &wanted.maker));
        wanted.maker++;
    }
    Str text = event->message == NVTX_TEXT_MESSAGE ? event->text : STR("<unnamed>");
    if (wanted.is_registered)
        TRY(timeline_handle(timeline, domain, event->handle, &wanted.name));
    else
        TRY(interner_add(&timeline->names, text, &wanted.name));
    TRY(timeline_category(timeline, domain, event->category, &wanted.category));
    return timeline_label(timeline, wanted, label);
}

static Status find_domain(Timeline *timeline, const NvtxEvent *event, uint32_t process,
                          uint32_t *domain)
{
    return timeline_domain(timeline, event->has_global_handles ? 0 : process, event->domain,
                           domain);
}

static Status name_in_domain(Timeline *timeline, const NvtxEvent *event, uint32_t process,
                             uint32_t domain)
{
    uint32_t index;
    if (event->call == NVTX_CREATE_DOMAIN)
        return timeline_give_name(timeline, &timeline->domains.items[domain].name, event->text,
                                  event->time);
    if (event->call == NVTX_REGISTER_STRING) {
        TRY(timeline_handle(timeline, domain, event->handle, &index));
        return timeline_register(timeline, index, event->text, event->time);
    }
    if (!event->category)
        return STATUS_OK;
    TRY(timeline_category(timeline, domain, event->category, &index));
    return timeline_name_category(timeline, index, process, event->text, event->time);
}

Status nvtx_give_name(Timeline *timeline, const NvtxEvent *event)
{
    uint32_t process;
    uint32_t index;
    TRY(timeline_process(timeline, event->process, &process));
    if (event->call == NVTX_NAME_PROCESS)
        return timeline_give_name(timeline, &timeline->processes.items[process].name, event->text,
                                  event->time);
    if (event->call == NVTX_NAME_THREAD) {
        TRY(timeline_thread(timeline, process, event->thread, &index));
        return timeline_give_name(timeline, &timeline->threads.items[index].name, event->text,
                                  event->time);
    }
    TRY(find_domain(timeline, event, process, &index));
    return name_in_domain(timeline, event, process, index);
}

static Status add_to_stack(Timeline *timeline, const NvtxEvent *event, uint32_t process,
                           uint32_t domain, const Event *edge)
{
    uint32_t thread;
    uint32_t track;
    TRY(timeline_thread(timeline, process, event->thread, &thread));
    TRY(timeline_track(timeline, TRACK_THREAD, domain, thread, &track));
    timeline->tracks.items[track].is_stack = true;
    return timeline_add_edge(timeline, track, edge, event->call == NVTX_POP);
}

static Status add_in_domain(Timeline *timeline, const NvtxEvent *event, uint32_t process)
{
    NvtxCall call = event->call;
    uint32_t domain;
    TRY(find_domain(timeline, event, process, &domain));
    Event added = {.time = event->time, .label = NONE};
    if (call == NVTX_PUSH || call == NVTX_START || call == NVTX_MARK) {
        TRY(nvtx_label(timeline, event, domain, &added.label));
        added.payload = event->payload;
    }
    if (call == NVTX_PUSH || call == NVTX_POP)
        return add_to_stack(timeline, event, process, domain, &added);
    if (call == NVTX_START || call == NVTX_END)
        return timeline_add_range_edge(timeline, process, event->id, &added, call == NVTX_END);
    if (call == NVTX_CREATE_RESOURCE)
        return timeline_add_resource_edge(timeline, process, event->id, event->time, false);
    if (call != NVTX_MARK)
        return STATUS_OK;
    uint32_t track;
    TRY(timeline_track(timeline, TRACK_MARKS, domain, NONE, &track));
    return timeline_add_whole(timeline, track, &added, value_time(event->time));
}

Status timeline_add_nvtx(Timeline *timeline, const NvtxEvent *event)
{
    uint32_t process;
    TRY(timeline_process(timeline, event->process, &process));
    timeline_widen(timeline, event->time);
    switch (event->call) {
    case NVTX_NAME_PROCESS:
    case NVTX_NAME_THREAD:
    case NVTX_NAME_CATEGORY:
    case NVTX_CREATE_DOMAIN:
    case NVTX_REGISTER_STRING:
        return nvtx_give_name(timeline, event);
    case NVTX_DESTROY_RESOURCE:
        return timeline_add_resource_edge(timeline, process, event->id, event->time, true);
    default:
        return add_in_domain(timeline, event, process);
    }
}
