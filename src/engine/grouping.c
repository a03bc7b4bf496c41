#include "engine/grouping.h"

#include "base/number.h"

#include <stdlib.h>

typedef enum Use {
    USE_NONE,
    USE_WHOLE,
    USE_LEAD,
    USE_PART,
    USE_EMPTY_FOLDER, /* it stands for a folder in which nothing else is of use */
} Use;

typedef struct Entry {
    Member member;
    Use use;
    const Kind *kind;
    bool is_claimed;    /* a part: there is a lead above it */
    size_t claim_depth; /* and the length of the nearest one's folder */
    bool has_claim;     /* a lead: it is the nearest to some part */
    bool is_companion;  /* a part that goes last */
    bool is_grouped;
} Entry;

typedef struct Grouping {
    Arena *arena;
    Entry *entries;
    size_t count;
    ARRAY_OF(Entry *) leads;
    Groups *groups;
} Grouping;

static bool is_named(Member member)
{
    return !member_folder(member).size;
}

static bool is_in_subfolder(Member member)
{
    return !is_named(member) && str_find_byte(member.name, '/') != STR_NOT_FOUND;
}

static bool is_in_own_subfolder(const Candidate *candidate)
{
    Str name = candidate->member.name;
    const char *own = candidate->format ? candidate->format->subfolder : NULL;
    return own && str_is(str_take_until(&name, '/'), own) && !str_contains(name, STR("/"));
}

static Str parent_of(Str path)
{
    return str_head(path, str_after_last(path, '/'));
}

static bool is_piece_of_capture(const Candidate *candidate)
{
    const char *own = candidate->format ? candidate->format->subfolder : NULL;
    Str folder = parent_of(candidate->member.path);
    return own && !is_named(candidate->member) && str_take_suffix(&folder, STR("/")) &&
           str_is(base_name(folder), own) &&
           (is_in_own_subfolder(candidate) || !is_in_subfolder(candidate->member));
}

static bool is_of_a_set(const Candidate *candidate)
{
    return candidate->format && candidate->format->role != FILE_WHOLE;
}

static bool needs_others(const Candidate *candidate)
{
    return is_of_a_set(candidate) && !candidate->format->companion &&
           candidate->format->role != FILE_COMPANION;
}

bool grouping_needs_subfolders(const Candidate *candidates, size_t count)
{
    bool has_whole = false;
    for (const Candidate *each = candidates; each < candidates + count; each++) {
        if (!is_in_subfolder(each->member) && needs_others(each))
            return true;
        has_whole |= !is_in_subfolder(each->member) && !each->is_unknown;
    }
    return !has_whole;
}

static int compare_names(const void *left, const void *right)
{
    return str_compare(((const Candidate *)left)->member.name,
                       ((const Candidate *)right)->member.name);
}

/* An unreadable file among a set's is taken for one of them, and becomes a warning. */
static Entry judge(const Candidate *candidate, const Kind *kind_of_set)
{
    Entry entry = {.member = candidate->member};
    if (is_of_a_set(candidate) || is_piece_of_capture(candidate)) {
        entry.use = candidate->format->role == FILE_LEAD ? USE_LEAD : USE_PART;
        entry.kind = candidate->format->kind;
        entry.is_companion = candidate->format->role == FILE_COMPANION;
    } else if (candidate->is_unknown) {
        entry.use = is_named(entry.member) ? USE_WHOLE : USE_NONE;
    } else if (!candidate->format && kind_of_set) {
        entry.use = USE_PART;
        entry.kind = kind_of_set;
    } else {
        entry.use = is_in_subfolder(entry.member) ? USE_NONE : USE_WHOLE;
    }
    return entry;
}

