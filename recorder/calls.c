/* calls.c: a function for each of NVTX's CORE and CORE2 calls, and the entry that installs them.
 *
 * The handle of a domain or a string is a hash of its text. So it needs no table and no lock, stays
 * good after a fork, and is the same in every rank. */
#include "thread.h"

#include "base/hints.h"
#include "base/memory.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    DEFAULT_DOMAIN = 0,
    IDS_AT_A_TIME = 256,
};

/* For ranges and resources. Threads take them in runs, so as not to fight over the counter. */
static uint64_t new_id(void)
{
    static atomic_uint_fast64_t taken;
    static _Thread_local uint64_t last;
    if (last % IDS_AT_A_TIME == 0)
        last = atomic_fetch_add_explicit(&taken, IDS_AT_A_TIME, memory_order_relaxed);
    return ++last;
}

#define HAS_FIELD(attributes, Type, field)                                                         \
    ((attributes) && (attributes)->size >= offsetof(Type, field) + sizeof(attributes)->field)

static int note_event(NvtxHandle domain, RecordKind kind, uint64_t number,
                      const NvtxEventAttributes *event)
{
    Record record = {.tag = (uint8_t)kind, .numbers = &number};
    if (HAS_FIELD(event, NvtxEventAttributes, category) && event->category) {
        record.tag |= TAG_CATEGORY;
        record.category = event->category;
    }
    if (HAS_FIELD(event, NvtxEventAttributes, color) && event->color_type == NVTX_COLOR_ARGB) {
        record.tag |= TAG_COLOR;
        record.color = event->color;
    }
    if (HAS_FIELD(event, NvtxEventAttributes, payload) &&
        event->payload_type >= NVTX_PAYLOAD_FIRST && event->payload_type <= NVTX_PAYLOAD_LAST) {
        bool is_narrow = event->payload_type >= NVTX_PAYLOAD_FIRST_NARROW;
        record.tag |= TAG_PAYLOAD;
        record.payload_type = (uint8_t)event->payload_type;
        record.payload = is_narrow ? event->payload.narrow : event->payload.wide;
    }
    if (HAS_FIELD(event, NvtxEventAttributes, message))
        record.message = message_make(event->message_type, event->message);
    return thread_record(domain, &record);
}

static ALWAYS_INLINE int note(NvtxHandle domain, RecordKind kind, uint64_t number, Message message)
{
    Record record = {.tag = (uint8_t)kind, .numbers = &number, .message = message};
    return thread_record(domain, &record);
}

/* Marks and ranges */

static void domain_mark(NvtxHandle domain, const NvtxEventAttributes *event)
{
    note_event(domain, RECORD_MARK, 0, event);
}

static void mark(const NvtxEventAttributes *event)
{
    domain_mark(DEFAULT_DOMAIN, event);
}

static void mark_narrow(const char *text)
{
    note(DEFAULT_DOMAIN, RECORD_MARK, 0, message_narrow(text));
}

static void mark_wide(const wchar_t *text)
{
    note(DEFAULT_DOMAIN, RECORD_MARK, 0, message_wide(text));
}

static uint64_t start_named(Message name)
{
    uint64_t id = new_id();
    note(DEFAULT_DOMAIN, RECORD_START, id, name);
    return id;
}

static uint64_t domain_start(NvtxHandle domain, const NvtxEventAttributes *event)
{
    uint64_t id = new_id();
    note_event(domain, RECORD_START, id, event);
    return id;
}

static uint64_t start(const NvtxEventAttributes *event)
{
    return domain_start(DEFAULT_DOMAIN, event);
}

static uint64_t start_narrow(const char *text)
{
    return start_named(message_narrow(text));
}

static uint64_t start_wide(const wchar_t *text)
{
    return start_named(message_wide(text));
}

static void domain_end(NvtxHandle domain, uint64_t id)
{
    note(domain, RECORD_END, id, (Message){0});
}

static void end(uint64_t id)
{
    domain_end(DEFAULT_DOMAIN, id);
}

static int domain_push(NvtxHandle domain, const NvtxEventAttributes *event)
{
    return note_event(domain, RECORD_PUSH, 0, event);
}

static int push(const NvtxEventAttributes *event)
{
    return domain_push(DEFAULT_DOMAIN, event);
}

static int push_narrow(const char *text)
{
    return note(DEFAULT_DOMAIN, RECORD_PUSH, 0, message_narrow(text));
}

static int push_wide(const wchar_t *text)
{
    return note(DEFAULT_DOMAIN, RECORD_PUSH, 0, message_wide(text));
}

static int domain_pop(NvtxHandle domain)
{
    static const Record record = {.tag = RECORD_POP};
    return thread_record(domain, &record);
}

static int pop(void)
{
    return domain_pop(DEFAULT_DOMAIN);
}

/* Resources */

static NvtxHandle create_resource(NvtxHandle domain, const NvtxResourceAttributes *resource)
{
    uint64_t numbers[RECORD_NUMBER_LIMIT] = {new_id()};
    Record record = {.tag = RECORD_RESOURCE_CREATE, .numbers = numbers};
    if (HAS_FIELD(resource, NvtxResourceAttributes, identifier)) {
        numbers[1] = (uint32_t)resource->identifier_type;
        numbers[2] = resource->identifier;
    }
    if (HAS_FIELD(resource, NvtxResourceAttributes, message))
        record.message = message_make(resource->message_type, resource->message);
    thread_record(domain, &record);
    return numbers[0];
}

