/* anchor.h: a place in a trace, named by its content and never by an index.
 *
 * So an anchor means the same after a reload, in another window, and whatever rows are hidden.
 * Selections, hits, markers, comments and links are all anchors. Each kind uses the parts that it
 * needs, and gives them its own names in JSON:
 *
 *               scope    item    position   detail
 *   pipeline    lane     op      cycle      stage
 *   timeline    lane             time       name
 *   listing     shader   offset
 *   graph       function id      within     what */
#ifndef FERMATA_TRACE_ANCHOR_H
#define FERMATA_TRACE_ANCHOR_H

#include "store/value.h"
#include "text/params.h"

/* Each part may be unknown. Text is borrowed. */
typedef struct Anchor {
    Value scope;    /* text */
    Value item;     /* whole */
    Value position; /* time */
    Value detail;   /* text */
} Anchor;

/* NULL for a part that the kind does not use. */
typedef struct AnchorNames {
    const char *scope;
    const char *item;
    const char *position;
    const char *detail;
    bool item_is_address; /* and so is written in hex */
} AnchorNames;

bool anchors_equal(const Anchor *left, const Anchor *right);

/* An object of the known parts. */
void anchor_write_json(Buffer *out, const char *name, const AnchorNames *names,
                       const Anchor *anchor);

/* The anchor as a VALUE_LINK, whose text is in `scratch` until that is next used. */
Value anchor_link(Buffer *scratch, const AnchorNames *names, const Anchor *anchor);

/* Reads the parameters themselves, or the object called `name`. */
Anchor anchor_from_members(Params *parts, const AnchorNames *names);
Anchor anchor_from_params(Params *params, const char *name, const AnchorNames *names);

#endif
