/* stage_memo.h: from the last fields of an `S` or `E` line, as written, to their stage.
 *
 * Two lines in three name a stage, and a log spells each in one way. So the raw bytes are looked
 * up as a few whole words, and splitting, trimming and interning happen once. */
#ifndef FERMATA_PIPELINE_STAGE_MEMO_H
#define FERMATA_PIPELINE_STAGE_MEMO_H

#include "base/hints.h"
#include "base/str.h"

enum {
    SPELLING_WORDS = 3,
    STAGE_MEMO_BITS = 10,
    STAGE_MEMO_SLOTS = 1 << STAGE_MEMO_BITS,
};

typedef struct Spelling {
    uint64_t words[SPELLING_WORDS]; /* the bytes, then zeros */
    uint32_t size;                  /* 0 in a free slot */
    uint32_t stage;
} Spelling;

/* Zeroed means empty. Once half full, it learns no more. */
typedef struct StageMemo {
    Spelling slots[STAGE_MEMO_SLOTS];
    size_t count;
} StageMemo;

/* `text` must have the padding of a line, and from 1 to 8 * word_count bytes. */
static ALWAYS_INLINE Spelling spelling_of(Str text, size_t word_count)
{
    static const uint64_t ones_then_zeros[2 * SPELLING_WORDS] = {UINT64_MAX, UINT64_MAX,
                                                                 UINT64_MAX};
    Spelling spelling = {.size = (uint32_t)text.size};
    const char *mask = (const char *)ones_then_zeros + sizeof spelling.words - text.size;
    for (size_t i = 0; i < word_count; i++) {
        uint64_t word;
        uint64_t kept;
        memcpy(&word, text.data + i * sizeof word, sizeof word);
        memcpy(&kept, mask + i * sizeof kept, sizeof kept);
        spelling.words[i] = word & kept;
    }
    return spelling;
}

static ALWAYS_INLINE Spelling *stage_memo_probe(StageMemo *memo, Str text, size_t word_count)
{
    Spelling wanted = spelling_of(text, word_count);
    uint64_t hash = (wanted.words[0] + 3 * wanted.words[1] + 5 * wanted.words[2]) *
                    UINT64_C(0x9E3779B97F4A7C15);
    for (size_t index = (size_t)(hash >> (64 - STAGE_MEMO_BITS));; index++) {
        Spelling *slot = &memo->slots[index % STAGE_MEMO_SLOTS];
        uint64_t difference = slot->size ^ wanted.size;
        for (size_t i = 0; i < word_count; i++)
            difference |= slot->words[i] ^ wanted.words[i];
        if (!difference || !slot->size)
            return slot;
    }
}

/* The slot that holds `text`, or the free one where it would go; NULL if it cannot be held. */
static ALWAYS_INLINE Spelling *stage_memo_slot(StageMemo *memo, Str text)
{
    if (text.size - 1 < sizeof(uint64_t))
        return stage_memo_probe(memo, text, 1);
    if (text.size - 1 < SPELLING_WORDS * sizeof(uint64_t))
        return stage_memo_probe(memo, text, SPELLING_WORDS);
    return NULL;
}

static ALWAYS_INLINE bool stage_memo_find(StageMemo *memo, Str text, uint32_t *stage)
{
    const Spelling *slot = stage_memo_slot(memo, text);
    if (!slot || !slot->size)
        return false;
    *stage = slot->stage;
    return true;
}

static inline void stage_memo_learn(StageMemo *memo, Str text, uint32_t stage)
{
    Spelling *slot = stage_memo_slot(memo, text);
    if (!slot || memo->count == STAGE_MEMO_SLOTS / 2)
        return;
    *slot = spelling_of(text, SPELLING_WORDS);
    slot->stage = stage;
    memo->count++;
}

#endif
