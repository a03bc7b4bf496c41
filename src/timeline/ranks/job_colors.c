/* job_colors.c: a colour for each of a job's functions.
 *
 * MPI's calls are cool and the program's own warm, so that waiting is never taken for work. A hash
 * of the name chooses, so a function looks the same in another run. But among so few colours it
 * often gives two the same, and so the costliest functions move to those that are still free. */
#include <stdlib.h>

#include "timeline/ranks/job.h"

enum {
    FAMILY_SIZE_LIMIT = 7
};

typedef struct Family {
    size_t size;
    uint8_t categories[FAMILY_SIZE_LIMIT];
} Family;

/* The program's, then MPI's. */
static const Family families[] = {{7, {4, 5, 6, 7, 8, 9, 10}}, {5, {0, 2, 3, 12, 13}}};

typedef struct Claim {
    uint64_t hash;
    uint64_t self; /* in all ranks */
    uint32_t name;
    bool is_mpi;
} Claim;

static int compare_costs(const void *left, const void *right)
{
    const Claim *one = left;
    const Claim *other = right;
    int order = ORDER(other->self, one->self);
    return order ? order : ORDER(one->hash, other->hash);
}

static int compare_hashes(const void *left, const void *right)
{
    return ORDER(((const Claim *)left)->hash, ((const Claim *)right)->hash);
}

static Slot family_color(const Family *family, uint64_t place)
{
    return palette_category(family->categories[place % family->size]);
}

/* The legend gets each with its colour. Who moves depends on names alone, since costs vary from run
 * to run. */
static void separate(Timeline *timeline, const Family *family, Claim *claims, size_t count)
{
    const Claim *holders[FAMILY_SIZE_LIMIT] = {0};
    qsort(claims, count, sizeof *claims, compare_hashes);
    for (size_t i = count; i--;)
        holders[claims[i].hash % family->size] = &claims[i];
    for (const Claim *claim = claims; claim < claims + count; claim++) {
        size_t place = (size_t)(claim->hash % family->size);
        while (holders[place] && holders[place] != claim)
            place = (place + 1) % family->size;
        holders[place] = claim;
        Slot color = family_color(family, place);
        timeline->job->colors.items[claim->name] = (uint8_t)color;
        legend_add(&timeline->job->legend, interner_text(&timeline->names, claim->name), color);
    }
}

static void color_by_hash(Job *job, const Claim *claims, size_t count)
{
    for (const Claim *claim = claims; claim < claims + count; claim++)
        job->colors.items[claim->name] =
            (uint8_t)family_color(&families[claim->is_mpi], claim->hash);
}

/* The claims come costliest first. */
static void separate_costliest(Timeline *timeline, bool is_mpi, const Claim *claims, size_t count)
{
    const Family *family = &families[is_mpi];
    Claim costliest[FAMILY_SIZE_LIMIT];
    size_t chosen = 0;
    for (size_t i = 0; i < count && claims[i].self && chosen < family->size; i++) {
        if (claims[i].is_mpi == is_mpi)
            costliest[chosen++] = claims[i];
    }
    separate(timeline, family, costliest, chosen);
}

static void make_claims(const Timeline *timeline, Claim *claims)
{
    const Job *job = timeline->job;
    for (uint32_t name = 0; name < interner_count(&timeline->names); name++) {
        Str text = interner_text(&timeline->names, name);
        claims[name] = (Claim){str_hash(text), 0, name, is_mpi_function(text)};
    }
    for (size_t i = 0; i < job->shown.count; i++) {
        const Rank *rank = job->shown.items[i];
        for (size_t stack = 1; stack < rank->stacks.count; stack++) {
            Claim *claim = &claims[job->paths.items[rank->stacks.items[stack].path].name];
            claim->self = number_sum_saturating(claim->self, rank->whole.costs[stack].self);
        }
    }
}

Status job_choose_colors(Timeline *timeline)
{
    Host *host = timeline->workspace.host;
    size_t count = interner_count(&timeline->names);
    TRY(ARRAY_RESERVE(host, &timeline->job->colors, count));
    Claim *claims = memory_allocate(host, count, sizeof *claims);
    if (!claims)
        return STATUS_NO_MEMORY;
    timeline->job->colors.count = count;
    make_claims(timeline, claims);
    qsort(claims, count, sizeof *claims, compare_costs);
    color_by_hash(timeline->job, claims, count);
    separate_costliest(timeline, false, claims, count);
    separate_costliest(timeline, true, claims, count);
    memory_free(host, claims);
    return STATUS_OK;
}
