/* order.c: which column stands left of which.
 *
 * A first guess hangs each column over the ports that it feeds. Then each in turn is sifted: it is
 * tried in every gap among the columns that share a rank with it, and stays where the fewest
 * strands cross. Here a column's x stands for nothing but its place in the order. */
#include "graph/layout/plan.h"

enum {
    ROUND_LIMIT = 8,
    WIDEST_SIFTED_ROW = 200, /* sifting a row costs the square of its width */
    FANNING = 8,             /* boxes are about this much wider apart than ports */
};

static const double far_outside = 1e12;

typedef struct Sifter {
    Plan *plan;
    Keyed *met;       /* the columns that share a rank with the one that moves */
    uint32_t *met_by; /* for each column, the number of the last move that met it */
    int64_t *tolls;   /* and how many crossings are added by passing it to the right */
    uint32_t move;
} Sifter;

static void set_aside(Column *column, Siding siding)
{
    column->siding = siding;
    column->x = (siding == SIDING_LEFT ? -1 : 1) * (far_outside + column_height(column));
}

static void hang_over_uses(Plan *plan, uint32_t cell)
{
    double sum = 0;
    int count = 0;
    for (uint32_t i = plan->strand_starts[2 * cell + 1]; i < plan->strand_starts[2 * cell + 2];
         i++) {
        Tip far = plan->strands[i].far;
        if (plan->columns[far.column].siding == SIDING_NONE) {
            sum += plan->columns[far.column].x + far.offset * FANNING;
            count++;
        }
    }
    plan->columns[plan->cells[cell].column].x = count ? sum / count : GRID;
}

static void guess_order(Plan *plan)
{
    for (uint32_t i = 0; i < plan->column_count; i++) {
        if (plan->columns[i].siding != SIDING_NONE)
            set_aside(&plan->columns[i], plan->columns[i].siding);
    }
    for (uint32_t rank = plan->rank_count; rank-- > 0;) {
        for (uint32_t i = plan->rows.starts[rank]; i < plan->rows.starts[rank + 1]; i++) {
            uint32_t cell = plan->rows.members[i];
            uint32_t column = plan->cells[cell].column;
            if (plan->columns[column].bottom == rank && column != plan->pivot)
                hang_over_uses(plan, cell);
        }
    }
}

static int compare(double left, double right)
{
    return (left > right) - (left < right);
}

/* The crossings that are added among two lists of strands when `mover`, which owns the first,
 * steps from just left of `passed` to just right of it. */
static int64_t toll_between(const Plan *plan, uint32_t mover, uint32_t own_list, uint32_t passed,
                            uint32_t other_list)
{
    const uint32_t *starts = plan->strand_starts;
    int64_t toll = 0;
    for (uint32_t i = starts[own_list]; i < starts[own_list + 1]; i++) {
        const Strand *own = &plan->strands[i];
        double own_x = plan->columns[own->far.column == mover ? passed : own->far.column].x;
        for (uint32_t j = starts[other_list]; j < starts[other_list + 1]; j++) {
            const Strand *other = &plan->strands[j];
            uint32_t far = other->far.column;
            int side = far == own->far.column
                           ? compare(other->far.offset, own->far.offset)
                           : compare(plan->columns[far == mover ? passed : far].x, own_x);
            toll += side * own->weight * other->weight;
        }
    }
    return toll;
}

static uint32_t row_width(const Plan *plan, uint32_t rank)
{
    return plan->rows.starts[rank + 1] - plan->rows.starts[rank];
}

/* Fills `met` and `tolls`. Returns how many were met: none, if a row is too wide. */
static uint32_t meet_neighbours(Sifter *sifter, uint32_t mover)
{
    const Plan *plan = sifter->plan;
    const Column *column = &plan->columns[mover];
    uint32_t count = 0;
    sifter->move++;
    for (uint32_t rank = column->top; rank <= column->bottom; rank++) {
        if (row_width(plan, rank) > WIDEST_SIFTED_ROW)
            return 0;
        uint32_t own = column->first_cell + rank - column->top;
        for (uint32_t i = plan->rows.starts[rank]; i < plan->rows.starts[rank + 1]; i++) {
            uint32_t cell = plan->rows.members[i];
            uint32_t passed = plan->cells[cell].column;
            if (passed == mover)
                continue;
            if (sifter->met_by[passed] != sifter->move) {
                sifter->met_by[passed] = sifter->move;
                sifter->tolls[passed] = 0;
                sifter->met[count++] = (Keyed){plan->columns[passed].x, passed};
            }
            sifter->tolls[passed] += toll_between(plan, mover, 2 * own, passed, 2 * cell) +
                                     toll_between(plan, mover, 2 * own + 1, passed, 2 * cell + 1);
        }
    }
    return count;
}

