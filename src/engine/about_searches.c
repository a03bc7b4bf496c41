/* about_searches.c: requests that search a trace, and page through what was found. */
#include "base/number_text.h"
#include "engine/request.h"
#include "store/table_writer.h"

#include <inttypes.h>

static Status find_searcher(Request *request, const char *name, const Searcher **searcher)
{
    const Kind *kind = trace_kind(request->trace);
    for (size_t i = 0; i < kind->searcher_count; i++) {
        *searcher = &kind->searchers[i];
        if (strcmp((*searcher)->name, name) == 0)
            return STATUS_OK;
    }
    return FAIL(request->params.error, STATUS_NOT_FOUND,
                "%s is not available for a %s; search finds text in any kind of trace", name,
                kind->name);
}

static Status check_parameters(Request *request, const Searcher *searcher)
{
    return request_check_parameters(request, NULL, searcher->name, searcher->parameters);
}

/* For a search that a figure's parameter describes. */
static Status check_overlaid(const Request *request, Params *params, const Searcher *searcher,
                             const char *const *others)
{
    if (request->takes_any)
        return STATUS_OK;
    return params_check_names(params,
                              (Accepted){searcher->name, searcher->parameters, others, NULL});
}

static Status require_loaded(Request *request, const Trace *trace)
{
    if (trace_is_loading(trace))
        return FAIL(request->params.error, STATUS_BUSY, "this starts once the trace has loaded");
    return STATUS_OK;
}

/* The wish needs no model. */
static Status get_finding(Request *request, Wish wish, Finding **finding)
{
    Trace *trace = request->trace;
    TRY(require_loaded(request, trace));
    wish.model = trace->model;
    wish.waits = request->waits;
    TRY(findings_get(&trace->findings, &wish, finding));
    return request->waits && !finding_is_done(*finding) ? STATUS_BUSY : STATUS_OK;
}

static Status find_overlaid(Request *request, const char *name, const Overlays *in_use,
                            const Search **search)
{
    const Json *given = json_member(request->params.object, name);
    if (!given || trace_is_loading(request->trace))
        return STATUS_OK;
    const Searcher *searcher;
    TRY(find_searcher(request, name, &searcher));
    Json text = {given->type, str_from_c(searcher->parameters[0]), given->text, NULL, NULL};
    Json object = {.type = JSON_OBJECT, .first_child = &text};
    Params params = {given->type == JSON_OBJECT ? given : &object, request->params.error, false};
    TRY(check_overlaid(request, &params, searcher, NULL));
    Finding *finding;
    TRY(get_finding(request, (Wish){searcher, .params = &params, .in_use = in_use}, &finding));
    *search = finding->search;
    return STATUS_OK;
}

/* `trace` is the earlier run. */
static Status wish_for_diff(Request *request, Wish *wish)
{
    const Trace *before = request->trace;
    Trace *after;
    TRY(request_find_trace(request, "after", before == request->engine->traces[0], &after));
    TRY(request_require_model(request, after));
    TRY(require_loaded(request, after));
    if (trace_kind(before) != trace_kind(after))
        return FAIL(request->params.error, STATUS_BAD_REQUEST,
                    "%s: a %s cannot be compared with a %s, as %s is; give two traces of one kind",
                    before->source.name.data, trace_kind(before)->name, trace_kind(after)->name,
                    after->source.name.data);
    *wish = (Wish){.params = &request->params, .later_model = after->model, .rival = after->id};
    return find_searcher(request, "diff", &wish->searcher);
}

/* The parameter `diff` has those of trace.diff. */
static Status find_compared(const Request *request, Overlays *overlays)
{
    Request inner = *request;
    inner.params.object = json_member(request->params.object, "diff");
    if (!inner.params.object || inner.params.object->type != JSON_OBJECT)
        return STATUS_OK;
    Finding *finding;
    TRY(request_find_trace(&inner, "trace", 0, &inner.trace));
    TRY(request_require_model(&inner, inner.trace));
    Wish wish;
    TRY(wish_for_diff(&inner, &wish));
    TRY(check_overlaid(request, &inner.params, wish.searcher, NAMES("trace", "after")));
    wish.in_use = overlays;
    TRY(get_finding(&inner, wish, &finding));
    if (finding_is_done(finding) && trace_kind(inner.trace) == trace_kind(request->trace))
        overlays->compared = finding->search;
    return STATUS_OK;
}

Status request_overlaid_searches(Request *request, Overlays *overlays)
{
    TRY(find_overlaid(request, "search", overlays, &overlays->marked));
    TRY(find_overlaid(request, "query", overlays, &overlays->drawn));
    return find_compared(request, overlays);
}

