#include "listing/drafts.h"

#include "base/intern.h"
#include "base/number.h"

#include <inttypes.h>
#include <stdlib.h>

Drafts drafts_make(Host *host)
{
    return (Drafts){.arena = arena_make(host), .builder = builder_make(host)};
}

void drafts_free(Drafts *drafts)
{
    for (size_t i = 0; i < drafts->list.count; i++)
        routine_free(drafts->arena.host, &drafts->list.items[i].routine);
    memory_free(drafts->arena.host, drafts->list.items);
    builder_free(&drafts->builder);
    arena_free(&drafts->arena);
}

Status drafts_begin_dump(Drafts *drafts, Str name, Identity identity, Dialect *dialect)
{
    Dump *dump = ARENA_NEW(&drafts->arena, Dump);
    if (!dump)
        return STATUS_NO_MEMORY;
    bool is_entry = drafts->entry_start;
    drafts->file_count += !is_entry;
    *dump = (Dump){name, .number = drafts->file_count};
    if (is_entry)
        dump->entry = str_skip(name, drafts->entry_start);
    drafts->current = (Draft){.routine.dialect = dialect, .dump = dump, .identity = identity};
    return STATUS_OK;
}

Status drafts_end_routine(Drafts *drafts)
{
    TRY(arena_status(&drafts->arena));
    TRY(ARRAY_RESERVE(drafts->arena.host, &drafts->list, drafts->list.count + 1));
    Draft draft = drafts->current;
    TRY(builder_finish(&drafts->builder, &draft.routine));
    draft.order = drafts->list.count;
    if (draft.routine.lines)
        drafts->list.items[drafts->list.count++] = draft;
    return STATUS_OK;
}

static int compare_drafts(const void *left_draft, const void *right_draft)
{
    const Draft *left = left_draft;
    const Draft *right = right_draft;
    if (left->dump->number != right->dump->number)
        return ORDER(left->dump->number, right->dump->number);
    int order = str_compare(left->dump->entry, right->dump->entry);
    return order ? order : ORDER(left->order, right->order);
}

static void drop(const Drafts *drafts, Draft *draft)
{
    routine_free(drafts->arena.host, &draft->routine);
}

static bool is_kept(const Draft *draft, Identity identity)
{
    return draft->routine.lines && draft->identity == identity;
}

static bool starts_dump(const Drafts *drafts, size_t index)
{
    return !index || drafts->list.items[index].dump != drafts->list.items[index - 1].dump;
}

/* Each pass below is given an empty map and an empty interner. */
typedef struct Scratch {
    IdMap map;
    Interner names;
} Scratch;

static Status drop_copied_files(Drafts *drafts, Scratch *scratch)
{
    for (size_t i = 0; i < drafts->list.count; i++) {
        Dump *dump = drafts->list.items[i].dump;
        if (dump->hash && starts_dump(drafts, i)) {
            dump->is_copy = id_map_get(&scratch->map, dump->hash);
            TRY(id_map_set(&scratch->map, dump->hash, true));
        }
        if (dump->is_copy)
            drop(drafts, &drafts->list.items[i]);
    }
    return STATUS_OK;
}

static bool is_code(const CodeLine *line)
{
    return line->type == LINE_INSTRUCTION || line->type == LINE_CONTINUATION;
}

static uint64_t first_address(const Routine *routine)
{
    return routine->lines[routine_instruction_from(routine, 0)].address;
}

static uint64_t hash_code(const Routine *routine)
{
    uint64_t state[3] = {0};
    for (uint32_t i = 0; i < routine->line_count; i++) {
        if (!is_code(&routine->lines[i]))
            continue;
        state[1] = routine->lines[i].address;
        state[2] = str_hash(routine_text(routine, i));
        state[0] = str_hash((Str){(const char *)state, sizeof state});
    }
    return state[0];
}

/* Hashing all the text would take a fifth of a load, so only routines that start at the same
 * address as another are hashed. */
