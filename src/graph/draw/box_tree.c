#include "graph/draw/box_tree.h"

#include "scene/marks.h"

enum {
    BRANCHING = 8
};

Box box_union(Box one, Box other)
{
    double left = MIN(one.x, other.x);
    double top = MIN(one.y, other.y);
    return (Box){left, top, MAX(one.x + one.width, other.x + other.width) - left,
                 MAX(one.y + one.height, other.y + other.height) - top};
}

static Box box_at(const BoxTree *tree, int level, uint32_t index)
{
    return level ? tree->levels[level][index] : tree->box_of(tree->items, index);
}

Status box_tree_make(Arena *arena, const void *items, uint32_t count, BoxOfItem *box_of,
                     BoxTree *tree)
{
    *tree = (BoxTree){.items = items, .box_of = box_of, .counts = {count}};
    while (count > BRANCHING) {
        uint32_t group_count = (count - 1) / BRANCHING + 1;
        Box *groups = arena_allocate(arena, group_count, sizeof *groups);
        TRY(arena_status(arena));
        for (uint32_t i = 0; i < count; i++) {
            Box box = box_at(tree, tree->top_level, i);
            groups[i / BRANCHING] = i % BRANCHING ? box_union(groups[i / BRANCHING], box) : box;
        }
        tree->top_level++;
        tree->levels[tree->top_level] = groups;
        tree->counts[tree->top_level] = count = group_count;
    }
    return STATUS_OK;
}

static void visit_group(const BoxTree *tree, int level, uint32_t first, Box window,
                        BoxVisitor *visit, void *context)
{
    for (uint32_t i = first; i < tree->counts[level] && i - first < BRANCHING; i++) {
        if (!boxes_meet(box_at(tree, level, i), window))
            continue;
        if (level)
            visit_group(tree, level - 1, i * BRANCHING, window, visit, context);
        else
            visit(context, i);
    }
}

void box_tree_visit(const BoxTree *tree, Box window, BoxVisitor *visit, void *context)
{
    visit_group(tree, tree->top_level, 0, window, visit, context);
}
