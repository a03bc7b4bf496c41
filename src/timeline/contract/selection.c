#include "timeline/contract/selection.h"

#include <inttypes.h>

#include "text/json_scan.h"
#include "text/json_writer.h"
#include "timeline/contract/catalog.h"

typedef struct Checker {
    const Timeline *timeline;
    Selection *selection;
    Params *params;
    Answer *answer;
    IdMap domains;    /* by id: the index, plus one */
    IdMap categories; /* by the domain's index and the id: the same */
} Checker;

static Status refuse(Checker *checker, const char *name, const char *words, Value domain,
                     Value category)
{
    Buffer *out = checker->answer->out;
    checker->answer->is_refusal = true;
    json_put_c(out, "error", name);
    if (domain.known)
        json_put_id(out, "domain_id", domain.whole);
    if (category.known)
        json_put_count(out, "category_id", category.whole);
    return FAIL(checker->params->error, STATUS_BAD_REQUEST, "%s: %s", name, words);
}

/* JavaScript writes what is not finite as null. A time beyond 64 bits is held at their end. */
static bool read_bound(const Json *bound, int64_t origin, double *seconds, int64_t *time)
{
    JsonToken token = {JSON_NUMBER, .text = bound ? bound->text : STR("")};
    if (!json_token_real(token, seconds))
        return false;
    *time = *seconds < 0 ? INT64_MIN : INT64_MAX;
    int64_t offset;
    if (json_token_scaled(token, 9, &offset))
        *time = number_add_saturating(origin, offset);
    return true;
}

static Status check_window(Checker *checker)
{
    Selection *selection = checker->selection;
    selection->viewport = json_member(checker->params->object, "viewport");
    const Json *start = json_member(selection->viewport, "start");
    const Json *end = json_member(selection->viewport, "end");
    if (!selection->viewport || selection->viewport->type != JSON_OBJECT ||
        (start && start->type != JSON_NUMBER) || (end && end->type != JSON_NUMBER))
        params_refuse(checker->params, "viewport", "{\"start\": SECONDS, \"end\": SECONDS}");
    TRY(params_status(checker->params));
    double low;
    double high;
    if (read_bound(start, selection->origin, &low, &selection->window.low) &&
        read_bound(end, selection->origin, &high, &selection->window.high) && low <= high &&
        selection->window.low <= selection->window.high)
        return STATUS_OK;
    return refuse(checker, "InvalidWindow", "the bounds must be finite and in order", (Value){0},
                  (Value){0});
}

/* One of `selections`, as it is written. */
typedef struct Wish {
    uint64_t domain_id;
    const Json *first_category;
    bool includes_uncategorized;
} Wish;

static Status read_wish(Params *params, const Json *json, Wish *wish)
{
    const Json *id = json_member(json, "domain_id");
    Params parts = {json, params->error, false};
    if (!id || id->type != JSON_STRING || !number_parse_u64(id->text, &wish->domain_id))
        params_refuse(&parts, "domain_id", "a JSON string of digits, and no JSON number");
    wish->first_category = params_array(&parts, "category_ids");
    wish->includes_uncategorized = params_bool(&parts, "include_uncategorized", false);
    uint64_t number;
    for (const Json *each = wish->first_category; each; each = each->next) {
        if (each->type != JSON_NUMBER || !number_parse_u64(each->text, &number) || number > NONE)
            params_refuse(&parts, "category_ids", "an array of 32-bit numbers");
    }
    return params_status(&parts);
}

static bool choose_category(Checker *checker, uint64_t domain, uint64_t id)
{
    uint64_t found = id_map_get(&checker->categories, domain << 32 | id);
    if (found)
        checker->selection->categories[found - 1] = true;
    return found;
}

static Status check_wish(Checker *checker, Wish wish)
{
    const Value none = {0};
    Value id = value_whole(wish.domain_id);
    uint64_t found = id_map_get(&checker->domains, wish.domain_id);
    if (found && checker->selection->domains[found - 1])
        return refuse(checker, "DuplicateDomain", "a domain is selected twice", id, none);
    if (!wish.first_category && !wish.includes_uncategorized)
        return refuse(checker, "EmptySelection", "a selection has nothing in it", id, none);
    if (!found)
        return refuse(checker, "UnknownDomain", "a domain is not in the catalog", id, none);
    checker->selection->domains[found - 1] = true;
    Value unknown = none;
    for (const Json *each = wish.first_category; each; each = each->next) {
        uint64_t category = 0;
        number_parse_u64(each->text, &category);
        if (!category || !choose_category(checker, found - 1, category))
            unknown = value_whole(unknown.known ? MIN(unknown.whole, category) : category);
    }
    if (unknown.known)
        return refuse(checker, "UnknownCategory", "a category is not in the catalog", id, unknown);
    if (wish.includes_uncategorized && !choose_category(checker, found - 1, 0))
        return refuse(checker, "UncategorizedUnavailable", "all in this domain has a category", id,
                      none);
    return STATUS_OK;
}

static Status check(Checker *checker)
{
    const Timeline *timeline = checker->timeline;
    for (uint32_t i = 0; i < timeline->domains.count; i++) {
        if (catalog_has_domain(timeline, i))
            TRY(id_map_set(&checker->domains, timeline->domains.items[i].id, i + 1));
    }
    for (uint32_t i = 0; i < timeline->categories.count; i++) {
        const Category *each = &timeline->categories.items[i];
        TRY(id_map_set(&checker->categories, (uint64_t)each->domain << 32 | each->id, i + 1));
    }
    TRY(check_window(checker));
    if (!params_has(checker->params, "selections"))
        params_refuse(checker->params, "selections", "an array, which may be empty");
    for (const Json *each = params_array(checker->params, "selections"); each; each = each->next) {
        Wish wish;
        TRY(read_wish(checker->params, each, &wish));
        TRY(check_wish(checker, wish));
    }
    return params_status(checker->params);
}

Status selection_from_params(Selection *selection, const Timeline *timeline, Params *params,
                             Answer *answer)
{
    Host *host = timeline->workspace.host;
    TRY(contract_origin(timeline, params, &selection->origin));
    selection->domains = arena_allocate(answer->arena, timeline->domains.count, sizeof(bool));
    selection->categories = arena_allocate(answer->arena, timeline->categories.count, sizeof(bool));
    TRY(arena_status(answer->arena));
    Checker checker = {timeline, selection, params, answer, id_map_make(host), id_map_make(host)};
    Status status = check(&checker);
    id_map_free(&checker.domains);
    id_map_free(&checker.categories);
    return status;
}