static void destroy_resource(NvtxHandle resource)
{
    note(DEFAULT_DOMAIN, RECORD_RESOURCE_DESTROY, resource, (Message){0});
}

/* Names */

static void domain_name_category_narrow(NvtxHandle domain, uint32_t category, const char *text)
{
    note(domain, RECORD_NAME_CATEGORY, category, message_narrow(text));
}

static void domain_name_category_wide(NvtxHandle domain, uint32_t category, const wchar_t *text)
{
    note(domain, RECORD_NAME_CATEGORY, category, message_wide(text));
}

static void name_category_narrow(uint32_t category, const char *text)
{
    domain_name_category_narrow(DEFAULT_DOMAIN, category, text);
}

static void name_category_wide(uint32_t category, const wchar_t *text)
{
    domain_name_category_wide(DEFAULT_DOMAIN, category, text);
}

/* NVTX asks for the system's id, but many programs pass pthread_self(). */
static void name_thread(uint32_t id, Message name)
{
    if (id == (uint32_t)(uintptr_t)pthread_self())
        id = (uint32_t)syscall(SYS_gettid);
    note(DEFAULT_DOMAIN, RECORD_NAME_THREAD, id, name);
}

static void name_thread_narrow(uint32_t id, const char *text)
{
    name_thread(id, message_narrow(text));
}

static void name_thread_wide(uint32_t id, const wchar_t *text)
{
    name_thread(id, message_wide(text));
}

static NvtxHandle register_string(NvtxHandle domain, Message text)
{
    NvtxHandle handle = message_handle(text);
    note(domain, RECORD_REGISTER_STRING, handle, text);
    return handle;
}

static NvtxHandle register_string_narrow(NvtxHandle domain, const char *text)
{
    return register_string(domain, message_narrow(text));
}

static NvtxHandle register_string_wide(NvtxHandle domain, const wchar_t *text)
{
    return register_string(domain, message_wide(text));
}

static NvtxHandle create_domain(Message name)
{
    NvtxHandle domain = message_handle(name);
    note(domain, RECORD_DOMAIN_CREATE, 0, name);
    return domain;
}

static NvtxHandle create_domain_narrow(const char *text)
{
    return create_domain(message_narrow(text));
}

static NvtxHandle create_domain_wide(const wchar_t *text)
{
    return create_domain(message_wide(text));
}

static void destroy_domain(NvtxHandle domain)
{
    note(domain, RECORD_DOMAIN_DESTROY, 0, (Message){0});
}

static void initialize(const void *reserved)
{
    (void)reserved;
    thread_introduce();
}

/* Installing. A function's place is its id in NVTX. */

static const NvtxFunction core[] = {
    [1] = (NvtxFunction)mark,
    [2] = (NvtxFunction)mark_narrow,
    [3] = (NvtxFunction)mark_wide,
    [4] = (NvtxFunction)start,
    [5] = (NvtxFunction)start_narrow,
    [6] = (NvtxFunction)start_wide,
    [7] = (NvtxFunction)end,
    [8] = (NvtxFunction)push,
    [9] = (NvtxFunction)push_narrow,
    [10] = (NvtxFunction)push_wide,
    [11] = (NvtxFunction)pop,
    [12] = (NvtxFunction)name_category_narrow,
    [13] = (NvtxFunction)name_category_wide,
    [14] = (NvtxFunction)name_thread_narrow,
    [15] = (NvtxFunction)name_thread_wide,
};

static const NvtxFunction core2[] = {
    [1] = (NvtxFunction)domain_mark,
    [2] = (NvtxFunction)domain_start,
    [3] = (NvtxFunction)domain_end,
    [4] = (NvtxFunction)domain_push,
    [5] = (NvtxFunction)domain_pop,
    [6] = (NvtxFunction)create_resource,
    [7] = (NvtxFunction)destroy_resource,
    [8] = (NvtxFunction)domain_name_category_narrow,
    [9] = (NvtxFunction)domain_name_category_wide,
    [10] = (NvtxFunction)register_string_narrow,
    [11] = (NvtxFunction)register_string_wide,
    [12] = (NvtxFunction)create_domain_narrow,
    [13] = (NvtxFunction)create_domain_wide,
    [14] = (NvtxFunction)destroy_domain,
    [15] = (NvtxFunction)initialize,
};

static void install(const NvtxCallbacks *callbacks, int module, const NvtxFunction *functions,
                    size_t function_count)
{
    NvtxFunction **slots;
    unsigned count;
    if (!callbacks->get_slots(module, &slots, &count))
        return;
    for (size_t id = 1; id < function_count && id < count; id++)
        *slots[id] = functions[id];
}

static bool is_recording;

static void start_recording(void)
{
    int saved_errno = errno;
    is_recording = threads_start_recording();
    errno = saved_errno;
}

int InitializeInjectionNvtx2(const void *(*get_table)(uint32_t id))
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_recording);
    const NvtxCallbacks *callbacks = get_table(NVTX_TABLE_CALLBACKS);
    if (!is_recording || !callbacks || callbacks->size < sizeof *callbacks)
        return 0;
    install(callbacks, NVTX_MODULE_CORE, core, COUNT_OF(core));
    install(callbacks, NVTX_MODULE_CORE2, core2, COUNT_OF(core2));
    return 1;
}
