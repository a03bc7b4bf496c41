/* page.h: up to 1,024 consecutive rows, as they are stored.
 *
 * A page has several parts, stored separately, so that each reader pays only for its own: drawing
 * never touches metadata, and a zoomed-out frame never touches an op. Encoding and decoding are
 * pure functions, which tasks can run. */
#ifndef FERMATA_PIPELINE_PAGE_H
#define FERMATA_PIPELINE_PAGE_H

#include "base/buffer.h"
#include "pipeline/envelope.h"
#include "pipeline/label_class.h"
#include "pipeline/live_op.h"

enum {
    PAGE_ROW_LIMIT = 1024,
    FINE_ROWS = 8,
    COARSE_ROWS = 128,
};

typedef enum PagePart {
    PART_SHAPES, /* varints: ops, phases and dependencies, then the page's table of labels */
    PART_TEXTS,  /* varints: an OpText for each row */
    PART_FACTS,  /* a RowFacts for each row */
    PART_TIMES,  /* varints: each row's fetch, as a step from the one before, and its lifetime */
    PART_FINE,   /* an Outline for every FINE_ROWS rows */
    PART_COARSE, /* an Outline for every COARSE_ROWS rows */
    PART_COUNT,
} PagePart;

/* All that the statistics need of a row. */
typedef struct RowFacts {
    uint16_t thread;
    uint8_t status;
    LabelClasses classes;
} RowFacts;

/* Empty when lowest > highest. */
typedef struct NumberRange {
    uint64_t lowest;
    uint64_t highest;
} NumberRange;

static inline void number_range_widen(NumberRange *range, uint64_t number)
{
    range->lowest = MIN(range->lowest, number);
    range->highest = MAX(range->highest, number);
}

static inline bool number_range_holds(NumberRange range, uint64_t number)
{
    return number >= range.lowest && number <= range.highest;
}

/* What stays in memory of a page, to decide whether it is worth reading. */
typedef struct PageInfo {
    uint32_t row_count;
    uint32_t phase_count;
    uint32_t status_counts[OP_STATUS_COUNT];
    OpKey first_key;
    uint64_t last_lap;
    NumberRange numbers; /* of the keys */
    NumberRange rids;    /* of the retired ops */
} PageInfo;

typedef struct PageDraft {
    PageInfo info;
    Outline outline;
    Buffer parts[PART_COUNT];
    Buffer labels;
} PageDraft;

void page_draft_init(PageDraft *draft, Host *host);
void page_draft_free(PageDraft *draft);

/* Replaces the draft's contents. Needs 0 < count <= PAGE_ROW_LIMIT. */
Status page_encode(PageDraft *draft, LiveOp *const *ops, size_t count, uint64_t first_row,
                   bool escaped);

/* How a format's stored ops become the ones that users see. Zeroed leaves them as stored. */
typedef struct Decoding {
    Clock clock;
    bool numbers_by_row; /* the id is the row, and the rid is the rank among retired rows */
    uint64_t first_row;
    uint64_t retired_before;
} Decoding;

/* The start of PART_SHAPES. */
typedef struct ShapesHeader {
    uint32_t op_count;
    uint32_t phase_count;
    uint32_t dependency_count;
    uint32_t labels_size;
} ShapesHeader;

/* `room`, of page_ops_size bytes, gets an array of Op and then all that they point to. */
size_t page_ops_size(Str shapes);
void page_decode_ops(Str shapes, Decoding decoding, void *room);

/* Takes the next row's `fetch` and `end`, as stored, from PART_TIMES. `op` has those of the row
 * before, or is zeroed. */
void page_take_times(const char **times, Op *op);

/* Takes the next row's text from PART_TEXTS. */
OpText page_take_text(const char **texts);

/* The bits of the first byte of an op in PART_SHAPES. */
enum {
    SHAPE_STATUS_MASK = 3,
    SHAPE_HAS_SIM_ID = 1 << 2,
    SHAPE_HAS_RID = 1 << 3,
    SHAPE_ENDING_BITS = 2, /* of a phase's first varint, below its stage */
};

#endif
