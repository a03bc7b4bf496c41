/* read_stalls.c: tables of EU stall samples from intel_monitor and unitrace, by one set of rules.
 */
#include "listing/formats.h"
#include "listing/line_reader.h"
#include "listing/stall_columns.h"
#include "text/csv.h"

enum {
    SNIFF_LIMIT = 256 << 10,
    EXPLAINED_SIZE = 4096,
};

typedef struct StallReader {
    LineReader base;
    bool has_header;
    Header header;
    uint64_t total;
} StallReader;

typedef struct Row {
    Str kernel;
    Buffer *scratch; /* for that */
    uint64_t address;
    uint64_t counts[REASON_COUNT];
    uint64_t total;    /* of the table, with this row */
    const char *fault; /* or NULL; and the cell that has it */
    Str culprit;
} Row;

/* Most cells are a few digits, perhaps after spaces. */
static inline bool take_count(Fields *fields, uint64_t *count, Str *text)
{
    const char *start = fields->next;
    while (*start == ' ')
        start++;
    const char *after = start + number_read_padded(start, count);
    if (after != start && (after == fields->end || *after == fields->separator)) {
        fields->next = after + 1;
        return true;
    }
    *text = csv_take(fields).text;
    return csv_parse_count(*text, count);
}

/* In "name!0x1b8" the name is not quoted, and a C++ one may hold separators. */
static CsvCell take_address_cell(Fields *fields, bool may_have_name)
{
    Str rest = fields_rest(fields);
    CsvCell cell = csv_take(fields);
    uint64_t address;
    if (!may_have_name || cell.is_quoted)
        return cell;
    bool is_hex = number_parse_hex(cell.text, &address);
    if (is_hex && is_digit(cell.text.data[0]))
        return cell;
    size_t mark = str_after_last(rest, '!');
    if (!mark || (is_hex && !str_starts_with(str_skip(rest, mark), STR("0x"))))
        return cell;
    fields->next = rest.data + mark;
    Str last = fields_take(fields);
    return (CsvCell){str_trim(str_between(rest.data, last.data + last.size)), false};
}

static bool take_address(const Header *header, Fields *fields, Row *row)
{
    CsvCell cell = take_address_cell(fields, !header->has_kernel);
    row->culprit = cell.text;
    if (number_parse_hex(cell.text, &row->address))
        return true;
    size_t mark = str_after_last(cell.text, '!');
    if (mark && !header->has_kernel)
        row->kernel = csv_unescape(
            (CsvCell){str_trim(str_head(cell.text, mark - 1)), cell.is_quoted}, row->scratch);
    return mark && number_parse_hex(str_skip(cell.text, mark), &row->address);
}

/* A spreadsheet does not take a quote after spaces for one. So it saves unitrace's quotes as part
 * of the name, and has split the name at its commas. Leaves the name in `scratch`. */
static Str take_saved_kernel(CsvCell first, Fields *fields, Buffer *scratch)
{
    Fields ahead = *fields;
    csv_append(first, scratch);
    while ((scratch->size < 2 || scratch->data[scratch->size - 1] != '"') &&
           fields_remain(&ahead)) {
        buffer_append_c(scratch, ", ");
        csv_append(csv_take(&ahead), scratch);
    }
    if (scratch->size < 2 || scratch->data[scratch->size - 1] != '"')
        return first.text;
    *fields = ahead;
    return (Str){scratch->data + 1, scratch->size - 2};
}

static Str take_kernel(Fields *fields, Buffer *scratch)
{
    CsvCell cell = csv_take(fields);
    scratch->size = 0;
    if (cell.is_quoted && str_starts_with(cell.text, STR("\"")))
        return take_saved_kernel(cell, fields, scratch);
    return csv_unescape(cell, scratch);
}

/* Returns what is wrong, or NULL. */
static const char *take_cell(const Header *header, uint8_t column, Fields *fields, Row *row)
{
    uint64_t count;
    if (column < REASON_COUNT) {
        if (!take_count(fields, &count, &row->culprit))
            return "a count must be plain digits, below 2^64";
        row->counts[column] += count;
        row->culprit = STR("");
        if (__builtin_add_overflow(row->total, count, &row->total))
            return "the total would pass 2^64";
    } else if (column == COLUMN_ADDRESS) {
        return take_address(header, fields, row) ? NULL : "an address must be hex";
    } else if (column == COLUMN_KERNEL) {
        row->kernel = take_kernel(fields, row->scratch);
    } else {
        csv_take(fields);
    }
    return NULL;
}

static void parse_row(const Header *header, Str line, Row *row)
{
    Fields fields = fields_of(line, header->separator);
    for (size_t i = 0; !row->fault && i < header->column_count; i++) {
        row->culprit = line;
        row->fault = fields_remain(&fields) ? take_cell(header, header->columns[i], &fields, row)
                                            : "it has fewer fields than the header";
    }
    row->culprit = row->culprit.size ? row->culprit : line;
}

