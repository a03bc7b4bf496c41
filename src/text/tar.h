/* tar.h: the header block of an entry in a tar, as ustar, GNU and pax write it. */
#ifndef FERMATA_TEXT_TAR_H
#define FERMATA_TEXT_TAR_H

#include "base/str.h"

enum {
    TAR_BLOCK_SIZE = 512
};

typedef enum TarType {
    TAR_FILE,
    TAR_LONG_NAME,  /* its data is the next entry's path */
    TAR_ATTRIBUTES, /* its data may hold that */
    TAR_OTHER,      /* a folder, a link, a device, or something newer */
} TarType;

/* Text points into the block. The path is the two parts with a slash between them. */
typedef struct TarEntry {
    TarType type;
    Str folder; /* may be empty */
    Str name;
    uint64_t size; /* of the data that follows, which is padded to whole blocks */
} TarEntry;

/* False for a block that is no header, or whose checksum is wrong. */
bool tar_read_header(const char block[TAR_BLOCK_SIZE], TarEntry *entry);

/* The path among an entry's attributes, or empty. */
Str tar_path_attribute(Str attributes);

/* Up to the first NUL. */
Str tar_text(Str field);

static inline size_t tar_padding(uint64_t size)
{
    return (size_t)(-size % TAR_BLOCK_SIZE);
}

#endif
