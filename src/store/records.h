/* records.h: an array of structs that only grows, spilled a page at a time, and read anywhere.
 *
 * It keeps the page that was read last pinned, so reading near the last place costs nothing. */
#ifndef FERMATA_STORE_RECORDS_H
#define FERMATA_STORE_RECORDS_H

#include "store/spilled_pages.h"

enum {
    RECORDS_PER_PAGE = 1024
};

typedef struct Records {
    SpilledPages pages;
    size_t record_size;
    uint64_t count;
    const void *pinned;
    size_t pinned_page;
} Records;

Records records_make(Cache *cache, size_t record_size);

/* It can be used again. */
void records_free(Records *records);

Status records_append(Records *records, const void *record);

/* `record`, and those after it in its page, are valid until the next call. Needs index < count. */
Status records_get(Records *records, uint64_t index, const void **record);

#endif
