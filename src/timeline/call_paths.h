/* call_paths.h: a profile's call tree as it is shown: turned over or not, ordered, and opened. */
#ifndef FERMATA_TIMELINE_CALL_PATHS_H
#define FERMATA_TIMELINE_CALL_PATHS_H

#include "timeline/profile.h"

typedef enum TreeShape {
    TREE_TOP_DOWN,
    TREE_BOTTOM_UP, /* each name, then its callers; all figures are those of the name at the top */
    TREE_FLAT,
} TreeShape;

typedef enum Measure {
    MEASURE_TOTAL,
    MEASURE_SELF,
    MEASURE_GPU,
    MEASURE_COUNT,
} Measure;

/* Then NULL. */
extern const char *const measure_names[];

uint64_t costs_measure(const Costs *costs, Measure measure);

enum {
    ROOT_PATH_KEY = 1
};

uint64_t call_path_key(uint64_t caller_key, Str name);

typedef struct CallPath {
    uint64_t key;   /* a hash of its names, so the same in any span; never 0, and below 2^63 */
    uint32_t depth; /* 0 for the root */
    uint32_t first_child; /* in `children` */
    uint32_t end_child;
} CallPath;

typedef struct CallPaths {
    const Profile *profile;
    TreeShape shape;
    Measure measure;
    uint64_t open_depth;
    IdMap toggled; /* the keys of those that are open although deeper, or closed although not */
    CallTree turned;
    const CallTree *tree;
    ARRAY_OF(CallPath) paths; /* by node */
    uint32_t *children;       /* each node's together, the largest first */
} CallPaths;

/* Reads a profile's parameters, and `shape`, `by`, `depth` and `toggled`. They last until the next
 * profile is asked for. Free them also after a failure. */
Status call_paths_from_params(CallPaths *paths, Timeline *timeline, Params *params);
void call_paths_free(CallPaths *paths);

bool call_paths_is_open(const CallPaths *paths, uint32_t node);

/* NONE when no path has it. */
uint32_t call_paths_find(const CallPaths *paths, uint64_t key);

#endif