static void judge_folder(Candidate *candidates, size_t count, Entry *entries)
{
    qsort(candidates, count, sizeof *candidates, compare_names);
    bool looks_below = grouping_needs_subfolders(candidates, count);
    const Kind *kind_of_set = NULL;
    for (size_t i = 0; i < count && !kind_of_set && looks_below; i++)
        kind_of_set = is_of_a_set(&candidates[i]) ? candidates[i].format->kind : NULL;
    bool has_trace = false;
    for (size_t i = 0; i < count; i++) {
        entries[i] = judge(&candidates[i], kind_of_set);
        if (!looks_below && is_in_subfolder(entries[i].member))
            entries[i].use = USE_NONE;
        has_trace |= entries[i].use != USE_NONE;
    }
    if (!has_trace)
        entries[0].use = USE_EMPTY_FOLDER;
}

/* A lead without parts of its own goes with any files beside it that can use it. */
static void find_company(Candidate *lead, const Candidate *candidates, size_t count)
{
    const Format *format = lead->format;
    for (const Candidate *each = candidates; each < candidates + count; each++) {
        if (!each->format || !str_equal(member_folder(each->member), member_folder(lead->member)))
            continue;
        if (each->format->role == FILE_PART && each->format->kind == lead->format->kind)
            return;
        if (is_in_subfolder(each->member) == is_in_subfolder(lead->member))
            format = format_beside(each->format, format);
    }
    lead->format = format;
}

/* Returns whether one that was named has become a companion. */
static bool find_companions(Candidate *candidates, size_t count)
{
    bool is_any_named = false;
    for (Candidate *each = candidates; each < candidates + count; each++) {
        if (!each->format || each->format->role != FILE_LEAD)
            continue;
        find_company(each, candidates, count);
        is_any_named |= each->format->role == FILE_COMPANION && is_named(each->member);
    }
    return is_any_named;
}

static Entry judge_named(const Candidate *candidate, bool has_companion)
{
    Entry entry = judge(candidate, NULL);
    if (candidate->format && candidate->format->companion && !has_companion)
        entry.use = USE_WHOLE;
    return entry;
}

static void judge_all(Candidate *candidates, size_t count, Entry *entries)
{
    bool has_companion = find_companions(candidates, count);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        Str folder = member_folder(candidates[first].member);
        while (folder.size && end < count &&
               str_equal(member_folder(candidates[end].member), folder))
            end++;
        if (folder.size)
            judge_folder(candidates + first, end - first, entries + first);
        else
            entries[first] = judge_named(&candidates[first], has_companion);
    }
}

static bool lies_below(const Entry *part, const Entry *lead)
{
    return part->use == USE_PART && part->kind == lead->kind &&
           str_starts_with(part->member.path, parent_of(lead->member.path));
}

static bool claims(const Entry *lead, const Entry *part)
{
    return lies_below(part, lead) && parent_of(lead->member.path).size == part->claim_depth;
}

static void settle_claims(const Grouping *grouping, Entry *part)
{
    Entry *const *leads = grouping->leads.items;
    for (size_t i = 0; i < grouping->leads.count; i++) {
        if (!lies_below(part, leads[i]))
            continue;
        part->is_claimed = true;
        part->claim_depth = MAX(part->claim_depth, parent_of(leads[i]->member.path).size);
    }
    for (size_t i = 0; i < grouping->leads.count; i++)
        leads[i]->has_claim |= claims(leads[i], part);
}

static bool takes(const Grouping *grouping, const Entry *lead, const Entry *part)
{
    if (part->use != USE_PART || part->kind != lead->kind)
        return false;
    return part->is_claimed ? claims(lead, part) : !lead->has_claim || grouping->leads.count == 1;
}

static size_t count_takers(const Grouping *grouping, const Entry *part)
{
    size_t count = 0;
    for (size_t i = 0; i < grouping->leads.count; i++)
        count += takes(grouping, grouping->leads.items[i], part);
    return count;
}

