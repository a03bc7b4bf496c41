/* assets.h: the page's files, which the build puts into the executable (scripts/lib/bundle.mjs). */
#ifndef FERMATA_SERVER_ASSETS_H
#define FERMATA_SERVER_ASSETS_H

#include "base/str.h"

typedef struct Asset {
    const char *name;
    Str bytes;
} Asset;

extern const Asset assets[];
extern const size_t asset_count;

/* NULL when there is none. */
static inline const Asset *asset_named(Str name)
{
    for (const Asset *asset = assets; asset < assets + asset_count; asset++) {
        if (str_is(name, asset->name))
            return asset;
    }
    return NULL;
}

#endif
