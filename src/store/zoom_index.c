#include "store/zoom_index.h"

void zoom_index_init(ZoomIndex *index, Host *host, size_t summary_size, ZoomMerge *merge)
{
    *index = (ZoomIndex){.summary_size = summary_size, .merge = merge};
    for (size_t level = 0; level < ZOOM_LEVEL_COUNT; level++)
        index->levels[level] = buffer_make(host);
}

void zoom_index_free(ZoomIndex *index)
{
    for (size_t level = 0; level < ZOOM_LEVEL_COUNT; level++)
        buffer_free(&index->levels[level]);
}

static char *node_at(const ZoomIndex *index, size_t level, size_t position)
{
    return index->levels[level].data + position * index->summary_size;
}

const void *zoom_index_leaf(const ZoomIndex *index, size_t leaf)
{
    return node_at(index, 0, leaf);
}

static void set_leaf_count(ZoomIndex *index, size_t count)
{
    index->leaf_count = count;
    for (size_t level = 0; level < ZOOM_LEVEL_COUNT; level++, count /= ZOOM_FAN_OUT)
        index->levels[level].size = count * index->summary_size;
}

void zoom_index_truncate(ZoomIndex *index, size_t leaf_count)
{
    if (leaf_count < index->leaf_count)
        set_leaf_count(index, leaf_count);
}

static Status add_leaf(ZoomIndex *index)
{
    size_t count = index->leaf_count + 1;
    for (size_t level = 0; count && level < ZOOM_LEVEL_COUNT; level++, count /= ZOOM_FAN_OUT) {
        Buffer *nodes = &index->levels[level];
        nodes->failed = false; /* an earlier failure lost nothing, so it need not stick */
        if (!buffer_reserve(nodes, index->summary_size))
            return STATUS_NO_MEMORY;
    }
    set_leaf_count(index, index->leaf_count + 1);
    return STATUS_OK;
}

static void merge_children(ZoomIndex *index, size_t level, size_t position)
{
    char *node = node_at(index, level, position);
    size_t first_child = position * ZOOM_FAN_OUT;
    memcpy(node, node_at(index, level - 1, first_child), index->summary_size);
    for (size_t child = 1; child < ZOOM_FAN_OUT; child++)
        index->merge(node, node_at(index, level - 1, first_child + child));
}

Status zoom_index_set(ZoomIndex *index, size_t leaf, const void *summary)
{
    if (leaf == index->leaf_count)
        TRY(add_leaf(index));
    memcpy(node_at(index, 0, leaf), summary, index->summary_size);
    size_t position = leaf;
    for (size_t level = 1; level < ZOOM_LEVEL_COUNT; level++) {
        position /= ZOOM_FAN_OUT;
        if (position * index->summary_size >= index->levels[level].size)
            break;
        merge_children(index, level, position);
    }
    return STATUS_OK;
}

/* The level of the largest node that starts at `first` and does not overshoot, and its leaves. */
static size_t largest_node(size_t first, size_t end, size_t *span)
{
    size_t level = 0;
    for (*span = 1; level + 1 < ZOOM_LEVEL_COUNT; level++, *span *= ZOOM_FAN_OUT) {
        if ((first & (*span * ZOOM_FAN_OUT - 1)) != 0 || *span * ZOOM_FAN_OUT > end - first)
            break;
    }
    return level;
}

void zoom_index_merge(const ZoomIndex *index, size_t first, size_t end, void *into)
{
    for (size_t span; first < end; first += span) {
        size_t level = largest_node(first, end, &span);
        index->merge(into, node_at(index, level, first / span));
    }
}

static bool judge_node(const ZoomIndex *index, size_t level, size_t position, ZoomJudge *judge,
                       void *context)
{
    Verdict verdict = judge(context, node_at(index, level, position), level ? SIZE_MAX : position);
    for (size_t child = 0; verdict == VERDICT_MAYBE && level && child < ZOOM_FAN_OUT; child++) {
        if (judge_node(index, level - 1, position * ZOOM_FAN_OUT + child, judge, context))
            return true;
    }
    return verdict == VERDICT_YES;
}

bool zoom_index_any(const ZoomIndex *index, size_t first, size_t end, ZoomJudge *judge,
                    void *context)
{
    for (size_t span; first < end; first += span) {
        size_t level = largest_node(first, end, &span);
        if (judge_node(index, level, first / span, judge, context))
            return true;
    }
    return false;
}
