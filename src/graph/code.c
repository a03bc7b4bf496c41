#include "graph/code.h"

#include <stdlib.h>

#include "base/bisect.h"

static const Vocabulary words = {"Function", "Functions", "Event", "samples", {"", "", ""}};

Code code_make(Workspace workspace)
{
    Code code = {listing_make(workspace, &words), .blocks_end = UINT32_MAX,
                 .node_extents = id_map_make(workspace.host),
                 .owners = id_map_make(workspace.host)};
    code.listing.tally_size = CAUSE_LIMIT;
    return code;
}

void code_free(Code *code)
{
    Host *host = code->listing.host;
    memory_free(host, code->facts.items);
    memory_free(host, code->instructions.items);
    memory_free(host, code->blocks.items);
    memory_free(host, code->parts.items);
    memory_free(host, code->stored.items);
    memory_free(host, code->samples.items);
    id_map_free(&code->node_extents);
    id_map_free(&code->owners);
    listing_free(&code->listing);
}

static int compare_landmarks(const void *left_landmark, const void *right_landmark)
{
    const Landmark *left = left_landmark;
    const Landmark *right = right_landmark;
    if (left->offset != right->offset)
        return ORDER(left->offset, right->offset);
    return left->last != right->last ? ORDER(left->last, right->last) : ORDER(left->id, right->id);
}

void landmarks_sort(Landmarks *landmarks)
{
    if (landmarks->count)
        qsort(landmarks->items, landmarks->count, sizeof(Landmark), compare_landmarks);
}

const Landmark *landmark_before(const Landmarks *landmarks, uint64_t offset)
{
    size_t after;
    BISECT(after, 0, landmarks->count, landmarks->items[after].offset <= offset);
    return after ? &landmarks->items[after - 1] : NULL;
}