/* The rows that a request is about, and how far their making has come. */
typedef struct Results {
    Finding *finding;
    Table *rows;       /* NULL while they are being sorted */
    bool is_spelt_out; /* or else they are like search->found */
    bool is_brief;
} Results;

static Table *present(const Results *results, Table *rows)
{
    Search *search = results->finding->search;
    return search->present(search, rows, results->is_brief);
}

/* Sorts the compact rows where they have the column, and else the far larger ones spelt out. */
static Status begin_sort(Request *request, const Results *results, Str key, Str column,
                         SortOrder order)
{
    Finding *finding = results->finding;
    Table *found = finding->search->found;
    if (!results->is_spelt_out) {
        table_find_column(found, column, &order.column);
        return sorted_begin(&finding->sorted, key, found, false, order);
    }
    Table *spelt = finding->search->present ? present(results, found) : NULL;
    if (finding->search->present && !spelt)
        return STATUS_NO_MEMORY;
    if (spelt && order.narrows)
        table_find_column(spelt, str_from_c(finding->search->measure->name),
                          &order.narrowed_column);
    if (spelt && table_find_column(spelt, column, &order.column))
        return sorted_begin(&finding->sorted, key, spelt, true, order);
    table_destroy(spelt);
    return FAIL(request->params.error, STATUS_BAD_REQUEST,
                "cannot sort by \"%.*s\"; give the name of a column%s", STR_QUOTE(column),
                finding->search->measure ? ", or longest or shortest" : "");
}

static SortOrder read_order(Params *params, const Search *search, Str *column)
{
    SortOrder order = {.descending = params_bool(params, "descending", false)};
    *column = params_text(params, "sort", str_from_c(search->found->columns[0].name));
    if (!search->measure)
        return order;
    if (str_is(*column, "longest") || str_is(*column, "shortest")) {
        order.descending = str_is(*column, "longest");
        *column = str_from_c(search->measure->name);
    }
    order.narrows = params_has(params, "at_least") || params_has(params, "at_most");
    order.narrowed_column = (size_t)(search->measure - search->found->columns);
    order.low = params_i64(params, "at_least", INT64_MIN);
    order.high = params_i64(params, "at_most", INT64_MAX);
    return order;
}

static Status choose_rows(Request *request, Results *results)
{
    Finding *finding = results->finding;
    Table *found = finding->search->found;
    Str column;
    SortOrder order = read_order(&request->params, finding->search, &column);
    TRY(params_status(&request->params));
    size_t index = 0;
    results->is_spelt_out = !column.size || !table_find_column(found, column, &index);
    bool is_in_order = !results->is_spelt_out && !index && !order.descending && !order.narrows;
    results->rows = is_in_order ? found : NULL;
    if (is_in_order || !finding_is_done(finding))
        return STATUS_OK;

    Str key = arena_printf(&request->arena, "%.*s %d %" PRId64 " %" PRId64 " %d %d",
                           STR_QUOTE(column), order.descending, order.low, order.high,
                           order.narrows, results->is_spelt_out && results->is_brief);
    TRY(arena_status(&request->arena));
    Status status = sorted_await_turn(&finding->sorted, key, request->waits);
    if (status == STATUS_OK && !sorted_holds(&finding->sorted, key))
        TRY(begin_sort(request, results, key, column, order));
    if (status == STATUS_OK)
        status = sorted_result(&finding->sorted, &results->rows);
    return status == STATUS_BUSY && !request->waits ? STATUS_OK : status;
}

static void write_progress(const Results *results, Buffer *out)
{
    const Finding *finding = results->finding;
    const Search *search = finding->search;
    bool is_sorting = !results->rows && finding_is_done(finding);
    json_put_bool(out, "done", results->rows && finding_is_done(finding));
    json_put_bool(out, "sorting", is_sorting);
    double scanned = search->done ? 1 : search->progress;
    json_put_real(out, "progress",
                  is_sorting ? table_sort_progress(finding->sorted.sort) : scanned);
    json_put_count(out, "total", search->found->row_count);
    if (search->unit)
        json_put_c(out, "unit", search->unit);
    if (search->remark)
        json_put_c(out, "remark", search->remark);
    if (search->unmatched_before.known)
        json_put_count(out, "unmatched_before", search->unmatched_before.whole);
    if (search->unmatched.known)
        json_put_count(out, "unmatched", search->unmatched.whole);
    if (search->skipped.known)
        json_put_count(out, "skipped", search->skipped.whole);
    if (search->measure && finding_is_done(finding))
        spread_write_json(finding->spread, "statistics", out);
    else if (search->measure)
        json_put_null(out, "statistics");
}

