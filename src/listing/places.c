/* places.c: from what a user names to an instruction, and from an anchor to its row. */
#include "listing/answers.h"
#include "listing/lens.h"
#include "text/json_writer.h"

#include <inttypes.h>

typedef enum Move {
    MOVE_NONE,
    MOVE_DOWN,
    MOVE_UP,
    MOVE_COOLER,
    MOVE_HOTTER,
} Move;

static const char *const move_names[] = {"none", "down", "up", "cooler", "hotter", NULL};

static Status find_address(const Listing *listing, const Lens *lens, uint64_t address, Error *error,
                           Site *site)
{
    for (size_t i = 0; i < listing->routines.count; i++) {
        const Routine *routine = &listing->routines.items[i];
        *site = (Site){routine,
                       lens_shows(lens, routine) ? routine_line_at(routine, address) : NO_LINE};
        if (site->line != NO_LINE)
            return STATUS_OK;
    }
    return FAIL(error, STATUS_NOT_FOUND, "no instruction starts at 0x%" PRIx64 "%s%.*s", address,
                lens->filter.size ? " in " : "", STR_QUOTE(lens->filter));
}

Status listing_site_of(const Listing *listing, const Anchor *anchor, Error *error, Site *site)
{
    if (!anchor->scope.known || !anchor->item.known)
        return FAIL(error, STATUS_BAD_REQUEST, "an anchor needs a shader and an offset");
    Lens lens = {.filter = anchor->scope.text};
    lens.only = listing_routine_named(listing, lens.filter);
    if (!lens.only)
        return FAIL(error, STATUS_NOT_FOUND, "there is no shader \"%.*s\"", STR_QUOTE(lens.filter));
    return find_address(listing, &lens, anchor->item.whole, error, site);
}

static Status find_row(const Listing *listing, uint64_t row, Error *error, Site *site)
{
    for (size_t i = 0; i < listing->routines.count; i++) {
        const Routine *routine = &listing->routines.items[i];
        if (row - routine->first_row < routine->line_count) {
            *site = (Site){routine, routine_owner(routine, (uint32_t)(row - routine->first_row))};
            return STATUS_OK;
        }
    }
    return FAIL(error, STATUS_NOT_FOUND, "there is no row %" PRIu64, row);
}

static Status find_start(const Listing *listing, const Lens *lens, Params *params, Site *site)
{
    uint64_t row = params_u64(params, "row", 0);
    uint64_t address = params_address(params, "offset", 0);
    uint64_t line = params_u64(params, "line", 0);
    TRY(params_status(params));
    if (params_has(params, "row"))
        return find_row(listing, row, params->error, site);
    if (params_has(params, "offset"))
        return find_address(listing, lens, address, params->error, site);
    TRY(lens_require_routine(listing, lens, params->error, &site->routine));
    if (params_has(params, "line"))
        site->line =
            routine_owner(site->routine, (uint32_t)MIN(line, site->routine->line_count - 1));
    else
        site->line = listing_hottest_line(listing, site->routine, lens->cause);
    return STATUS_OK;
}

typedef struct Heat {
    uint64_t weight;
    uint64_t address;
} Heat;

/* Above 0 when `one` comes later among the hot spots, which go from the hottest down. */
static int compare_heat(Heat one, Heat other)
{
    return one.weight != other.weight ? ORDER(other.weight, one.weight)
                                      : ORDER(one.address, other.address);
}

static Heat heat_at(const Listing *listing, const Routine *routine, uint32_t line, size_t cause)
{
    return (Heat){listing_weigh(listing, routine->lines[line].tally, cause),
                  routine->lines[line].address};
}

/* `direction` is 1 for the next cooler, and -1 for the next hotter. */
static uint32_t next_hot_spot(const Listing *listing, Site site, size_t cause, int direction)
{
    Heat own = heat_at(listing, site.routine, site.line, cause);
    if (!own.weight)
        return listing_hottest_line(listing, site.routine, cause);
    uint32_t next = NO_LINE;
    Heat nearest = {0};
    for (uint32_t line = 0; line < site.routine->line_count; line++) {
        Heat heat = heat_at(listing, site.routine, line, cause);
        if (!heat.weight || compare_heat(heat, own) != direction)
            continue;
        if (next == NO_LINE || compare_heat(nearest, heat) == direction) {
            next = line;
            nearest = heat;
        }
    }
    return next;
}

/* NO_LINE at the end. */
static uint32_t moved(const Listing *listing, Site site, size_t cause, Move move)
{
    if (move == MOVE_DOWN)
        return routine_instruction_from(site.routine, site.line + 1);
    if (move == MOVE_UP)
        return routine_instruction_before(site.routine, site.line);
    if (move == MOVE_NONE)
        return NO_LINE;
    return next_hot_spot(listing, site, cause, move == MOVE_COOLER ? 1 : -1);
}

Status listing_find(void *model, Params *params, Anchor *anchor)
{
    Lens lens;
    Site site;
    Move move = (Move)params_choice(params, "move", move_names);
    TRY(lens_from_params(model, params, &lens));
    TRY(find_start(model, &lens, params, &site));
    uint32_t line = moved(model, site, lens.cause, move);
    *anchor = site_anchor((Site){site.routine, line == NO_LINE ? site.line : line});
    return STATUS_OK;
}

Status listing_place(void *model, const Anchor *anchor, Params *params, Buffer *out)
{
    Site site;
    TRY(listing_site_of(model, anchor, params->error, &site));
    json_put_count(out, "row", site.routine->first_row + site.line);
    json_put_count(out, "line", site.line);
    json_put_time(out, "time", 0);
    return STATUS_OK;
}

Status listing_spot(void *model, const Anchor *anchor, Error *error, Spot *spot)
{
    Site site;
    TRY(listing_site_of(model, anchor, error, &site));
    spot->row = spot->condensed_row = site.routine->first_row + site.line;
    return STATUS_OK;
}
