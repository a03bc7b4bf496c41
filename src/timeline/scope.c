#include "timeline/scope.h"

#include "text/json_scan.h"

bool time_parse(const Timeline *timeline, Str text, int64_t *time)
{
    static const struct {
        const char *name;
        int digits;
    } units[] = {{"ns", 0}, {"us", 3}, {"\xC2\xB5s", 3}, {"ms", 6}, {"s", 9}};
    text = str_trim(text);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        size_t size = text.size - MIN(text.size, strlen(units[i].name));
        if (!str_is(str_skip(text, size), units[i].name))
            continue;
        JsonToken number = {JSON_NUMBER, .text = str_trim(str_head(text, size))};
        if (!json_token_scaled(number, units[i].digits, time))
            return false;
        *time = number_add_saturating(timeline->start, *time);
        return true;
    }
    return number_parse_i64(text, time);
}

static Range read_span(const Timeline *timeline, Params *params)
{
    Range span = {INT64_MIN, INT64_MAX};
    Str end = params_text(params, "span", STR(":"));
    bool has_colon = str_contains(end, STR(":"));
    Str first = str_take_until(&end, ':');
    if (!has_colon || (first.size && !time_parse(timeline, first, &span.first)) ||
        (end.size && !time_parse(timeline, end, &span.end)) || span.first >= span.end)
        params_refuse(params, "span", "A:B with A below B, such as 1.5ms:2s");
    return span;
}

static Status choose_by_name(Scope *scope, Params *params)
{
    const Timeline *timeline = scope->timeline;
    Str domain = params_text(params, "domain", STR(""));
    Str category = params_text(params, "category", STR(""));
    bool has_domain = !domain.size;
    bool has_category = !category.size;
    for (size_t i = 0; i < timeline->domains.count; i++) {
        scope->domains[i] = !domain.size || str_equal(timeline->domains.items[i].name.text, domain);
        has_domain |= scope->domains[i];
    }
    for (size_t i = 0; i < timeline->categories.count; i++) {
        const Category *each = &timeline->categories.items[i];
        scope->categories[i] = !category.size || str_equal(each->name.text, category);
        has_category |= scope->categories[i];
    }
    if (has_domain && has_category)
        return STATUS_OK;
    return FAIL(params->error, STATUS_NOT_FOUND, "there is no %s \"%.*s\"; %s lists them",
                has_domain ? "category" : "domain", STR_QUOTE(has_domain ? category : domain),
                has_domain ? "the table statistics" : "summary");
}

static Status hide(Scope *scope, Params *params, IdMap *hidden)
{
    const uint64_t whole_domain = UINT64_MAX;
    const Timeline *timeline = scope->timeline;
    for (const Json *each = params_array(params, "hidden"); each; each = each->next) {
        Str rest = each->text;
        uint64_t domain;
        uint64_t id = whole_domain;
        if (number_parse_u64(str_take_until(&rest, ':'), &domain) &&
            (!rest.size || number_parse_u64(rest, &id)))
            TRY(id_map_set(hidden, hash_pair(domain, id), 1));
        else
            params_refuse(params, "hidden", "an array of \"DOMAIN\" and \"DOMAIN:CATEGORY\"");
    }
    for (size_t i = 0; i < timeline->domains.count; i++)
        scope->domains[i] &=
            !id_map_get(hidden, hash_pair(timeline->domains.items[i].id, whole_domain));
    for (size_t i = 0; i < timeline->categories.count; i++) {
        const Category *each = &timeline->categories.items[i];
        uint64_t key = hash_pair(timeline->domains.items[each->domain].id, each->id);
        scope->categories[i] &= scope->domains[each->domain] && !id_map_get(hidden, key);
        /* A domain that is left out has no lanes to sieve. */
        scope->is_narrowed |= scope->domains[each->domain] && !scope->categories[i];
    }
    return STATUS_OK;
}

Status scope_from_params(Scope *scope, const Timeline *timeline, Params *params)
{
    Host *host = timeline->workspace.host;
    *scope = (Scope){
        .timeline = timeline,
        .span = read_span(timeline, params),
        .domains = memory_allocate_zeroed(host, timeline->domains.count, sizeof(bool)),
        .categories = memory_allocate_zeroed(host, timeline->categories.count, sizeof(bool)),
    };
    if (!scope->domains || !scope->categories)
        return STATUS_NO_MEMORY;
    if (!timeline_is_settled(timeline))
        return params_status(params);
    TRY(choose_by_name(scope, params));
    IdMap hidden = id_map_make(host);
    Status status = hide(scope, params, &hidden);
    id_map_free(&hidden);
    return status == STATUS_OK ? params_status(params) : status;
}

void scope_free(Scope *scope)
{
    if (!scope->timeline)
        return;
    memory_free(scope->timeline->workspace.host, scope->domains);
    memory_free(scope->timeline->workspace.host, scope->categories);
    *scope = (Scope){0};
}

static bool holds_own_ranges(const Scope *scope)
{
    const Timeline *timeline = scope->timeline;
    for (size_t i = 0; i < timeline->domains.count; i++) {
        const Domain *domain = &timeline->domains.items[i];
        if (scope->domains[i] && domain->role == DOMAIN_RANGES && domain->has_ranges)
            return true;
    }
    return false;
}

void scope_prefer_ranges(Scope *scope, const Params *params)
{
    const Timeline *timeline = scope->timeline;
    const Domain *domains = timeline->domains.items;
    if (params_has(params, "domain") || params_has(params, "category") || !holds_own_ranges(scope))
        return;
    for (size_t i = 0; i < timeline->domains.count; i++)
        scope->domains[i] &= domains[i].role == DOMAIN_RANGES;
    for (size_t i = 0; i < timeline->categories.count; i++)
        scope->categories[i] &= scope->domains[timeline->categories.items[i].domain];
}

Range scope_times(const Scope *scope)
{
    Range times = scope->span;
    times.first = times.first == INT64_MIN ? MIN(scope->timeline->start, times.end) : times.first;
    times.end = times.end == INT64_MAX ? MAX(scope->timeline->end, times.first) : times.end;
    return times;
}

void exclude_rank_parameters(const Timeline *timeline, Params *params)
{
    const char *subject = timeline->job ? "the bottom-up tree" : "a timeline without MPI ranks";
    params_exclude(params, "function", subject);
    params_exclude(params, "search", subject);
    params_exclude(params, "per_rank", subject);
}

Status ids_from_params(IdMap *ids, Params *params, const char *name)
{
    for (const Json *each = params_array(params, name); each; each = each->next) {
        uint64_t id;
        if (number_parse_u64(each->text, &id))
            TRY(id_map_set(ids, id, 1));
    }
    return STATUS_OK;
}

Str scope_choice(const Scope *scope)
{
    return (Str){(const char *)scope->categories, scope->timeline->categories.count};
}

Stretch lane_within(const Lane *lane, Range span)
{
    Stretch stretch = lane_stretch(lane, (Interval){span.first, span.end - (span.end < INT64_MAX)});
    const Slice *slices = lane->slices.items;
    if (stretch.first < stretch.end && slices[stretch.first].end == span.first &&
        slices[stretch.first].start < span.first)
        stretch.first++;
    return stretch;
}