static double middle_of_gap(const Keyed *met, uint32_t count, uint32_t gap)
{
    if (gap == 0)
        return met[0].key - GRID;
    return gap == count ? met[count - 1].key + GRID : (met[gap - 1].key + met[gap].key) / 2;
}

/* Returns how many crossings that saves. */
static int64_t sift(Sifter *sifter, uint32_t mover)
{
    Column *column = &sifter->plan->columns[mover];
    Keyed *met = sifter->met;
    uint32_t count = meet_neighbours(sifter, mover);
    keyed_sort(met, count);
    int64_t cost = 0;
    int64_t present_cost = 0;
    int64_t least_cost = 0;
    uint32_t best_gap = 0;
    for (uint32_t i = 0; i < count; i++) {
        cost += sifter->tolls[met[i].index];
        if (met[i].key < column->x)
            present_cost = cost;
        bool is_gap = i + 1 == count || met[i].key < met[i + 1].key;
        if (is_gap && cost < least_cost) {
            least_cost = cost;
            best_gap = i + 1;
        }
    }
    if (least_cost < present_cost)
        column->x = middle_of_gap(met, count, best_gap);
    return present_cost - least_cost;
}

/* How many more columns of the rank are to the right of `x` than to its left. */
static int64_t lean_of_row(const Plan *plan, uint32_t rank, double x)
{
    if (row_width(plan, rank) > WIDEST_SIFTED_ROW)
        return -compare(x, 0);
    int64_t lean = 0;
    for (uint32_t i = plan->rows.starts[rank]; i < plan->rows.starts[rank + 1]; i++)
        lean += compare(plan->columns[plan->cells[plan->rows.members[i]].column].x, x);
    return lean;
}

/* A wire that runs outside takes the side that its branches reach more easily. */
static void choose_sidings(Plan *plan, int64_t *leans)
{
    memset(leans, 0, plan->column_count * sizeof *leans);
    for (uint32_t cell = 0; cell < plan->cell_count; cell++) {
        const Column *column = &plan->columns[plan->cells[cell].column];
        uint32_t rank = column->top + cell - column->first_cell;
        for (uint32_t i = plan->strand_starts[2 * cell]; i < plan->strand_starts[2 * cell + 2];
             i++) {
            const Strand *strand = &plan->strands[i];
            if (plan->columns[strand->far.column].siding != SIDING_NONE)
                leans[strand->far.column] +=
                    lean_of_row(plan, rank, column->x) - compare(strand->offset, 0);
        }
    }
    for (uint32_t i = 0; i < plan->column_count; i++) {
        if (leans[i])
            set_aside(&plan->columns[i], leans[i] > 0 ? SIDING_LEFT : SIDING_RIGHT);
    }
}

Status plan_order_columns(Plan *plan)
{
    Sifter sifter = {
        .plan = plan,
        .met = PLAN_ARRAY(plan, Keyed, plan->column_count),
        .met_by = PLAN_ARRAY(plan, uint32_t, plan->column_count),
        .tolls = PLAN_ARRAY(plan, int64_t, plan->column_count),
    };
    TRY(arena_status(&plan->scratch));
    guess_order(plan);
    int64_t saved = 1;
    for (int round = 0; round < ROUND_LIMIT && saved; round++) {
        plan_pack_columns(plan);
        choose_sidings(plan, sifter.tolls);
        saved = 0;
        for (uint32_t i = 0; i < plan->order_count; i++)
            saved += sift(&sifter, plan->order[i].index);
    }
    plan_pack_columns(plan);
    return STATUS_OK;
}
