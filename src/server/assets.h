/* assets.h: the page's files, which the build puts into the executable (cmake/embed.cmake). */
#ifndef FERMATA_SERVER_ASSETS_H
#define FERMATA_SERVER_ASSETS_H

#include <stddef.h>

typedef struct Asset {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} Asset;

extern const Asset assets[];
extern const size_t asset_count;

#endif