static Status drop_copied_shaders(Drafts *drafts, Scratch *scratch)
{
    Draft *end = drafts->list.items + drafts->list.count;
    for (Draft *draft = drafts->list.items; draft < end; draft++) {
        if (!is_kept(draft, IDENTITY_CONTENT))
            continue;
        draft->start = first_address(&draft->routine);
        TRY(id_map_set(&scratch->map, draft->start, id_map_get(&scratch->map, draft->start) + 1));
    }
    for (Draft *draft = drafts->list.items; draft < end; draft++) {
        if (!is_kept(draft, IDENTITY_CONTENT) || id_map_get(&scratch->map, draft->start) == 1)
            continue;
        uint64_t key[] = {draft->start, draft->routine.instruction_count,
                          hash_code(&draft->routine)};
        uint32_t known = interner_count(&scratch->names);
        uint32_t number;
        TRY(interner_add(&scratch->names, (Str){(const char *)key, sizeof key}, &number));
        if (number < known)
            drop(drafts, draft);
    }
    return STATUS_OK;
}

/* As unitrace chooses: the longest file name, then the last in byte order. */
static bool supersedes(const Draft *later, const Draft *earlier)
{
    Str one = base_name(later->dump->path);
    Str other = base_name(earlier->dump->path);
    return one.size != other.size ? one.size > other.size : str_compare(one, other) >= 0;
}

static Status drop_recompiles(Drafts *drafts, Scratch *scratch)
{
    for (size_t i = 0; i < drafts->list.count; i++) {
        Draft *draft = &drafts->list.items[i];
        if (!is_kept(draft, IDENTITY_KERNEL))
            continue;
        uint32_t kernel;
        TRY(interner_add(&scratch->names, draft->symbol, &kernel));
        Draft *rival = id_map_get_pointer(&scratch->map, kernel);
        if (rival && !supersedes(draft, rival)) {
            drop(drafts, draft);
            continue;
        }
        if (rival)
            drop(drafts, rival);
        TRY(id_map_set_pointer(&scratch->map, kernel, draft));
    }
    return STATUS_OK;
}

static Status close_gaps(Drafts *drafts, Scratch *scratch)
{
    (void)scratch;
    size_t kept = 0;
    for (size_t i = 0; i < drafts->list.count; i++) {
        if (drafts->list.items[i].routine.lines)
            drafts->list.items[kept++] = drafts->list.items[i];
    }
    drafts->list.count = kept;
    return STATUS_OK;
}

static Status count_name(Scratch *scratch, Str name)
{
    uint32_t number;
    TRY(interner_add(&scratch->names, name, &number));
    return id_map_set(&scratch->map, number, id_map_get(&scratch->map, number) + 1);
}

static bool is_unique(const Scratch *scratch, Str name)
{
    uint32_t number;
    return interner_find(&scratch->names, name, &number) && id_map_get(&scratch->map, number) == 1;
}

static Status name_shaders(Drafts *drafts, Scratch *scratch)
{
    for (size_t i = 0; i < drafts->list.count; i++) {
        const Dump *dump = drafts->list.items[i].dump;
        if (!is_kept(&drafts->list.items[i], IDENTITY_CONTENT) || !starts_dump(drafts, i))
            continue;
        TRY(count_name(scratch, base_name(dump->path)));
        if (str_contains(dump->entry, STR("/")))
            TRY(count_name(scratch, dump->entry));
    }
    for (Draft *draft = drafts->list.items; draft < drafts->list.items + drafts->list.count;
         draft++) {
        if (draft->identity == IDENTITY_CONTENT) {
            Str name = base_name(draft->dump->path);
            if (!is_unique(scratch, name))
                name =
                    is_unique(scratch, draft->dump->entry) ? draft->dump->entry : draft->dump->path;
            if (draft->heading)
                name = arena_printf(&drafts->arena, "%.*s#%" PRIu32, (int)name.size, name.data,
                                    draft->heading);
            draft->symbol = name;
        }
        draft->routine.name = draft->symbol.size ? draft->symbol : base_name(draft->dump->path);
    }
    return arena_status(&drafts->arena);
}

Status drafts_arrange(Drafts *drafts)
{
    static Status (*const passes[])(Drafts *, Scratch *) = {
        drop_copied_files, drop_copied_shaders, drop_recompiles, close_gaps, name_shaders};
    Host *host = drafts->arena.host;
    builder_free(&drafts->builder);
    if (!drafts->list.count)
        return STATUS_OK;
    qsort(drafts->list.items, drafts->list.count, sizeof(Draft), compare_drafts);
    Status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < COUNT_OF(passes); i++) {
        Scratch scratch = {id_map_make(host), interner_make(host)};
        status = passes[i](drafts, &scratch);
        id_map_free(&scratch.map);
        interner_free(&scratch.names);
    }
    return status;
}
