#include "timeline/stems.h"

#include "timeline/analyses.h"

static bool is_in_word(char byte)
{
    return is_letter_or_digit(byte) || byte == '_';
}

static bool drop_all(Str *text, bool (*is_dropped)(char))
{
    size_t size = text->size;
    while (text->size && is_dropped(text->data[text->size - 1]))
        text->size--;
    return text->size < size;
}

/* ", op_id = 7" and the like. Without a comma or a space before it, the word is the name. */
static bool drop_setting(Str *name)
{
    Str rest = *name;
    if (!drop_all(&rest, is_digit))
        return false;
    str_take_suffix(&rest, STR("-"));
    drop_all(&rest, is_blank);
    if (!str_take_suffix(&rest, STR("=")))
        return false;
    drop_all(&rest, is_blank);
    Str with_word = rest;
    drop_all(&rest, is_in_word);
    bool is_apart = drop_all(&rest, is_blank);
    is_apart |= str_take_suffix(&rest, STR(","));
    *name = is_apart && rest.size ? rest : with_word;
    return true;
}

Str name_stem(Str name)
{
    Str stem = name;
    while (drop_setting(&stem))
        ;
    Str rest = stem;
    if (stem.size == name.size && drop_all(&rest, is_digit)) {
        bool is_apart = str_take_suffix(&rest, STR("#"));
        is_apart |= drop_all(&rest, is_blank);
        stem = is_apart ? rest : stem;
    }
    return stem.size ? stem : name;
}

static Status number_stems(const Timeline *timeline, Interner *known, uint32_t *stems,
                           uint32_t *firsts)
{
    for (uint32_t name = 0; name < interner_count(&timeline->names); name++) {
        uint32_t count = interner_count(known);
        uint32_t stem;
        TRY(interner_add(known, name_stem(interner_text(&timeline->names, name)), &stem));
        if (stem == count)
            firsts[stem] = name;
        stems[name] = firsts[stem];
    }
    return STATUS_OK;
}

Status analyses_find_stems(Timeline *timeline)
{
    Host *host = timeline->workspace.host;
    if (timeline->analyses->stems)
        return STATUS_OK;
    Interner known = interner_make(host);
    uint32_t *stems = memory_allocate(host, interner_count(&timeline->names), sizeof *stems);
    uint32_t *firsts = memory_allocate(host, interner_count(&timeline->names), sizeof *firsts);
    Status status =
        stems && firsts ? number_stems(timeline, &known, stems, firsts) : STATUS_NO_MEMORY;
    interner_free(&known);
    memory_free(host, firsts);
    if (status == STATUS_OK)
        timeline->analyses->stems = stems;
    else
        memory_free(host, stems);
    return status;
}
