#include "engine/reading.h"

#include "engine/detect.h"
#include "trace/expansion.h"

enum {
    FIRST_CHECKPOINT = 16
};

void reading_begin(Trace *trace, Member member)
{
    Host *host = trace->workspace.host;
    trace->reading = (Reading){member, .is_open = true, .encoding = encoding_make(host),
                               .line_ends = line_ends_make(host), .head = buffer_make(host)};
}

void reading_close(Trace *trace)
{
    Reading *reading = &trace->reading;
    if (!reading->is_open)
        return;
    if (reading->reader)
        reading->format->close(reading->reader);
    encoding_free(&reading->encoding);
    line_ends_free(&reading->line_ends);
    buffer_free(&reading->head);
    *reading = (Reading){0};
}

static bool is_essential(const Trace *trace)
{
    return !trace->source.is_set || trace->reading.member.is_lead;
}

Status trace_apply_settings(Trace *trace, Error *error)
{
    if (!trace->source.settings.size)
        return STATUS_OK;
    Params params = {.error = error};
    TRY(json_parse(&trace->arena, trace->source.settings, &params.object, error));
    return trace_kind(trace)->configure(trace->model, &params);
}

static Status create_model(Trace *trace)
{
    trace->model = trace_kind(trace)->create(trace->workspace);
    return trace->model ? trace_apply_settings(trace, &trace->error) : STATUS_NO_MEMORY;
}

static Status pass_to_reader(void *context, Str chunk)
{
    Trace *trace = context;
    Tap *tap = trace->source.tap;
    if (tap && !trace->reading.format->makes_extract)
        TRY(extract_add(&tap->extract, chunk));
    return trace->reading.format->feed(trace->reading.reader, chunk);
}

static Status feed_reader(Trace *trace, Str chunk)
{
    trace->fed_size += chunk.size;
    if (trace->consumed && expands_too_far(trace->fed_size, trace->consumed))
        return FAIL(&trace->error, STATUS_UNREADABLE,
                    "it unpacks to over %d times its size, as a decompression bomb does; if you "
                    "trust it, unpack it first: zstd -dcf FILE | fermata -",
                    EXPANSION_LIMIT);
    fingerprint_add(&trace->fingerprint, chunk);
    if (trace->reading.format->is_binary)
        return pass_to_reader(trace, chunk);
    return line_ends_push(&trace->reading.line_ends, chunk, pass_to_reader, trace);
}

static Status start_reader(Trace *trace, const Format *format, Sniff sniff)
{
    Reading *reading = &trace->reading;
    trace->format = trace->format ? trace->format : format;
    if (trace->source.is_probe)
        return STATUS_OK;
    if (!trace->model)
        TRY(create_model(trace));
    reading->format = format;
    Tap *tap = trace->source.tap;
    Opening opening = {sniff, reading->member.name, reading->member.size,
                       trace->source.is_set ? reading->member.path : trace->source.path,
                       tap && format->makes_extract ? &tap->extract : NULL};
    TRY(format->open(trace->model, opening, &reading->reader));
    if (tap)
        TRY(tap->begin(tap, trace, sniff));
    TRY(feed_reader(trace, buffer_str(&reading->head)));
    buffer_free(&reading->head);
    return STATUS_OK;
}

static FileRole expected_role(const Trace *trace)
{
    if (trace->format && trace->format->companion)
        return FILE_WHOLE; /* any: the companion is a lead to its own kind */
    if (!trace->source.is_set)
        return FILE_WHOLE;
    return trace->reading.member.is_lead ? FILE_LEAD : FILE_PART;
}

static bool belongs(const Trace *trace, const Format *format)
{
    if (!trace->source.is_set)
        return true;
    if (trace->reading.member.is_lead)
        return format->role == FILE_LEAD;
    if (format->role == FILE_COMPANION)
        return true;
    bool is_part = format->role == FILE_PART || format->subfolder;
    return is_part && (!trace->format || format->kind == trace_kind(trace));
}

