#include "timeline/arguments.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/bisect.h"
#include "base/id_map.h"
#include "text/json_scan.h"
#include "text/json_writer.h"

/* That of the slice's closing edge if it has details, and else 0. */
static uint32_t closing_serial(const Timeline *timeline, const Slice *slice)
{
    const Closer *closers = timeline->closers.items;
    size_t place;
    BISECT(place, 0, timeline->closers.count, closers[place].slice_serial < slice->serial);
    bool has_one = place < timeline->closers.count && closers[place].slice_serial == slice->serial;
    return has_one ? closers[place].serial : 0;
}

/* The double with the fewest digits that is the same float, so that 0.1f reads 0.1. */
static double shortest_of_float(double value)
{
    char text[32];
    for (int digits = FLT_DIG; digits < FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtof(text, NULL) == (float)value)
            return strtod(text, NULL);
    }
    return value;
}

/* JSON has no number for what is not finite. */
static void put_real(Buffer *out, double value)
{
    if (isfinite(value))
        json_put_real(out, "payload", value);
    else
        json_put_c(out, "payload", isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
}

static void put_number(Buffer *out, const Payload *payload)
{
    if (payload->type == PAYLOAD_F64) {
        put_real(out, payload->real);
    } else if (payload->type == PAYLOAD_F32) {
        put_real(out, shortest_of_float(payload->real));
    } else if (payload->type == PAYLOAD_U64 || payload->type == PAYLOAD_U32) {
        json_put_count(out, "payload", payload->whole);
    } else {
        json_put_raw(out, "payload", STR(""));
        buffer_printf(out, "%" PRId64, payload->integer);
    }
}

/* The hashes of the keys of a payload that is an object. */
static Status gather_keys(const Payload *payload, IdMap *keys)
{
    JsonScan scan = json_scan(payload->type == PAYLOAD_JSON ? payload->json : STR("null"));
    JsonToken whole = json_scan_value(&scan);
    if (whole.type != JSON_OBJECT)
        return STATUS_OK;
    scan = json_scan(whole.text);
    for (bool more = json_scan_open(&scan); more; more = json_scan_on(&scan)) {
        TRY(id_map_set(keys, str_hash(json_scan_key(&scan).text), true));
        json_scan_value(&scan);
    }
    return STATUS_OK;
}

/* Leaves out the members whose keys come later too. */
static void put_members(Buffer *out, const Payload *payload, const IdMap *later_keys)
{
    if (payload->type == PAYLOAD_NONE)
        return;
    if (payload->type != PAYLOAD_JSON) {
        put_number(out, payload);
        return;
    }
    JsonScan scan = json_scan(payload->json);
    JsonToken whole = json_scan_value(&scan);
    if (whole.type != JSON_OBJECT) {
        json_put_token(out, "payload", whole);
        return;
    }
    scan = json_scan(whole.text);
    for (bool more = json_scan_open(&scan); more; more = json_scan_on(&scan)) {
        JsonToken key = json_scan_key(&scan);
        JsonToken value = json_scan_value(&scan);
        if (later_keys->count && id_map_get(later_keys, str_hash(key.text)))
            continue;
        json_put_token(out, NULL, key);
        buffer_append_byte(out, ':');
        json_append_token(out, value);
    }
}

Status append_arguments(Buffer *out, const Timeline *timeline, DetailsCursor *cursor,
                        const Slice *slice)
{
    DetailsCursor other = details_cursor(cursor->details);
    uint32_t closer = closing_serial(timeline, slice);
    Payload opening;
    Payload closing = {0};
    Status status = details_get(cursor, slice->serial, &opening);
    if (status == STATUS_OK && closer)
        status = details_get(&other, closer, &closing);
    if (status == STATUS_OK && (opening.type || closing.type)) {
        IdMap later_keys = id_map_make(timeline->workspace.host);
        status = gather_keys(&closing, &later_keys);
        buffer_append_byte(out, '{');
        put_members(out, &opening, &later_keys);
        id_map_free(&later_keys);
        put_members(out, &closing, &(IdMap){0});
        json_end_object(out);
    }
    details_cursor_close(&other);
    return status == STATUS_OK ? buffer_status(out) : status;
}
