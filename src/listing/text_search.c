/* text_search.c: the lines that hold a pattern. */
#include "listing/text_search.h"

#include "base/number.h"
#include "listing/answers.h"
#include "listing/row_maker.h"
#include "text/json_writer.h"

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

Status sought_init(Sought *sought, Host *host, Params *params)
{
    Str text = params_text(params, "pattern", STR(""));
    Syntax syntax = params_bool(params, "regex", false) ? SYNTAX_REGEX : SYNTAX_LITERAL;
    bool ignores_case = !params_bool(params, "case", false);
    *sought = (Sought){.is_empty = !text.size, buffer_make(host), buffer_make(host)};
    sought->spans_words = syntax == SYNTAX_REGEX || str_contains(text, STR(" "));
    sought->is_offset = str_starts_with(text, STR("0x")) && number_parse_hex(text, &sought->offset);
    TRY(params_status(params));
    return pattern_compile(&sought->pattern, host, text, syntax, ignores_case, params->error);
}

void sought_free(Sought *sought)
{
    pattern_free(&sought->pattern);
    buffer_free(&sought->scratch);
    buffer_free(&sought->squeezed);
}

Status sought_status(const Sought *sought)
{
    TRY(buffer_status(&sought->scratch));
    return buffer_status(&sought->squeezed);
}

/* Leaves the squeezed line in sought->squeezed. */
static bool find_squeezed(Sought *sought, Site site, Str *match)
{
    sought->squeezed.size = 0;
    append_squeezed(&sought->squeezed, routine_text(site.routine, site.line));
    return pattern_find(&sought->pattern, buffer_str(&sought->squeezed), &sought->scratch, match);
}

bool sought_is_at(Sought *sought, Site site)
{
    if (sought->is_empty)
        return routine_has_instruction_at(site.routine, site.line);
    if (sought->is_offset && routine_has_instruction_at(site.routine, site.line) &&
        site.routine->lines[site.line].address == sought->offset)
        return true;
    Str text = routine_text(site.routine, site.line);
    return pattern_find(&sought->pattern, text, &sought->scratch, NULL) ||
           (sought->spans_words && find_squeezed(sought, site, NULL));
}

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

Value sought_snippets(const Sought *sought, Str match, Buffer *out)
{
    Str text = buffer_str(&sought->squeezed);
    out->size = 0;
    json_begin_array(out, NULL);
    if (match.size) {
        size_t start = (size_t)(match.data - text.data);
        json_begin_object(out, NULL);
        json_put_c(out, "field", "label");
        json_put_text(out, "before", str_head(text, start));
        json_put_text(out, "match", match);
        json_put_text(out, "after", str_skip(text, start + match.size));
        json_end_object(out);
    }
    json_end_array(out);
    return value_text(buffer_str(out));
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
    bool has_match = find_squeezed(sought, site, &match);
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