static void write_headline(const Finding *finding, Buffer *out)
{
    const Search *search = finding->search;
    append_counted(out, search->found->row_count, "result");
    if (search->unit)
        buffer_printf(out, ", in %s", search->unit);
    if (search->measure && search->found->row_count && finding_is_done(finding)) {
        buffer_printf(out, "; %s %s: ", search->measure->name, search->measure->unit);
        spread_write_text(finding->spread, out);
    }
    if (search->unmatched.whole || search->unmatched_before.whole) {
        buffer_append_c(out, "; unmatched: ");
        if (search->unmatched_before.known) {
            append_grouped(out, search->unmatched_before.whole);
            buffer_append_c(out, " before, and now ");
        }
        append_grouped(out, search->unmatched.whole);
    }
    if (search->skipped.whole) {
        buffer_append_c(out, "; skipped ");
        append_counted(out, search->skipped.whole, "unknown end");
    }
    if (search->remark)
        buffer_printf(out, "; %s", search->remark);
    buffer_append_byte(out, '\n');
}

/* A panel gets it with its titles and types, and a program as plain members. */
static Status write_report(Request *request, const Report *report, Media media)
{
    Buffer *out = request->out;
    if (media == MEDIA_TEXT && params_bool(&request->params, "header", true)) {
        TRY(report_write_text(report, out));
        buffer_append_byte(out, '\n');
    } else if (media == MEDIA_JSON && params_bool(&request->params, "panel", false)) {
        json_begin_object(out, "report");
        TRY(report_describe(report, out));
        json_end_object(out);
    } else if (media == MEDIA_JSON) {
        TRY(report_write_json(report, out));
    }
    return STATUS_OK;
}

static Status write_results(Request *request, const Results *results)
{
    const Search *search = results->finding->search;
    Media media = request_choose_row_format(request);
    if (media == MEDIA_JSON)
        write_progress(results, request->out);
    if (search->report && search->done)
        TRY(write_report(request, search->report, media));
    if (media == MEDIA_TEXT && params_bool(&request->params, "header", true))
        write_headline(results->finding, request->out);
    if (media == MEDIA_TEXT && !search->found->row_count)
        return STATUS_OK;

    Table none = table_without_rows(search->found);
    Table *rows = results->rows ? results->rows : &none;
    if (!search->present || (results->rows && results->is_spelt_out))
        return request_write_rows(request, rows);
    Table *spelt = present(results, rows);
    Status status = spelt ? request_write_rows(request, spelt) : STATUS_NO_MEMORY;
    table_destroy(spelt);
    return status;
}

static Status list_wished(Request *request, Wish wish)
{
    Results results = {.is_brief = params_bool(&request->params, "brief", false)};
    TRY(check_parameters(request, wish.searcher));
    TRY(get_finding(request, wish, &results.finding));
    TRY(choose_rows(request, &results));
    return write_results(request, &results);
}

static Status list_found(Request *request, const char *name)
{
    Wish wish = {.params = &request->params};
    TRY(find_searcher(request, name, &wish.searcher));
    return list_wished(request, wish);
}

Status handle_top(Request *request)
{
    return list_found(request, "top");
}

Status handle_diff(Request *request)
{
    Wish wish;
    TRY(wish_for_diff(request, &wish));
    return list_wished(request, wish);
}

Status handle_align(Request *request)
{
    Finding *finding;
    Wish wish;
    TRY(wish_for_diff(request, &wish));
    TRY(check_parameters(request, wish.searcher));
    TRY(get_finding(request, wish, &finding));
    if (!finding->search->align)
        return FAIL(request->params.error, STATUS_NOT_FOUND, "the runs of a %s are not aligned",
                    trace_kind(request->trace)->name);
    if (!finding_is_done(finding))
        return FAIL(request->params.error, STATUS_BUSY, "the runs are still being aligned");
    return finding->search->align(finding->search, &request->params, request->out);
}

Status handle_search(Request *request)
{
    return list_found(request, "search");
}

Status handle_query(Request *request)
{
    return list_found(request, "query");
}

Status handle_suggest(Request *request)
{
    return list_found(request, "suggest");
}

Status handle_query_parts(Request *request)
{
    const Searcher *searcher;
    TRY(find_searcher(request, "query", &searcher));
    return searcher->take_apart(request->trace->model, &request->params, request->out);
}
