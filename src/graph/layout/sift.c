#include "graph/layout/sift.h"

Status sifter_init(Sifter *sifter, Plan *plan)
{
    *sifter = (Sifter){
        .plan = plan,
        .met = PLAN_ARRAY(plan, Keyed, plan->column_count),
        .met_by = PLAN_ARRAY(plan, uint32_t, plan->column_count),
        .tolls = PLAN_ARRAY(plan, int64_t, plan->column_count),
    };
    return arena_status(&plan->scratch);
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

/* Fills `met` and `tolls`. Returns how many were met: none, if a row is crowded. */
static uint32_t meet_neighbours(Sifter *sifter, uint32_t mover, Heed heed)
{
    const Plan *plan = sifter->plan;
    const PlanColumn *column = &plan->columns[mover];
    uint32_t count = 0;
    sifter->move++;
    for (uint32_t rank = column->top; rank <= column->bottom; rank++) {
        if (plan->is_crowded[rank])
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
            if (heed != HEED_BELOW)
                sifter->tolls[passed] += toll_between(plan, mover, 2 * own, passed, 2 * cell);
            if (heed != HEED_ABOVE)
                sifter->tolls[passed] +=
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

int64_t sift(Sifter *sifter, uint32_t mover, Heed heed, Drift drift)
{
    PlanColumn *column = &sifter->plan->columns[mover];
    Keyed *met = sifter->met;
    uint32_t count = meet_neighbours(sifter, mover, heed);
    keyed_sort(met, count);
    int64_t cost = 0;
    int64_t present_cost = 0;
    int64_t least_cost = 0;
    uint32_t present_gap = 0;
    uint32_t best_gap = 0;
    for (uint32_t gap = 1; gap <= count; gap++) {
        cost += sifter->tolls[met[gap - 1].index];
        if (met[gap - 1].key < column->x) {
            present_cost = cost;
            present_gap = gap;
        }
        bool wins_tie = drift == DRIFT_RIGHT || (drift == DRIFT_NONE && gap == present_gap);
        bool is_open = gap == count || met[gap - 1].key < met[gap].key;
        if (is_open && (cost < least_cost || (cost == least_cost && wins_tie))) {
            least_cost = cost;
            best_gap = gap;
        }
    }
    if (best_gap != present_gap)
        column->x = middle_of_gap(met, count, best_gap);
    return present_cost - least_cost;
}

static int compare_tips(const Plan *plan, Tip one, Tip other)
{
    return one.column == other.column
               ? compare(one.offset, other.offset)
               : compare(plan->columns[one.column].x, plan->columns[other.column].x);
}

/* Among the strands that lead down from two cells, which may be the same. */
static int64_t crossings_below(const Plan *plan, uint32_t one, uint32_t other)
{
    const uint32_t *starts = plan->strand_starts;
    int64_t count = 0;
    for (uint32_t i = starts[2 * one + 1]; i < starts[2 * one + 2]; i++) {
        const Strand *own = &plan->strands[i];
        Tip near = {plan->cells[one].column, own->offset};
        for (uint32_t j = one == other ? i : starts[2 * other + 1]; j < starts[2 * other + 2];
             j++) {
            const Strand *its = &plan->strands[j];
            int above = compare_tips(plan, near, (Tip){plan->cells[other].column, its->offset});
            count += above * compare_tips(plan, own->far, its->far) < 0;
        }
    }
    return count;
}

/* Of the cell's strands from above that come from outside, with the others that end in its row. */
static int64_t crossings_from_outside(const Plan *plan, uint32_t cell, uint32_t rank)
{
    const uint32_t *starts = plan->strand_starts;
    int64_t count = 0;
    for (uint32_t i = starts[2 * cell]; i < starts[2 * cell + 1]; i++) {
        const Strand *own = &plan->strands[i];
        if (plan->columns[own->far.column].siding == SIDING_NONE)
            continue;
        Tip near = {plan->cells[cell].column, own->offset};
        for (uint32_t j = plan->rows.starts[rank]; j < plan->rows.starts[rank + 1]; j++) {
            uint32_t other = plan->rows.members[j];
            for (uint32_t k = starts[2 * other]; k < starts[2 * other + 1]; k++) {
                const Strand *its = &plan->strands[k];
                int below = compare_tips(plan, near, (Tip){plan->cells[other].column, its->offset});
                count += below * compare_tips(plan, own->far, its->far) < 0;
            }
        }
    }
    return count;
}

int64_t count_crossings(const Plan *plan)
{
    int64_t count = 0;
    for (uint32_t rank = 0; rank < plan->rank_count; rank++) {
        const uint32_t *row = plan->rows.members + plan->rows.starts[rank];
        uint32_t width = plan->rows.starts[rank + 1] - plan->rows.starts[rank];
        for (uint32_t i = 0; i < width && !plan->is_crowded[rank]; i++) {
            count += crossings_from_outside(plan, row[i], rank);
            for (uint32_t j = i; j < width; j++)
                count += crossings_below(plan, row[i], row[j]);
        }
    }
    return count;
}
