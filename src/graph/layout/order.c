/* order.c: which column stands left of which.
 *
 * A first guess hangs each column over the ports that it feeds, and sifting improves on that until
 * no one column can do better. Where several would have to move together, a sweep that heeds only
 * the ranks above, or below, carries them along; what it leads to is kept if it is better. */
#include "graph/layout/sift.h"

enum {
    FANNING = 8, /* boxes are about this much wider apart than ports */
    SETTLING_ROUNDS = 4,
    ATTEMPT_LIMIT = 12,
    CELL_BUDGET = 1600, /* for all attempts together; a large graph gets one */
    /* In tenths. The first attempt changes least from phase to phase, so a rival must be clearly
     * better. */
    WORTHWHILE_SHARE = 9,
};

static const double far_outside = 1e12;

static void set_aside(PlanColumn *column, Siding siding)
{
    column->siding = siding;
    column->x = (siding == SIDING_LEFT ? -1 : 1) * (far_outside + column_height(column));
}

/* A little to the right, which leaves the other side to back arcs. */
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
    plan->columns[plan->cells[cell].column].x = (count ? sum / count : 0) + 1;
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

/* How many more columns of the rank are to the right of `x` than to its left. */
static int64_t lean_of_row(const Plan *plan, uint32_t rank, double x)
{
    if (plan->is_crowded[rank])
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
        const PlanColumn *column = &plan->columns[plan->cells[cell].column];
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

static int64_t sift_all(Sifter *sifter, Heed heed, Drift drift)
{
    Plan *plan = sifter->plan;
    int64_t saved = 0;
    plan_pack_columns(plan);
    for (uint32_t step = 0; step < plan->rank_count; step++) {
        uint32_t rank = heed == HEED_ABOVE ? step : plan->rank_count - 1 - step;
        for (uint32_t i = plan->rows.starts[rank]; i < plan->rows.starts[rank + 1]; i++) {
            uint32_t number = plan->cells[plan->rows.members[i]].column;
            const PlanColumn *column = &plan->columns[number];
            if (rank == (heed == HEED_ABOVE ? column->top : column->bottom))
                saved += sift(sifter, number, heed, drift);
        }
    }
    return saved;
}

static void settle(Sifter *sifter)
{
    for (Drift drift = DRIFT_RIGHT; drift != DRIFT_NONE; drift--) {
        choose_sidings(sifter->plan, sifter->tolls);
        sift_all(sifter, HEED_BOTH, drift);
    }
    int64_t saved = 1;
    for (int round = 0; round < SETTLING_ROUNDS && saved; round++) {
        choose_sidings(sifter->plan, sifter->tolls);
        saved = sift_all(sifter, HEED_BOTH, DRIFT_NONE);
    }
    plan_pack_columns(sifter->plan);
}

static Status try_other_orders(Sifter *sifter, uint32_t attempts)
{
    Plan *plan = sifter->plan;
    PlanColumn *best = PLAN_ARRAY(plan, PlanColumn, plan->column_count);
    TRY(arena_status(&plan->scratch));
    size_t size = plan->column_count * sizeof *best;
    memcpy(best, plan->columns, size);
    int64_t fewest = count_crossings(plan);
    for (uint32_t attempt = 1; attempt < attempts && fewest; attempt++) {
        sift_all(sifter, attempt % 2 ? HEED_ABOVE : HEED_BELOW, (Drift)(attempt / 2 % DRIFT_COUNT));
        settle(sifter);
        int64_t count = count_crossings(plan);
        if (10 * count <= WORTHWHILE_SHARE * fewest) {
            fewest = count;
            memcpy(best, plan->columns, size);
        }
    }
    memcpy(plan->columns, best, size);
    return STATUS_OK;
}

Status plan_order_columns(Plan *plan)
{
    Sifter sifter;
    TRY(sifter_init(&sifter, plan));
    guess_order(plan);
    settle(&sifter);
    uint32_t attempts = MIN(CELL_BUDGET / plan->cell_count, ATTEMPT_LIMIT);
    return attempts > 1 ? try_other_orders(&sifter, attempts) : STATUS_OK;
}
