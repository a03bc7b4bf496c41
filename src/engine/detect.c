#include "engine/detect.h"

#include "graph/formats.h"
#include "listing/formats.h"
#include "pipeline/formats.h"
#include "timeline/formats.h"

#include <stdio.h>

static const Format *const formats[] = {
    &kanata_format,       &o3_format,       &recording_format,   &quent_format,
    &chrome_format,       &nsys_format,     &perf_script_format, &stall_table_format,
    &mesa_listing_format, &mesa_log_format, &igc_format,         &objdump_format,
    &archive_format,      &vfd_format,      &turbofan_format,
};

const Format *detect_format(Head head, bool is_all, FileRole role, Sniff *sniff)
{
    const Format *best = NULL;
    *sniff = (Sniff){LIKENESS_NONE, 0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (role != FILE_WHOLE && formats[i]->role != FILE_WHOLE && formats[i]->role != role)
            continue;
        Sniff own = formats[i]->sniff(head);
        if (sniff_is_better(own, *sniff)) {
            best = formats[i];
            *sniff = own;
        }
    }
    bool has_seen_enough = is_all || head.bytes.size >= DETECT_PROBABLE_SIZE;
    return sniff->likeness == LIKENESS_CERTAIN || has_seen_enough ? best : NULL;
}

const Format *detect_by_ending(Str name)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *const *endings = formats[i]->endings;
        for (size_t k = 0; k < COUNT_OF(formats[i]->endings) && endings[k]; k++) {
            if (str_take_suffix(&name, str_from_c(endings[k])))
                return formats[i];
        }
    }
    return NULL;
}

/* The command that unpacks a kind of archive which we do not read ourselves, or NULL. */
static const char *unpacker_for(Str head)
{
    static const struct {
        const char *magic;
        const char *command;
    } archives[] = {
        {"\3757zXZ", "xz -dc"},
        {"BZh", "bzip2 -dc"},
        {"\004\"M\030", "lz4 -dc"},
        {"PK\003\004", "unzip -p"},
    };
    for (size_t i = 0; i < COUNT_OF(archives); i++) {
        if (str_starts_with(head, str_from_c(archives[i].magic)))
            return archives[i].command;
    }
    return NULL;
}

const Format *format_named(Str name)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (str_is(name, formats[i]->name))
            return formats[i];
    }
    return NULL;
}

const Format *format_at(size_t index)
{
    return index < COUNT_OF(formats) ? formats[index] : NULL;
}

static bool explain_near_miss(Str head, bool is_lead, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const Format *format = formats[i];
        if (format->explain && format->explain(head, is_lead && format->role == FILE_LEAD, error))
            return true;
    }
    return false;
}

static bool is_nsys_report(Str head, Str name)
{
    return str_starts_with(head, STR("NVIDIA Tegra Profiler Report")) ||
           (str_take_suffix(&name, STR(".nsys-rep")) && name.size);
}

Status detect_refuse(Str head, Str name, bool is_lead, Error *error)
{
    const char *quote = str_contains(name, STR(" ")) ? "\"" : "";
    if (is_nsys_report(head, name))
        return FAIL(error, STATUS_UNKNOWN_FORMAT,
                    "only Nsight Systems reads its reports; open what this makes of it: "
                    "nsys export --type sqlite %s%.*s%s",
                    quote, (int)name.size, name.data, quote);
    if (!head.size)
        return FAIL(error, STATUS_UNKNOWN_FORMAT,
                    "the file is empty; check that the program that writes it has run");
    if (str_starts_with(head, STR("\x1F\x8B")) || str_starts_with(head, STR("\x28\xB5\x2F\xFD")))
        return FAIL(error, STATUS_UNKNOWN_FORMAT,
                    "it is compressed more than once; unpack a layer: zstd -dcf FILE | fermata -");
    const char *unpacker = unpacker_for(head);
    if (unpacker)
        return FAIL(error, STATUS_UNKNOWN_FORMAT,
                    "only gzip and zstd are unpacked; pipe it in: %s FILE | fermata -", unpacker);
    if (str_equal_ignoring_case(str_head(head, strlen("<!doctype html")), STR("<!doctype html")))
        return FAIL(error, STATUS_UNKNOWN_FORMAT,
                    "this is a web page; one that Fermata has exported opens in a browser");

    if (explain_near_miss(head, is_lead, error))
        return STATUS_UNKNOWN_FORMAT;

    char known[ERROR_MESSAGE_SIZE / 2] = "";
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", formats[i]->title);
    }
    return FAIL(error, STATUS_UNKNOWN_FORMAT, "unknown format; Fermata reads: %s", known);
}
