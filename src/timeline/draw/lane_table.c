/* lane_table.c: what each row of the lanes is, as a table: the page's labels come from it. */
#include "timeline/kind_parts.h"
#include "timeline/outline.h"
#include "timeline/titles.h"

static const Column label_columns[] = {
    {"title", "Title", VALUE_TEXT, NULL},  {"kind", "Kind", VALUE_TEXT, NULL},
    {"depth", "Depth", VALUE_COUNT, NULL}, {"lane", "Lane", VALUE_TEXT, NULL},
    {"group", "Group", VALUE_TEXT, NULL},  {"fold", "Fold", VALUE_TEXT, NULL},
};

typedef struct LabelTable {
    Table table;
    Outline outline;
    bool lists_pinned;
} LabelTable;

static Status visit_label(const LabelTable *labels, uint64_t row, Buffer *text, RowVisitor *visitor,
                          void *context)
{
    static const char *const kinds[] = {"thread", "process", "marks", "counter"};
    const Outline *outline = &labels->outline;
    const Timeline *timeline = outline->timeline;
    const Band *band = labels->lists_pinned ? NULL : outline_band_at(outline, row);
    Level level = band ? outline_level_at(outline, row) : outline->pinned[row];
    const Track *track = level.track == NONE ? NULL : &timeline->tracks.items[level.track];
    bool can_fold = band && row == band->first_row && (!track || track->lane_count != 1);
    text->size = 0;
    if (labels->lists_pinned)
        append_pinned_title(text, timeline, level);
    else
        append_level_title(text, timeline, level);
    size_t title_end = text->size;
    append_level_id(text, timeline, level);
    size_t lane_end = text->size;
    append_group_id(text, timeline, level);
    TRY(buffer_status(text));
    Value values[] = {
        value_text(str_head(buffer_str(text), title_end)),
        value_text(str_from_c(track ? kinds[track->kind] : "domain")),
        value_whole(band ? row - band->first_row : level.depth),
        value_text(str_skip(str_head(buffer_str(text), lane_end), title_end)),
        value_text(str_skip(buffer_str(text), lane_end)),
        value_if(can_fold, value_text(can_fold && band->is_folded ? STR("closed") : STR("open"))),
    };
    return visitor(context, values);
}

static Status visit_labels(Table *table, uint64_t first, uint64_t end, RowVisitor *visitor,
                           void *context)
{
    const LabelTable *labels = (LabelTable *)table;
    Buffer text = buffer_make(labels->outline.timeline->workspace.host);
    Status status = STATUS_OK;
    for (uint64_t row = first; row < end && status == STATUS_OK; row++)
        status = visit_label(labels, row, &text, visitor, context);
    buffer_free(&text);
    return status;
}

static void destroy_labels(Table *table)
{
    LabelTable *labels = (LabelTable *)table;
    outline_free(&labels->outline);
    memory_free(labels->outline.timeline->workspace.host, labels);
}

Status timeline_make_lanes(void *model, Params *params, Table **table)
{
    Timeline *timeline = model;
    LabelTable *labels = MEMORY_NEW(timeline->workspace.host, LabelTable);
    if (!labels)
        return STATUS_NO_MEMORY;
    labels->lists_pinned = params_bool(params, "only_pinned", false);
    Status status = outline_from_params(&labels->outline, timeline, params, false);
    labels->table =
        (Table){label_columns, COUNT_OF(label_columns),
                labels->lists_pinned ? labels->outline.pinned_count : labels->outline.row_count,
                visit_labels, destroy_labels};
    *table = &labels->table;
    if (status != STATUS_OK)
        destroy_labels(*table);
    return status;
}