static Status add_row(StallReader *reader, const Row *row)
{
    Samples *samples = &reader->base.profile->samples;
    Scope scope = {.symbol = row->kernel};
    uint32_t number;
    uint64_t *counts;
    TRY(samples_enter_scope(samples, scope, &number));
    TRY(samples_add_row(samples, number, row->address, &counts));
    memcpy(counts, row->counts, sizeof row->counts);
    reader->total = row->total;
    return STATUS_OK;
}

static bool is_filler(Str line)
{
    while (str_starts_with_one_of(line, " \t,;\""))
        line = str_skip(line, 1);
    /* A spreadsheet keeps text from being a formula with an apostrophe. */
    return !line.size || str_starts_with(line, STR("===")) || str_starts_with(line, STR("'==="));
}

static Status take_line(LineReader *base, Str line)
{
    StallReader *reader = (StallReader *)base;
    Row row = {.scratch = &base->scratch, .total = reader->total};
    if (reader->has_header && !str_starts_with(line, STR("==="))) {
        parse_row(&reader->header, line, &row);
        if (!row.fault)
            return add_row(reader, &row);
    }
    Header header;
    if (header_read(line, &header)) {
        reader->header = header;
        reader->has_header = true;
    } else if (row.fault && !is_filler(line)) {
        warnings_add(base->profile->warnings, "bad-row", "the row was skipped: %s: \"%.*s\"",
                     row.fault, STR_QUOTE(row.culprit));
    }
    return STATUS_OK;
}

static bool is_like_row(const Header *header, Str line)
{
    Fields fields = fields_of(line, header->separator);
    size_t number_count = 0;
    for (uint64_t number; fields_remain(&fields);)
        number_count += csv_parse_count(csv_take(&fields).text, &number);
    return number_count >= header->reason_count;
}

/* A header with prose above it and below is only being quoted. */
static Sniff sniff(Head head)
{
    Sniff found = {LIKENESS_NONE, 0};
    Header header;
    bool has_title = false;
    bool has_prose = false;
    for (Str rest = head_text(head, SNIFF_LIMIT); rest.size;) {
        Str line = line_take(&rest);
        if (is_filler(line))
            continue;
        Header next;
        if (header_read(line, &next)) {
            header = next;
            found = found.likeness ? found : sniff_at(LIKENESS_PROBABLE, head, line);
        } else if (!found.likeness) {
            has_title = true;
        } else if (!has_title || is_like_row(&header, line)) {
            return (Sniff){LIKENESS_CERTAIN, found.offset};
        } else {
            has_prose = true;
        }
    }
    return has_prose ? (Sniff){LIKENESS_NONE, 0} : found;
}

/* Some line names one of our columns, or the first is a row of three cells or more. */
static bool looks_like_table(Str head)
{
    Str rest = head_text((Head){head, true}, EXPLAINED_SIZE);
    for (bool is_first = true; rest.size; is_first = false) {
        Str line = line_take(&rest);
        Header header;
        header_read(line, &header);
        if (header.has_address || header.reason_count)
            return true;
        Str after = line;
        bool is_row = is_first && is_one_word(str_trim(str_take_until(&after, ',')));
        if (is_row && str_contains(after, STR(",")))
            return true;
    }
    return false;
}

static bool explain(Str head, bool is_expected, Error *error)
{
    if (!is_expected && !looks_like_table(head))
        return false;
    error_word(
        error,
        "no header of a table of stall samples: no line has, between commas, semicolons or "
        "tabs, a column for the address (offset, ip or address) and one for a reason (active, "
        "sbid, send, dist_acc, pipestall, control, sync, inst_fetch, tdr or other; or "
        "unitrace's names for these)");
    return true;
}

static Status open_reader(void *model, Opening opening, void **state)
{
    (void)opening;
    Profile *profile = model;
    Listing *listing = &profile->listing;
    memcpy(listing->causes, stall_reasons, sizeof stall_reasons);
    listing->tally_size = listing->cause_count = REASON_COUNT;
    listing->wait_cause = REASON_SBID;
    listing->words = &gpu_words;
    profile->has_table = true;
    *state = line_reader_create(profile, sizeof(StallReader), take_line, NULL);
    return *state ? STATUS_OK : STATUS_NO_MEMORY;
}

const Format stall_table_format = {
    .name = "eu-stalls",
    .title = "a table of Intel EU stalls",
    .kind = &listing_kind,
    .role = FILE_LEAD,
    .sniff = sniff,
    .explain = explain,
    .starts_at_evidence = true,
    .open = open_reader,
    .feed = line_reader_feed,
    .finish = line_reader_finish,
    .close = line_reader_close,
};
