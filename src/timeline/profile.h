/* profile.h: where the time in a scope went, by name and by call path.
 *
 * One walk over the ranges, in steps, makes both. The last few profiles are kept. Times are
 * clipped to the span. A range's parent is the nearest chosen range of its track that contains it,
 * and its self time is what no child covers. */
#ifndef FERMATA_TIMELINE_PROFILE_H
#define FERMATA_TIMELINE_PROFILE_H

#include "timeline/scope.h"
#include "timeline/walk.h"

#define PROFILE_PARAMETERS SCOPE_PARAMETERS, "fold_names"

typedef struct Costs {
    uint64_t count;
    uint64_t total;
    uint64_t self;
    uint64_t gpu; /* of the work that was launched within */
    uint64_t longest_length;
    Place longest;
    uint8_t estimates;
} Costs;

void costs_add(Costs *costs, const Costs *more);

/* The ranges of one name and category. An incomplete one is counted, and has no time. */
typedef struct NameCosts {
    uint32_t label; /* one of them */
    uint64_t incomplete;
    uint64_t shortest_length;
    Costs costs;
} NameCosts;

/* The ranges of one call path. An incomplete one lasts as long as it is drawn, so that it holds
 * its children. Node 0 is the root, and a parent comes before its children. */
typedef struct CallNode {
    uint32_t parent;
    uint32_t name;
    bool is_recursive; /* an ancestor has its name */
    bool has_hidden_children;
    Costs costs;
} CallNode;

typedef struct CallTree {
    ARRAY_OF(CallNode) nodes;
    IdMap children; /* by parent and name */
} CallTree;

/* With only its root. Free it also after a failure. */
Status call_tree_init(CallTree *tree, Host *host);
void call_tree_free(CallTree *tree);
Status call_tree_child(CallTree *tree, uint32_t parent, uint32_t name, uint32_t *child);

typedef struct Frame Frame;

typedef struct Profile {
    Timeline *timeline;
    Scope scope;
    bool folds_names;
    ARRAY_OF(NameCosts) by_name;
    CallTree tree;

    bool done;
    Status status;
    size_t next_track; /* in their order */
    Walk walk;
    ARRAY_OF(Frame) stack;
    IdMap places_by_name;
    uint32_t *label_places; /* in by_name, plus one */
    uint32_t *open_counts;  /* by name */
} Profile;

/* STATUS_BUSY while it is being made. It lasts until the next call. */
Status profile_get(Timeline *timeline, Params *params, const Profile **profile);

/* Some work on the profiles that are being made. False when there are none. */
bool profiles_step(Timeline *timeline);

/* `profile` may be NULL. */
void profile_destroy(Profile *profile);

/* As the profile names it. */
uint32_t profile_name_of(const Profile *profile, uint32_t label);
Str profile_text(const Profile *profile, uint32_t name);

#endif
