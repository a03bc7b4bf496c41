/* stall_columns.h: the reasons for which an Intel EU stalls, and the header that names them. */
#ifndef FERMATA_LISTING_STALL_COLUMNS_H
#define FERMATA_LISTING_STALL_COLUMNS_H

#include "listing/listing.h"

/* What a column is: the number of a reason, or one of these. */
enum {
    REASON_SBID = 1,
    REASON_COUNT = 10,
    COLUMN_ADDRESS = REASON_COUNT,
    COLUMN_KERNEL,
    COLUMN_OTHER,
};

enum {
    HEADER_COLUMN_LIMIT = 1024
};

extern const Cause stall_reasons[REASON_COUNT];

typedef struct Header {
    char separator;
    size_t column_count; /* without empty names at the end */
    bool has_address;
    bool has_kernel;
    size_t reason_count;
    uint8_t columns[HEADER_COLUMN_LIMIT];
} Header;

/* The name in stall_reasons for a column's, such as "SbidStall[Events]"; or NULL. */
const char *stall_reason_of_column(Str name);

/* Whether the line has an address column and a reason. If not, `header` is the nearest it comes. */
bool header_read(Str line, Header *header);

#endif
