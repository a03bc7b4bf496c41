#include "pipeline/compare/sequences.h"

Status sequences_init(Sequences *sequences, Cache *cache, size_t thread_count)
{
    *sequences = (Sequences){.spilled = spilled_pages_make(cache)};
    sequences->threads = memory_allocate_zeroed(cache->host, thread_count, sizeof(Sequence));
    if (!sequences->threads)
        return STATUS_NO_MEMORY;
    sequences->thread_count = thread_count;
    for (size_t i = 0; i < thread_count; i++)
        sequences->threads[i].newest = buffer_make(cache->host);
    return STATUS_OK;
}

void sequences_free(Sequences *sequences)
{
    if (!sequences->spilled.cache)
        return;
    Host *host = sequences->spilled.cache->host;
    for (size_t i = 0; i < sequences->thread_count; i++) {
        memory_free(host, sequences->threads[i].blocks.items);
        buffer_free(&sequences->threads[i].newest);
    }
    memory_free(host, sequences->threads);
    spilled_pages_free(&sequences->spilled);
}

/* The two buffers change places, so nothing is copied. */
static Status spill_block(Sequences *sequences, Sequence *sequence)
{
    SpilledPages *spilled = &sequences->spilled;
    TRY(ARRAY_APPEND(spilled->cache->host, &sequence->blocks, spilled->list.count));
    Buffer empty = spilled->newest;
    spilled->newest = sequence->newest;
    sequence->newest = empty;
    return spilled_pages_turn(spilled, 0);
}

static void note_ids(Sequence *sequence, const Op *op)
{
    if (!sequence->count) {
        sequence->first_id = op->id;
        sequence->first_sim_id = op->sim_id;
        sequence->first_rid = op->rid;
    }
    sequence->has_rid_gaps |= !op->has_rid || op->rid != sequence->first_rid + sequence->count;
}

Status sequences_take_page(Sequences *sequences, const StreamedPage *page)
{
    for (size_t i = 0; i < page->count; i++) {
        const Op *op = &page->ops[i];
        if (op->status != OP_RETIRED)
            continue;
        Sequence *sequence = &sequences->threads[op->thread];
        Retiree retiree = {page->keys[i], instruction_mnemonic(op->label), page->first_row + i,
                           op_leaving_cycle(op, page->decoding.clock)};
        note_ids(sequence, op);
        sequences->has_labels |= retiree.key != UNLABELLED_KEY;
        buffer_append_bytes(&sequence->newest, &retiree, sizeof retiree);
        TRY(buffer_status(&sequence->newest));
        if (++sequence->count % SEQUENCE_BLOCK_SIZE == 0)
            TRY(spill_block(sequences, sequence));
    }
    return STATUS_OK;
}

Status sequence_cursor_close(SequenceCursor *cursor)
{
    if (cursor->pinned)
        cache_release(cursor->sequences->spilled.cache, cursor->pinned);
    cursor->pinned = NULL;
    cursor->block = NULL;
    return cursor->status;
}

Retiree sequence_fetch(SequenceCursor *cursor, uint64_t index)
{
    const Sequence *sequence = cursor->sequence;
    if (sequence_cursor_close(cursor) != STATUS_OK)
        return (Retiree){0};
    cursor->block_number = index / SEQUENCE_BLOCK_SIZE;
    const void *block = sequence->newest.data;
    if (cursor->block_number < sequence->blocks.count) {
        cursor->status = spilled_pages_read(&cursor->sequences->spilled,
                                            sequence->blocks.items[cursor->block_number], &block);
        if (cursor->status != STATUS_OK)
            return (Retiree){0};
        cursor->pinned = block;
    }
    cursor->block = block;
    return cursor->block[index % SEQUENCE_BLOCK_SIZE];
}

/* Of the first op that is at `sought`'s row or after it, and likewise for its cycle. */
static uint64_t find_from(SequenceCursor *cursor, Retiree sought)
{
    uint64_t low = 0;
    for (uint64_t high = cursor->sequence->count; low < high;) {
        uint64_t middle = low + (high - low) / 2;
        Retiree op = sequence_at(cursor, middle);
        if (op.row < sought.row || op.cycle < sought.cycle)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint64_t sequence_find_row(SequenceCursor *cursor, uint64_t row)
{
    return find_from(cursor, (Retiree){.row = row, .cycle = INT64_MIN});
}

uint64_t sequence_find_cycle(SequenceCursor *cursor, int64_t cycle)
{
    return find_from(cursor, (Retiree){.cycle = cycle});
}
