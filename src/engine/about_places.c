/* about_places.c: requests about one place in a trace. */
#include "engine/request.h"

/* A place is given as an `anchor`, or in the kind's own terms. */
static Status find_anchor(Request *request, Anchor *anchor)
{
    const Kind *kind = trace_kind(request->trace);
    if (params_has(&request->params, "anchor"))
        *anchor = anchor_from_params(&request->params, "anchor", &kind->anchor_names);
    else
        TRY(kind->find(request->trace->model, &request->params, anchor));
    return params_status(&request->params);
}

Status handle_locate(Request *request)
{
    const Kind *kind = trace_kind(request->trace);
    Anchor anchor;
    TRY(request_check_parameters(request, NULL, NULL, kind->place_parameters));
    TRY(find_anchor(request, &anchor));
    anchor_write_json(request->out, "anchor", &kind->anchor_names, &anchor);
    return kind->place(request->trace->model, &anchor, &request->params, request->out);
}

typedef Status ReportWriter(const Report *report, Buffer *out);

static Status inspect(Request *request, ReportWriter *writer)
{
    const Kind *kind = trace_kind(request->trace);
    Anchor anchor;
    TRY(request_check_parameters(request, NULL, NULL, kind->inspect_parameters));
    TRY(find_anchor(request, &anchor));
    Report report = report_make(&request->engine->cache);
    Status status = kind->inspect(request->trace->model, &anchor, &request->params, &report);
    if (status == STATUS_OK)
        status = writer(&report, request->out);
    report_free(&report);
    return status;
}

static Status write_csv(const Report *report, Buffer *out)
{
    return report_write_csv(report, true, out);
}

Status handle_inspect(Request *request)
{
    static ReportWriter *const writers[] = {[MEDIA_JSON] = report_write_json,
                                            [MEDIA_TEXT] = report_write_text,
                                            [MEDIA_CSV] = write_csv};
    return inspect(request, writers[request_choose_format(request)]);
}

Status handle_panel_inspect(Request *request)
{
    return inspect(request, report_describe);
}
