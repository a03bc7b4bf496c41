/* text_search.c: the lines that hold a pattern. */
#include "base/number.h"
#include "listing/answers.h"
#include "listing/row_maker.h"
#include "listing/sought.h"

enum {
    LINES_PER_STEP = 8192
};

typedef struct TextSearch {
    Search search;
    Listing *listing;
    Sought sought;
    Lens lens;
    Buffer filter;
    size_t routine; /* where the next step starts */
    uint32_t line;
} TextSearch;

typedef struct Presentation {
    RowMaker maker;
    TextSearch *search;
    Table *found;
    RowVisitor *visitor;
    void *context;
} Presentation;

enum {
    FOUND_NUMBER,
    FOUND_ROUTINE,
    FOUND_LINE,
    FOUND_SAMPLES
};

static const Column found_columns[] = {
    {"number", NULL, VALUE_COUNT, NULL},
    {"routine", NULL, VALUE_COUNT, NULL},
    {"line", NULL, VALUE_COUNT, NULL},
    {"samples", NULL, VALUE_COUNT, NULL},
};

static Status add_found(TextSearch *search, Site site)
{
    Table *found = search->search.found;
    Tally tally = site.routine->lines[routine_owner(site.routine, site.line)].tally;
    Value row[] = {value_whole(found->row_count + 1), value_whole(search->routine),
                   value_whole(site.line),
                   value_whole(listing_weigh(search->listing, tally, ALL_CAUSES))};
    return stored_table_append((StoredTable *)found, row);
}

static bool may_match(const TextSearch *search, const Routine *routine)
{
    return lens_shows(&search->lens, routine) &&
           (search->sought.spans_words || search->sought.is_offset ||
            pattern_may_be_in(&search->sought.pattern, routine_whole_text(routine)));
}

static Status step(Search *base)
{
    TextSearch *search = (TextSearch *)base;
    const Listing *listing = search->listing;
    for (uint32_t work = 0; work < LINES_PER_STEP && search->routine < listing->routines.count;) {
        const Routine *routine = &listing->routines.items[search->routine];
        bool is_skipped = !search->line && !may_match(search, routine);
        uint32_t end = is_skipped ? routine->line_count
                                  : MIN(routine->line_count, search->line + LINES_PER_STEP);
        for (Site site = {routine, search->line}; !is_skipped && site.line < end; site.line++) {
            if (sought_is_at(&search->sought, site))
                TRY(add_found(search, site));
        }
        work += end - search->line;
        base->progress = (double)(routine->first_row + end) / (double)listing->row_count;
        search->line = end < routine->line_count ? end : 0;
        search->routine += !search->line;
    }
    base->done = search->routine == listing->routines.count;
    return sought_status(&search->sought);
}

static Status spell(void *context, const Value *found)
{
    Presentation *presentation = context;
    RowMaker *maker = &presentation->maker;
    Sought *sought = &presentation->search->sought;
    Site site = {&maker->listing->routines.items[found[FOUND_ROUTINE].whole],
                 (uint32_t)found[FOUND_LINE].whole};
    Str match = {0};
    buffer_clear(&sought->scratch);
    buffer_clear(&sought->squeezed);
    bool has_match = sought_find_squeezed(sought, site, &match);
    TRY(sought_status(sought));
    row_put(maker, found[FOUND_NUMBER]);
    row_put(maker, value_text(site.routine->name));
    row_put(maker, site_anchor(site).item);
    row_put(maker, found[FOUND_SAMPLES]);
    row_put(maker, value_text(buffer_str(&sought->squeezed)));
    row_put(maker, sought_snippets(sought, has_match ? match : STR(""), &maker->name));
    row_put(maker, site_link(site, &maker->link));
    return row_emit(maker, presentation->visitor, presentation->context);
}

static Status visit(Table *table, uint64_t first, uint64_t end, RowVisitor *visitor, void *context)
{
    Presentation *presentation = (Presentation *)table;
    presentation->visitor = visitor;
    presentation->context = context;
    return presentation->found->visit(presentation->found, first, end, spell, presentation);
}

static Table *present(Search *base, Table *rows, bool is_brief)
{
    (void)is_brief;
    TextSearch *search = (TextSearch *)base;
    const Column columns[] = {
        {"number", "#", VALUE_COUNT, NULL},
        {"shader", search->listing->words->routine, VALUE_TEXT, NULL},
        {"offset", "Offset", VALUE_ADDRESS, NULL},
        {"samples", "Samples", VALUE_COUNT, NULL},
        {"label", "Line", VALUE_TEXT, NULL},
        {"snippets", NULL, VALUE_LINK, NULL},
        {"anchor", NULL, VALUE_LINK, NULL},
    };
    Presentation *made = row_maker_create(search->listing, sizeof *made, search->lens, visit);
    if (!made)
        return NULL;
    made->search = search;
    made->found = rows;
    made->maker.table.row_count = rows->row_count;
    row_maker_add_columns(&made->maker, columns, COUNT_OF(columns));
    return &made->maker.table;
}

static void destroy(Search *base)
{
    TextSearch *search = (TextSearch *)base;
    table_destroy(base->found);
    sought_free(&search->sought);
    buffer_free(&search->filter);
    memory_free(search->listing->host, search);
}

Status listing_start_search(void *model, Params *params, Search **started)
{
    Listing *listing = model;
    TextSearch *search = MEMORY_NEW(listing->host, TextSearch);
    if (!search)
        return STATUS_NO_MEMORY;
    StoredTable *found =
        stored_table_create(listing->cache, found_columns, COUNT_OF(found_columns));
    search->search = (Search){(Table *)found, .step = step, .present = present, .destroy = destroy};
    search->listing = listing;
    search->filter = buffer_make(listing->host);
    *started = &search->search;
    TRY(sought_init(&search->sought, listing->host, params));
    TRY(lens_from_params(listing, params, &search->lens));
    buffer_append(&search->filter, search->lens.filter);
    search->lens.filter = buffer_str(&search->filter);
    return found ? buffer_status(&search->filter) : STATUS_NO_MEMORY;
}
