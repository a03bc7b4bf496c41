/* catalog.h: the domains, threads and categories of the viewport contract, in its order, and the
 * parts of its JSON that the catalog and the viewport share. docs/nvtx-viewport.md has the
 * contract. */
#ifndef FERMATA_TIMELINE_CONTRACT_CATALOG_H
#define FERMATA_TIMELINE_CONTRACT_CATALOG_H

#include "timeline/timeline.h"

/* One of a list that is sorted by `group`, then by name, then by id. */
typedef struct Listed {
    uint32_t group;
    Str name;
    uint64_t id;
    uint32_t index;
} Listed;

typedef struct Roster {
    Listed *items;
    size_t count;
} Roster;

/* These are the arena's, and empty when it has failed. */
Roster catalog_domains(const Timeline *timeline, Arena *arena);
/* Those of its threads first, and then the process's and the marks. */
Roster catalog_tracks(const Timeline *timeline, const Domain *domain, Arena *arena);
/* Grouped by domain. */
Roster catalog_categories(const Timeline *timeline, Arena *arena);

Roster roster_group(Roster roster, uint32_t group);

static inline bool catalog_has_domain(const Timeline *timeline, uint32_t number)
{
    const Domain *domain = &timeline->domains.items[number];
    return domain->role == DOMAIN_RANGES && domain->merged_into == number;
}

/* Reads `origin`. Fails until the timeline is settled. */
Status contract_origin(const Timeline *timeline, Params *params, int64_t *origin);

/* Exactly, in decimals. */
void json_put_seconds(Buffer *out, const char *name, int64_t origin, int64_t time);
void json_put_length(Buffer *out, const char *name, uint64_t nanoseconds);

const char *domain_color(const Domain *domain);

/* `domain_id`, `name` and `color`, into an open object. */
void domain_write_json(const Domain *domain, Buffer *out);

/* `categories` and `has_uncategorized`, of one domain's. */
void categories_write_json(Roster categories, Buffer *out);

#endif
