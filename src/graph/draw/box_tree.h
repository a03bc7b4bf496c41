/* box_tree.h: which of many boxes meet a window, at a cost that follows how many do.
 *
 * It keeps the bounds of every few items in a row, and of every few of those. So items should be
 * in an order that has neighbours near each other. */
#ifndef FERMATA_GRAPH_DRAW_BOX_TREE_H
#define FERMATA_GRAPH_DRAW_BOX_TREE_H

#include "base/arena.h"
#include "scene/scene.h"

enum {
    BOX_TREE_LEVEL_LIMIT = 11 /* enough for any 32-bit count */
};

typedef Box BoxOfItem(const void *items, uint32_t index);
typedef void BoxVisitor(void *context, uint32_t index);

typedef struct BoxTree {
    const void *items;
    BoxOfItem *box_of;
    uint32_t counts[BOX_TREE_LEVEL_LIMIT + 1]; /* level 0 is the items themselves */
    Box *levels[BOX_TREE_LEVEL_LIMIT + 1];
    int top_level;
} BoxTree;

Box box_union(Box one, Box other);

/* `items` must outlast the tree, whose storage belongs to the arena. */
Status box_tree_make(Arena *arena, const void *items, uint32_t count, BoxOfItem *box_of,
                     BoxTree *tree);

/* In the items' order. */
void box_tree_visit(const BoxTree *tree, Box window, BoxVisitor *visit, void *context);

#endif
