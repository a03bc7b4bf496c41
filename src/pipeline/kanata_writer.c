/* kanata_writer.c: a cut-out as a Kanata log.
 *
 * Pages are in the order of rows, and a log is in the order of time. So the log is divided into a
 * stretch for each page, which begins with the earliest line of that page or any later one. A
 * stretch's lines are gathered from the few pages that reach into it, and sorted. It depends on no
 * other stretch, so a log of any length is written in pieces, in the memory of one.
 *
 * The document's pieces are rows, and a stretch goes with the first row of its page. */
#include "base/number_text.h"
#include "pipeline/kanata_lines.h"
#include "pipeline/kind_parts.h"

#include <inttypes.h>
#include <stdlib.h>

/* A place in the log. Within a cycle, lines go by row, and so by page. */
typedef struct Moment {
    int64_t cycle;
    size_t page;
} Moment;

typedef struct PageTimes {
    int64_t first;
    int64_t last;
    Moment stretch; /* where the page's stretch begins */
} PageTimes;

typedef struct Writer {
    CutOut cut;
    PageTimes *times; /* for each page of the trace; set for those of the cut-out */
    KanataLines lines;
    int64_t first; /* the cycles that the stretch has of the page being gathered */
    int64_t last;
    int64_t counter;
    Buffer *out;
} Writer;

static void find_stretches(Writer *writer)
{
    const CutOut *cut = &writer->cut;
    Moment earliest = {INT64_MAX, cut->end_page};
    for (size_t page = cut->end_page; page-- > cut->first_page;) {
        int64_t first = kanata_first_cycle(cut->pipeline, page);
        if (first <= earliest.cycle)
            earliest = (Moment){first, page};
        writer->times[page] = (PageTimes){first, kanata_last_cycle(cut->pipeline, page), earliest};
    }
}

static Status gather_op(void *context, const Row *row)
{
    Writer *writer = context;
    return kanata_lines_add(&writer->lines, row, writer->first, writer->last);
}

static bool is_before(Moment left, Moment right)
{
    return left.cycle != right.cycle ? left.cycle < right.cycle : left.page < right.page;
}

static Status gather_stretch(Writer *writer, Moment first, Moment end)
{
    const CutOut *cut = &writer->cut;
    kanata_lines_clear(&writer->lines);
    for (size_t page = cut->first_page; page < cut->end_page && is_before(first, end); page++) {
        const PageTimes *times = &writer->times[page];
        if (is_before((Moment){times->last, page}, first) ||
            !is_before((Moment){times->first, page}, end))
            continue;
        writer->first = first.cycle + (page < first.page);
        writer->last = end.cycle - (page >= end.page);
        TRY(cut_out_visit_page(cut, page, gather_op, writer));
    }
    return STATUS_OK;
}

static int compare_dated(const void *left, const void *right)
{
    const DatedLines *one = left;
    const DatedLines *other = right;
    return one->cycle != other->cycle ? ORDER(one->cycle, other->cycle)
                                      : ORDER(one->start, other->start);
}

/* Konata passes over C=, so only the header has one. */
static void write_header(Writer *writer, int64_t cycle)
{
    buffer_printf(writer->out, "Kanata\t0004\nC=\t%" PRId64 "\n", cycle);
    writer->counter = cycle;
}

static void advance_to(Writer *writer, int64_t cycle)
{
    if (cycle <= writer->counter)
        return;
    buffer_append(writer->out, STR("C\t"));
    append_scaled(writer->out, false, number_distance(writer->counter, cycle), 0);
    buffer_append_byte(writer->out, '\n');
    writer->counter = cycle;
}

/* A cut-out that goes to the trace's end has its idle last cycles too. */
static bool reaches_end(const CutOut *cut)
{
    return (uint64_t)cut->rows.end == cut->pipeline->pages.total.all &&
           cut->cycles.end >= cut->horizon;
}

static Status write_stretch(Writer *writer, size_t page)
{
    const CutOut *cut = &writer->cut;
    bool is_last = page + 1 == cut->end_page;
    Moment first = writer->times[page].stretch;
    Moment end = is_last ? (Moment){INT64_MAX, SIZE_MAX} : writer->times[page + 1].stretch;
    TRY(gather_stretch(writer, first, end));
    DatedLines *dated = writer->lines.dated.items;
    size_t count = writer->lines.dated.count;
    if (count)
        qsort(dated, count, sizeof *dated, compare_dated);

    writer->counter = first.cycle;
    if (page == cut->first_page)
        write_header(writer, count ? dated[0].cycle : end.cycle);
    const char *text = writer->lines.text.data;
    for (size_t i = 0; i < count; i++) {
        advance_to(writer, dated[i].cycle);
        buffer_append(writer->out, str_between(text + dated[i].start, text + dated[i].end));
    }
    if (!is_last || reaches_end(cut))
        advance_to(writer, is_last ? pipeline_last_cycle(cut->pipeline) : end.cycle);
    return buffer_status(writer->out);
}

static uint64_t piece_of(const CutOut *cut, size_t page)
{
    const Pages *pages = &cut->pipeline->pages;
    return pages_before(pages, page).all - pages_before(pages, cut->first_page).all;
}

static Status write_stretches(Writer *writer, uint64_t first, uint64_t end)
{
    const CutOut *cut = &writer->cut;
    find_stretches(writer);
    for (size_t page = cut->first_page; page < cut->end_page; page++) {
        if (piece_of(cut, page) >= first && piece_of(cut, page) < end)
            TRY(write_stretch(writer, page));
    }
    return STATUS_OK;
}

static Status refuse_empty(const Pipeline *pipeline, Error *error)
{
    Range cycles = pipeline_cycles(pipeline);
    return FAIL(error, STATUS_NOT_FOUND,
                "no op lies in that part; the trace has rows 0:%" PRIu64 " and cycles %" PRId64
                ":%" PRId64,
                pipeline->pages.total.all, cycles.first, cycles.end);
}

Status pipeline_count_kanata(void *model, Params *params, uint64_t *count)
{
    CutOut cut;
    TRY(cut_out_from_params(&cut, model, params));
    if (cut.first_page == cut.end_page && cut_out_is_asked_for(params))
        return refuse_empty(model, params->error);
    *count = MAX(piece_of(&cut, cut.end_page), 1);
    return STATUS_OK;
}

Status pipeline_write_kanata(void *model, Params *params, uint64_t first, uint64_t end, Buffer *out)
{
    Writer writer = {.out = out};
    TRY(cut_out_from_params(&writer.cut, model, params));
    if (writer.cut.first_page == writer.cut.end_page) {
        write_header(&writer, pipeline_last_cycle(model));
        return buffer_status(out);
    }
    writer.times = memory_allocate(out->host, writer.cut.end_page, sizeof(PageTimes));
    if (!writer.times)
        return STATUS_NO_MEMORY;
    writer.lines = kanata_lines_make(&writer.cut);
    Status status = write_stretches(&writer, first, end);
    kanata_lines_free(&writer.lines);
    memory_free(out->host, writer.times);
    return status;
}
