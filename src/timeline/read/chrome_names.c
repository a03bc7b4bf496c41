/* chrome_names.c: the processes, threads, categories and labels that Chrome's events name. */
#include "timeline/read/chrome_events.h"
#include "timeline/settle/builder.h"

/* The key of an id that is not a number has this bit, and its number in `ids`. */
#define TEXT_KEY (UINT64_C(1) << 63)

/* Any name that the file gives is later. */
#define BY_DEFAULT INT64_MIN

ChromeEvents chrome_events_make(Timeline *timeline)
{
    Host *host = timeline->workspace.host;
    return (ChromeEvents){.timeline = timeline,
                          .ids = interner_make(host),
                          .categories = interner_make(host),
                          .text = buffer_make(host),
                          .joined = buffer_make(host)};
}

void chrome_events_free(ChromeEvents *events)
{
    interner_free(&events->ids);
    interner_free(&events->categories);
    memory_free(events->timeline->workspace.host, events->process_labels.items);
    buffer_free(&events->text);
    buffer_free(&events->joined);
}

Str chrome_text_of(ChromeEvents *events, JsonToken token)
{
    return token.type == JSON_NULL ? STR("") : json_token_text(token, &events->text);
}

/* Processes and threads */

static Status read_key(ChromeEvents *events, JsonToken id, Str *text, uint64_t *key)
{
    *text = id.type == JSON_NULL ? STR("0") : chrome_text_of(events, id);
    bool is_padded = text->size > 1 && text->data[0] == '0';
    if (!is_padded && number_parse_u64(*text, key) && *key < TEXT_KEY)
        return STATUS_OK;
    uint32_t number;
    TRY(interner_add(&events->ids, *text, &number));
    *key = TEXT_KEY | number;
    return STATUS_OK;
}

static Status name_after_id(ChromeEvents *events, Name *name, const char *noun, Str id)
{
    int64_t number;
    events->joined.size = 0;
    if (!id.size || number_parse_i64(id, &number))
        buffer_printf(&events->joined, "%s%s", noun, id.size ? " " : "");
    buffer_append(&events->joined, id);
    return timeline_give_name(events->timeline, name, buffer_str(&events->joined), BY_DEFAULT);
}

/* Each process is one domain, so the two have one index. */
Status chrome_find_domain(ChromeEvents *events, const ChromeEvent *event, uint32_t *domain)
{
    Timeline *timeline = events->timeline;
    Str id;
    uint64_t key;
    TRY(read_key(events, event->pid, &id, &key));
    TRY(timeline_process(timeline, key, domain));
    if (*domain < timeline->domains.count)
        return STATUS_OK;
    TRY(timeline_domain(timeline, *domain, key, domain));
    TRY(ARRAY_APPEND(timeline->workspace.host, &events->process_labels, (Name){0}));
    Domain *made = &timeline->domains.items[*domain];
    made->stands_alone = true;
    made->lacks_id = key & TEXT_KEY;
    return name_after_id(events, &made->name, "process", id);
}

static Status find_thread(ChromeEvents *events, const ChromeEvent *event, uint32_t domain,
                          uint32_t *thread)
{
    Str id;
    uint64_t key;
    TRY(read_key(events, event->tid, &id, &key));
    TRY(timeline_thread(events->timeline, domain, key, thread));
    Thread *found = &events->timeline->threads.items[*thread];
    found->is_id_local = true;
    return found->name.is_given ? STATUS_OK : name_after_id(events, &found->name, "thread", id);
}

/* An id of up to seven bytes, with its size; or 0. */
static uint64_t short_id(JsonToken id)
{
    uint64_t word = id.text.size;
    if (id.text.size >= sizeof word)
        return 0;
    for (size_t i = 0; i < id.text.size; i++)
        word = word << 8 | (unsigned char)id.text.data[i];
    return id.type == JSON_NUMBER || id.is_plain ? word : 0;
}

static size_t memo_place(uint64_t one, uint64_t other)
{
    const uint64_t spread = UINT64_C(0x9E3779B97F4A7C15);
    return (size_t)((one * spread + other) * spread >> 40) % CHROME_MEMO_SIZE;
}

Status chrome_find_track(ChromeEvents *events, const ChromeEvent *event, uint32_t *track)
{
    ChromeMemo wanted = {{short_id(event->pid), short_id(event->tid)}, 0};
    ChromeMemo *memo = &events->tracks[memo_place(wanted.key[0], wanted.key[1])];
    if (memo->number && memo->key[0] == wanted.key[0] && memo->key[1] == wanted.key[1]) {
        *track = memo->number - 1;
        return STATUS_OK;
    }
    uint32_t domain;
    uint32_t thread;
    TRY(chrome_find_domain(events, event, &domain));
    TRY(find_thread(events, event, domain, &thread));
    TRY(timeline_track(events->timeline, TRACK_THREAD, domain, thread, track));
    wanted.number = *track + 1;
    if (wanted.key[0] && wanted.key[1])
        *memo = wanted;
    return STATUS_OK;
}

