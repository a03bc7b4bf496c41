/* detect.h: which format a source is in, told from its first bytes alone. */
#ifndef FERMATA_ENGINE_DETECT_H
#define FERMATA_ENGINE_DETECT_H

#include "trace/format.h"

enum {
    /* A format that is only probable is believed once this much has shown nothing certain. */
    DETECT_PROBABLE_SIZE = 128 << 10,
    /* A gem5 log can start with a great many debug lines. */
    DETECT_SIZE_LIMIT = 32 << 20,
};

/* NULL when `head` does not tell, or not yet. `is_all` when no more will come. Where a file is
 * known to have a role, formats of the opposite one are not asked: a log may hold lines like a
 * table's. FILE_WHOLE asks all. */
const Format *detect_format(Head head, bool is_all, FileRole role, Sniff *sniff);

/* Words why a file that starts with `head` is no trace; or with `is_lead`, not what leads one. */
Status detect_refuse(Str head, Str name, bool is_lead, Error *error);

/* NULL when there is none. */
const Format *format_named(Str name);
/* NULL after the last. */
const Format *format_at(size_t index);

/* For a file whose content tells nothing. NULL if its name does not either. */
const Format *detect_by_ending(Str name);

#endif
