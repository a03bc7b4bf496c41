#include "pipeline/stage_color.h"

#include "base/number.h"

/* So many stages back, a colour is not used again. */
enum {
    REUSE_DISTANCE = CATEGORY_COUNT / 2
};

/* The names that simulators give to the same work, for each category in the palette's order. Any
 * that usually follow each other differ clearly, so that none of them has to give way. */
static const char *const usual_names[CATEGORY_COUNT] = {
    "np pc f0 bp",
    "f if f1 fetch fe",
    "pd f2 predecode rt retire",
    "dc d id de dec decode da",
    "rn rename",
    "ds dp dispatch q",
    "is i iss issue",
    "rr r rf rd read",
    "sc schedule sched iq a alu",
    "x ex e exe exec execute",
    "mt",
    "ma m mem memory ls mc st",
    "rw w wb writeback wc",
    "cm c ct commit complete",
};

static const char *const stall_names = "stl stall stalled wait bubble";

bool stage_name_is_among(Str name, const char *list)
{
    for (Str rest = str_from_c(list); rest.size;) {
        if (str_equal_ignoring_case(str_take_until(&rest, ' '), name))
            return true;
    }
    return false;
}

static size_t preferred_category(Str name)
{
    for (size_t category = 0; category < CATEGORY_COUNT; category++) {
        if (stage_name_is_among(name, usual_names[category]))
            return category;
    }
    return (size_t)(str_hash(name) % CATEGORY_COUNT);
}

static bool suits(Slot color, const Slot *earlier, size_t earlier_count)
{
    for (size_t i = 0; i < MIN(earlier_count, REUSE_DISTANCE); i++) {
        if (earlier[i] == color)
            return false;
    }
    return !earlier_count || palette_differ_clearly(color, earlier[0]);
}

Slot stage_color(Str name, const Slot *earlier, size_t earlier_count)
{
    if (stage_name_is_among(name, stall_names))
        return SLOT_STALL;
    size_t preferred = preferred_category(name);
    for (size_t step = 0; step < CATEGORY_COUNT; step++) {
        if (suits(palette_category(preferred + step), earlier, earlier_count))
            return palette_category(preferred + step);
    }
    return palette_category(preferred);
}
