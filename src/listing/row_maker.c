#include "listing/row_maker.h"

enum {
    TITLED_CAUSE_LIMIT = 4
};

static void destroy(Table *table)
{
    RowMaker *maker = (RowMaker *)table;
    buffer_free(&maker->name);
    buffer_free(&maker->label);
    buffer_free(&maker->link);
    memory_free(maker->listing->host, maker->items);
    memory_free(maker->listing->host, maker);
}

void *row_maker_create(Listing *listing, size_t size, Lens lens, TableVisit *visit)
{
    RowMaker *maker = memory_allocate_zeroed(listing->host, 1, size);
    if (!maker)
        return NULL;
    maker->table = (Table){maker->columns, .visit = visit, .destroy = destroy};
    maker->listing = listing;
    maker->lens = (Lens){.cause = lens.cause, .blames = lens.blames};
    maker->name = maker->label = maker->link = buffer_make(listing->host);
    return maker;
}

Status row_maker_finish(RowMaker *maker, Status status, Table **table)
{
    if (status == STATUS_OK)
        *table = &maker->table;
    else
        destroy(&maker->table);
    return status;
}

void row_maker_add_columns(RowMaker *maker, const Column *columns, size_t count)
{
    memcpy(maker->columns + maker->table.column_count, columns, count * sizeof *columns);
    maker->table.column_count += count;
}

void row_maker_add_cause_columns(RowMaker *maker)
{
    const Listing *listing = maker->listing;
    bool has_titles = listing->cause_count > 1 && listing->cause_count <= TITLED_CAUSE_LIMIT;
    for (size_t i = 0; i < listing->cause_count; i++) {
        const char *name = listing->causes[i].name;
        Column column = {name, has_titles ? name : NULL, VALUE_COUNT, listing->words->unit};
        row_maker_add_columns(maker, &column, 1);
    }
}

const char *main_cause_title(const Listing *listing)
{
    return listing->cause_count > TITLED_CAUSE_LIMIT ? "Mostly" : NULL;
}

void row_put_label(RowMaker *maker, Site site)
{
    maker->label.size = 0;
    routine_append_squeezed(site.routine, site.line, &maker->label);
    row_put(maker, value_text(buffer_str(&maker->label)));
}

void row_put_counts(RowMaker *maker, const uint64_t *counts)
{
    for (size_t i = 0; i < maker->listing->cause_count; i++)
        row_put(maker, value_whole(counts[i]));
}

Status row_emit(RowMaker *maker, RowVisitor *visitor, void *context)
{
    maker->filled = 0;
    if (!maker->name.failed && !maker->label.failed && !maker->link.failed)
        return visitor(context, maker->row);
    /* A ranking is kept, and may be asked again. */
    buffer_clear(&maker->name);
    buffer_clear(&maker->label);
    buffer_clear(&maker->link);
    return STATUS_NO_MEMORY;
}
