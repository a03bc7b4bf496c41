#include "pipeline/patches.h"

#include <stdlib.h>

enum {
    PATCH_LIMIT = 4096,
    PATCH_HEAP_LIMIT = 16 << 20,
    /* Folding so few frees nothing for long: a stuck op would be revived by its next line. */
    FEW_PATCHES = 8,
};

/* A page being rewritten. */
typedef struct Rewrite {
    size_t index;
    const Op *ops;
    const void *texts;
    LiveOp *rows[PAGE_ROW_LIMIT]; /* the patches, and copies of the other rows */
    PageDraft draft;
} Rewrite;

static void discard(LiveOp *live)
{
    if (!live)
        return;
    live_op_leave_account(live);
    op_pool_return(live);
}

static void discard_all(Patches *patches)
{
    while (patches->list.count)
        discard(patches->list.items[--patches->list.count].live);
}

void patches_free(Patches *patches)
{
    discard_all(patches);
    memory_free(patches->pool->host, patches->list.items);
}

static Status restore(Patches *patches, const Op *op, OpText text, LiveOp **live)
{
    *live = op_pool_take(patches->pool, &patches->heap_size);
    return *live ? live_op_restore(*live, op, text) : STATUS_NO_MEMORY;
}

Status patches_revive(Patches *patches, uint64_t row, LiveOp **live)
{
    Pages *pages = patches->pages;
    size_t index = pages_find_row(pages, row, false);
    size_t offset = (size_t)(row - pages_before(pages, index).all);
    const Op *ops;
    TRY(pages_read_stored_ops(pages, index, &ops));

    OpText text;
    const void *texts = NULL;
    Patch patch = {.row = row};
    Status status = pages_read_text(pages, index, offset, &text, &texts);
    if (status == STATUS_OK)
        status = restore(patches, &ops[offset], text, &patch.live);
    if (status == STATUS_OK)
        status = ARRAY_APPEND(patches->pool->host, &patches->list, patch);
    cache_release(pages->cache, texts);
    cache_release(pages->cache, ops);
    if (status == STATUS_OK)
        *live = patch.live;
    else
        discard(patch.live);
    return status;
}

bool patches_are_full(const Patches *patches)
{
    return patches->list.count >= PATCH_LIMIT ||
           (patches->list.count > FEW_PATCHES && patches->heap_size > PATCH_HEAP_LIMIT);
}

static Status encode_again(Patches *patches, Rewrite *rewrite)
{
    Pages *pages = patches->pages;
    const Page *page = &pages->list.items[rewrite->index];
    TRY(pages_read_stored_ops(pages, rewrite->index, &rewrite->ops));
    TRY(pages_read_part(pages, rewrite->index, PART_TEXTS, &rewrite->texts));
    const char *texts = rewrite->texts;
    for (size_t i = 0; i < page->info.row_count; i++) {
        OpText text = page_take_text(&texts);
        if (!rewrite->rows[i])
            TRY(restore(patches, &rewrite->ops[i], text, &rewrite->rows[i]));
    }
    return page_encode(&rewrite->draft, rewrite->rows, page->info.row_count, page->before.all,
                       pages->escaped);
}

/* Takes from the end of the sorted list all the patches of one page. */
static Status fold_last_page(Patches *patches)
{
    Pages *pages = patches->pages;
    const Patch *list = patches->list.items;
    Rewrite rewrite = {.index = pages_find_row(pages, list[patches->list.count - 1].row, false)};
    uint64_t first_row = pages_before(pages, rewrite.index).all;
    while (patches->list.count && list[patches->list.count - 1].row >= first_row) {
        Patch patch = list[--patches->list.count];
        rewrite.rows[patch.row - first_row] = patch.live;
    }

    page_draft_init(&rewrite.draft, pages->cache->host);
    Status status = encode_again(patches, &rewrite);
    cache_release(pages->cache, rewrite.ops);
    cache_release(pages->cache, rewrite.texts);
    Blob blobs[PART_COUNT];
    if (status == STATUS_OK)
        status = pages_spill(pages, &rewrite.draft, blobs);
    if (status == STATUS_OK)
        status = pages_set_sealed(pages, rewrite.index, &rewrite.draft, blobs);
    page_draft_free(&rewrite.draft);
    for (size_t i = 0; i < PAGE_ROW_LIMIT; i++)
        discard(rewrite.rows[i]);
    return status;
}

static int compare_rows(const void *left, const void *right)
{
    return ORDER(((const Patch *)left)->row, ((const Patch *)right)->row);
}

Status patches_fold(Patches *patches)
{
    if (patches->list.count)
        qsort(patches->list.items, patches->list.count, sizeof(Patch), compare_rows);
    Status status = STATUS_OK;
    while (status == STATUS_OK && patches->list.count)
        status = fold_last_page(patches);
    discard_all(patches);
    return status;
}
