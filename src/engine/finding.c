#include "engine/finding.h"

#include "text/json_writer.h"

#include <inttypes.h>

static Finding empty_finding(Cache *cache)
{
    return (Finding){buffer_make(cache->host), buffer_make(cache->host),
                     .sorted = sorted_make(cache)};
}

void findings_init(Findings *findings, Cache *cache)
{
    findings->cache = cache;
    for (size_t i = 0; i < FINDING_LIMIT; i++)
        findings->list[i] = empty_finding(cache);
}

static void forget(Findings *findings, Finding *finding)
{
    sorted_free(&finding->sorted);
    memory_free(findings->cache->host, finding->spread);
    if (finding->search)
        finding->search->destroy(finding->search);
    buffer_free(&finding->owner);
    buffer_free(&finding->key);
    *finding = empty_finding(findings->cache);
}

void findings_free(Findings *findings)
{
    for (size_t i = 0; i < FINDING_LIMIT; i++)
        forget(findings, &findings->list[i]);
}

void findings_forget_rival(Findings *findings, uint64_t rival)
{
    for (size_t i = 0; i < FINDING_LIMIT; i++) {
        if (findings->list[i].rival == rival)
            forget(findings, &findings->list[i]);
    }
}

bool finding_is_done(const Finding *finding)
{
    const Search *search = finding->search;
    return search->done && (!search->measure || (finding->spread && finding->spread->done));
}

static bool is_running(const Finding *finding)
{
    return finding->search && finding->status == STATUS_OK && !finding_is_done(finding);
}

static void write_key(const Wish *wish, Buffer *key)
{
    buffer_printf(key, "%s %" PRIu64, wish->searcher->name, wish->rival);
    for (const char *const *name = wish->searcher->parameters; *name; name++) {
        const Json *value = json_member(wish->params->object, *name);
        if (value)
            json_append_key(key, value);
    }
}

static Finding *finding_with_key(Findings *findings, Str key)
{
    for (Finding *each = findings->list; each < findings->list + FINDING_LIMIT; each++) {
        if (each->search && str_equal(buffer_str(&each->key), key))
            return each;
    }
    return NULL;
}

static bool is_in_use(const Finding *finding, const Wish *wish)
{
    const Overlays *used = wish->in_use;
    return finding->search && used &&
           (finding->search == used->marked || finding->search == used->drawn);
}

static void cancel_those_of(Findings *findings, Str owner, const Wish *wish)
{
    for (Finding *each = findings->list; each < findings->list + FINDING_LIMIT; each++) {
        if (is_running(each) && !each->is_awaited && !is_in_use(each, wish) &&
            str_equal(buffer_str(&each->owner), owner))
            forget(findings, each);
    }
}

/* The least recently used that can be spared, or NULL. */
static Finding *find_room(Findings *findings, const Wish *wish)
{
    Finding *oldest = NULL;
    for (Finding *each = findings->list; each < findings->list + FINDING_LIMIT; each++) {
        if (!is_running(each) && !sorted_is_awaited(&each->sorted) && !is_in_use(each, wish) &&
            (!oldest || each->last_use < oldest->last_use))
            oldest = each;
    }
    return oldest;
}

static Status start_search(const Wish *wish, Search **search)
{
    if (wish->later_model)
        return wish->searcher->compare(wish->model, wish->later_model, wish->params, search);
    return wish->searcher->start(wish->model, wish->params, search);
}

static Status start(Findings *findings, const Wish *wish, Str key, Finding **started)
{
    Str owner = params_text(wish->params, "owner", STR(""));
    if (owner.size)
        cancel_those_of(findings, owner, wish);
    Finding *finding = find_room(findings, wish);
    if (!finding)
        return FAIL(wish->params->error, STATUS_BUSY, "%d searches are running already",
                    FINDING_LIMIT);
    forget(findings, finding);
    buffer_append(&finding->key, key);
    buffer_append(&finding->owner, owner);
    finding->status = finding->key.failed || finding->owner.failed
                          ? STATUS_NO_MEMORY
                          : start_search(wish, &finding->search);
    /* Kept, it would answer the same wrong request the next time. */
    if (finding->status == STATUS_OK)
        finding->status = params_status(wish->params);
    finding->rival = wish->rival;
    *started = finding;
    return STATUS_OK;
}

static Status find_or_start(Findings *findings, const Wish *wish, Buffer *key, Finding **finding)
{
    write_key(wish, key);
    TRY(buffer_status(key));
    *finding = finding_with_key(findings, buffer_str(key));
    return *finding ? STATUS_OK : start(findings, wish, buffer_str(key), finding);
}

Status findings_get(Findings *findings, const Wish *wish, Finding **finding)
{
    Buffer key = buffer_make(findings->cache->host);
    Status status = find_or_start(findings, wish, &key, finding);
    buffer_free(&key);
    TRY(status);
    (*finding)->last_use = ++findings->use_count;
    (*finding)->is_awaited |= wish->waits;
    status = (*finding)->status;
    if (status != STATUS_OK)
        forget(findings, *finding);
    return status;
}

static Status step(Findings *findings, Finding *finding)
{
    Search *search = finding->search;
    if (!search->done)
        return search->step(search);
    if (finding->spread)
        return spread_step(finding->spread);
    finding->spread = memory_allocate(findings->cache->host, 1, sizeof(Spread));
    if (!finding->spread)
        return STATUS_NO_MEMORY;
    spread_init(finding->spread, search->lengths, search->found->row_count, search->extent);
    return STATUS_OK;
}

bool findings_step(Findings *findings)
{
    bool has_worked = false;
    for (Finding *each = findings->list; each < findings->list + FINDING_LIMIT; each++) {
        has_worked |= is_running(each) || sorted_step(&each->sorted);
        if (is_running(each))
            each->status = step(findings, each);
    }
    return has_worked;
}