static Status give_name(ChromeEvents *events, Name *name, JsonToken given)
{
    Str text = chrome_text_of(events, given);
    return text.size ? timeline_give_name(events->timeline, name, text, 0) : STATUS_OK;
}

Status chrome_add_metadata(ChromeEvents *events, const ChromeEvent *event)
{
    Timeline *timeline = events->timeline;
    Str what = event->name.text;
    bool is_of_thread = str_take_prefix(&what, STR("thread_"));
    if (!is_of_thread && !str_take_prefix(&what, STR("process_")))
        return STATUS_OK;
    uint32_t index;
    TRY(chrome_find_domain(events, event, &index));
    if (!is_of_thread && str_is(what, "labels"))
        return give_name(events, &events->process_labels.items[index],
                         json_token_member(event->args, "labels"));
    if (is_of_thread)
        TRY(find_thread(events, event, index, &index));
    if (str_is(what, "sort_index"))
        json_token_scaled(json_token_member(event->args, "sort_index"), 0,
                          is_of_thread ? &timeline->threads.items[index].sort_index
                                       : &timeline->domains.items[index].sort_index);
    if (!str_is(what, "name"))
        return STATUS_OK;
    return give_name(events,
                     is_of_thread ? &timeline->threads.items[index].name
                                  : &timeline->domains.items[index].name,
                     json_token_member(event->args, "name"));
}

/* PyTorch gives its GPUs the name of the CPU's process, and only their labels differ. */
Status chrome_events_finish(ChromeEvents *events)
{
    Timeline *timeline = events->timeline;
    for (size_t i = 0; i < events->process_labels.count; i++) {
        Name *name = &timeline->domains.items[i].name;
        if (!events->process_labels.items[i].is_given)
            continue;
        events->joined.size = 0;
        buffer_append(&events->joined, events->process_labels.items[i].text);
        buffer_append_c(&events->joined, " (");
        buffer_append(&events->joined, name->text);
        buffer_append_c(&events->joined, ")");
        TRY(buffer_status(&events->joined));
        TRY(timeline_give_name(timeline, name, buffer_str(&events->joined), 0));
    }
    return STATUS_OK;
}

/* Labels */

/* PyTorch's, old and new. */
static bool is_gpu_work(Str category)
{
    str_take_prefix(&category, STR("gpu_"));
    return str_equal_ignoring_case(category, STR("kernel")) ||
           str_equal_ignoring_case(category, STR("memcpy")) ||
           str_equal_ignoring_case(category, STR("memset"));
}

static Status find_category(ChromeEvents *events, JsonToken given, uint32_t domain,
                            uint32_t *category)
{
    Str text = chrome_text_of(events, given);
    uint32_t number = 0;
    if (text.size)
        TRY(interner_add(&events->categories, text, &number));
    TRY(timeline_category(events->timeline, domain, text.size ? number + 1 : 0, category));
    Category *found = &events->timeline->categories.items[*category];
    if (!found->id || found->name.is_given)
        return STATUS_OK;
    found->is_gpu_work = is_gpu_work(text);
    return timeline_give_name(events->timeline, &found->name, text, 0);
}

Status chrome_find_name(ChromeEvents *events, JsonToken given, uint32_t *name)
{
    Str text = given.type == JSON_NULL ? STR("<unnamed>") : chrome_text_of(events, given);
    return interner_add(&events->timeline->names, text, name);
}

static bool is_label_of(const Timeline *timeline, uint32_t label, const ChromeEvent *event,
                        uint32_t domain)
{
    const Category *category = label_category(timeline, label);
    return event->name.is_plain && (event->cat.is_plain || !event->cat.text.size) &&
           category->domain == domain && str_equal(label_name(timeline, label), event->name.text) &&
           str_equal(category->name.text, event->cat.text);
}

Status chrome_find_label(ChromeEvents *events, const ChromeEvent *event, uint32_t domain,
                         uint32_t *label)
{
    uint32_t *memo =
        &events->labels[memo_place(str_hash(event->name.text) + domain, str_hash(event->cat.text))];
    if (*memo && is_label_of(events->timeline, *memo - 1, event, domain)) {
        *label = *memo - 1;
        return STATUS_OK;
    }
    Label wanted = {0};
    TRY(find_category(events, event->cat, domain, &wanted.category));
    TRY(chrome_find_name(events, event->name, &wanted.name));
    TRY(timeline_label(events->timeline, wanted, label));
    *memo = *label + 1;
    return STATUS_OK;
}