/* `first` is a lead, or the first of some parts that have none. */
static bool joins(const Grouping *grouping, const Entry *first, const Entry *other)
{
    if (first->use == USE_LEAD)
        return takes(grouping, first, other);
    return first->use == USE_PART && (other > first || other->is_companion) &&
           other->use == USE_PART && other->kind == first->kind && !count_takers(grouping, other) &&
           str_equal(member_folder(other->member), member_folder(first->member));
}

static Str without_last_slash(Str folder)
{
    return str_head(folder, MAX(folder.size, 2) - 1);
}

/* A set is called by its folder, unless that has other leads to be told from. */
static Str name_for_set(const Grouping *grouping, const Entry *first)
{
    Str folder = member_folder(first->member);
    for (size_t i = 0; i < grouping->leads.count; i++) {
        const Entry *lead = grouping->leads.items[i];
        if (lead != first && str_equal(member_folder(lead->member), folder))
            return first->member.path;
    }
    return folder.size ? without_last_slash(folder) : first->member.path;
}

static void add_member(Group *group, Entry *entry)
{
    group->members[group->count] = entry->member;
    group->members[group->count].is_companion = entry->is_companion;
    group->members[group->count++].is_lead = entry->use == USE_LEAD;
    group->source.size += entry->member.size;
    entry->is_grouped = true;
}

static void add_joiners(Grouping *grouping, const Entry *first, bool are_companions, Group *group)
{
    for (Entry *other = grouping->entries; other < grouping->entries + grouping->count; other++) {
        if (other->is_companion != are_companions || !joins(grouping, first, other))
            continue;
        add_member(group, other);
        group->source.rival_count =
            MAX(group->source.rival_count + 1, count_takers(grouping, other)) - 1;
    }
}

static Status add_group(Grouping *grouping, Entry *first)
{
    Entry *end = grouping->entries + grouping->count;
    size_t count = 1;
    for (const Entry *other = grouping->entries; first->use != USE_WHOLE && other < end; other++)
        count += joins(grouping, first, other);
    Group group = {.members = arena_allocate(grouping->arena, count, sizeof(Member))};
    if (!group.members)
        return STATUS_NO_MEMORY;
    add_member(&group, first);
    add_joiners(grouping, first, false, &group);
    add_joiners(grouping, first, true, &group);
    group.source.is_set = count > 1;
    group.source.name = count > 1 ? name_for_set(grouping, first) : first->member.path;
    return ARRAY_APPEND(grouping->arena->host, grouping->groups, group);
}

static Status add_groups(Grouping *grouping)
{
    Host *host = grouping->arena->host;
    Entry *end = grouping->entries + grouping->count;
    for (Entry *entry = grouping->entries; entry < end; entry++) {
        if (entry->use == USE_LEAD)
            TRY(ARRAY_APPEND(host, &grouping->leads, entry));
    }
    for (Entry *entry = grouping->entries; entry < end; entry++)
        settle_claims(grouping, entry);
    for (Entry *entry = grouping->entries; entry < end; entry++) {
        Source folder = {without_last_slash(member_folder(entry->member)), .is_set = true};
        if (entry->use == USE_EMPTY_FOLDER)
            TRY(ARRAY_APPEND(host, grouping->groups, (Group){.source = folder}));
        else if (entry->use != USE_NONE && !entry->is_grouped && !entry->is_companion &&
                 !count_takers(grouping, entry))
            TRY(add_group(grouping, entry));
    }
    return STATUS_OK;
}

Status grouping_make(Arena *arena, Candidate *candidates, size_t count, Groups *groups)
{
    if (!count)
        return STATUS_OK;
    Entry *entries = memory_allocate(arena->host, count, sizeof *entries);
    if (!entries)
        return STATUS_NO_MEMORY;
    judge_all(candidates, count, entries);
    Grouping grouping = {arena, entries, count, .groups = groups};
    Status status = add_groups(&grouping);
    memory_free(arena->host, grouping.leads.items);
    memory_free(arena->host, entries);
    return status;
}