/* Once the head shows the format, or can no longer, the file has a reader or is not wanted. */
static Status try_formats(Trace *trace, bool is_all, const char *damage)
{
    Reading *reading = &trace->reading;
    Sniff sniff;
    Head head = {.is_whole = is_all && !damage};
    TRY(line_ends_preview(&reading->line_ends, buffer_str(&reading->head), &head.bytes));
    const Format *format = detect_format(head, is_all, expected_role(trace), &sniff);
    format = format_beside(trace->format, format);
    if (!format && !is_all && head.bytes.size < DETECT_SIZE_LIMIT)
        return STATUS_OK;
    reading->is_decided = true;
    format = format ? format : detect_by_ending(reading->member.name);
    if (format && belongs(trace, format))
        return start_reader(trace, format, sniff);
    if (!is_essential(trace))
        return STATUS_OK;
    if (!format && trace->source.is_set)
        format = detect_format(head, true, FILE_PART, &sniff);
    if (format)
        return FAIL(&trace->error, STATUS_UNKNOWN_FORMAT, "this is %s, and no table of samples",
                    format->title);
    if (damage)
        return FAIL(&trace->error, STATUS_UNREADABLE, "%s, before any record of a trace", damage);
    return detect_refuse(head.bytes, reading->member.name, reading->member.is_lead, &trace->error);
}

/* The head is looked at whenever its size is a power of two: so the verdict does not depend on
 * how the file was cut, and all the looks together cost twice the last. */
static Status take_chunk(void *context, Str chunk)
{
    Trace *trace = context;
    Reading *reading = &trace->reading;
    while (!reading->is_decided && chunk.size) {
        size_t checkpoint = FIRST_CHECKPOINT;
        while (checkpoint <= reading->head.size)
            checkpoint *= 2;
        Str part = str_head(chunk, checkpoint - reading->head.size);
        chunk = str_skip(chunk, part.size);
        buffer_append(&reading->head, part);
        TRY(buffer_status(&reading->head));
        if (reading->head.size == checkpoint)
            TRY(try_formats(trace, false, NULL));
    }
    return chunk.size && reading->reader ? feed_reader(trace, chunk) : STATUS_OK;
}

Status reading_feed(Trace *trace, Str chunk)
{
    TRY(encoding_push(&trace->reading.encoding, chunk, take_chunk, trace));
    if (trace->reading.is_decided && !trace->reading.reader)
        reading_close(trace);
    return STATUS_OK;
}

static Status finish_reader(Trace *trace, const char *damage)
{
    const Reading *reading = &trace->reading;
    Tap *tap = trace->source.tap;
    if (reading->reader)
        TRY(reading->format->finish(reading->reader, damage != NULL));
    if (reading->reader && tap)
        TRY(tap->end(tap, damage));
    reading_close(trace);
    return STATUS_OK;
}

Status reading_give_up(Trace *trace, const char *cause)
{
    if (is_essential(trace))
        return FAIL(&trace->error, STATUS_UNREADABLE, "%s", cause);
    warnings_add(&trace->warnings, "unreadable-file", "%s", cause);
    return finish_reader(trace, "the rest cannot be read");
}

Status reading_finish(Trace *trace, const char *damage)
{
    Reading *reading = &trace->reading;
    TRY(encoding_finish(&reading->encoding, take_chunk, trace));
    if (!reading->is_decided)
        TRY(try_formats(trace, true, damage));
    bool has_lines = reading->reader && !reading->format->is_binary;
    TRY(line_ends_finish(&reading->line_ends, pass_to_reader, trace));
    if (damage && reading->reader)
        warnings_add(&trace->warnings, trace->was_cancelled ? "cancelled" : "truncated",
                     "%s; the %s ends %s", damage, trace->source.is_set ? "file" : "trace",
                     has_lines ? "after this line" : "there");
    else if (damage && !trace->was_cancelled)
        warnings_add(&trace->warnings, "unreadable-file", "%s", damage);
    return finish_reader(trace, damage);
}
