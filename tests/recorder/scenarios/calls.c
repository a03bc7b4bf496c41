#include "scenario.h"

#include "../plugin.h"

#include <pthread.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static void *second_thread(void *range)
{
    nvtxNameOsThreadW((uint32_t)syscall(SYS_gettid), L"wide thread \u00e9");
    repeat_range("on the second thread", 1);
    nvtxRangeEnd(*(nvtxRangeId_t *)range);
    return NULL;
}

static void core_calls(void)
{
    nvtxNameOsThreadA((uint32_t)syscall(SYS_gettid), "narrow thread");
    nvtxNameCategoryA(1, "narrow category");
    nvtxNameCategoryW(2, L"wide category \u00e9");

    nvtxEventAttributes_t attributes = event("mark ex");
    attributes.category = 1;
    nvtxMarkEx(&attributes);
    nvtxMarkA("mark narrow");
    nvtxMarkW(L"mark wide \u00e9\u4e16\U0001F600");

    attributes = event("start ex");
    attributes.category = 2;
    nvtxRangeId_t first = nvtxRangeStartEx(&attributes);
    nvtxRangeId_t second = nvtxRangeStartA("start narrow");
    nvtxRangeId_t third = nvtxRangeStartW(L"start wide \u00e9");
    nvtxRangeEnd(first);
    nvtxRangeEnd(third);
    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, second_thread, &second) == 0);
    pthread_join(thread, NULL);

    attributes = event("push ex");
    attributes.colorType = NVTX_COLOR_ARGB;
    attributes.color = 0x80402010;
    EXPECT(nvtxRangePushEx(&attributes) == 0);
    EXPECT(nvtxRangePushA("push narrow") == 1);
    EXPECT(nvtxRangePushW(L"push wide \u00e9") == 2);
    EXPECT(nvtxRangePop() == 2);
    EXPECT(nvtxRangePop() == 1);
    EXPECT(nvtxRangePop() == 0);
}

static nvtxEventAttributes_t registered(nvtxStringHandle_t string, uint32_t category)
{
    nvtxEventAttributes_t attributes = event(NULL);
    attributes.category = category;
    attributes.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
    attributes.message.registered = string;
    return attributes;
}

static void payloads(nvtxDomainHandle_t domain)
{
    nvtxEventAttributes_t all[] = {event("u64"), event("i64"), event("f64"),
                                   event("u32"), event("i32"), event("f32")};
    /* A narrow payload leaves the other half of its union as it was. */
    for (int i = 0; i < 6; i++) {
        all[i].payloadType = NVTX_PAYLOAD_TYPE_UNSIGNED_INT64 + i;
        all[i].payload.ullValue = UINT64_MAX;
    }
    all[1].payload.llValue = INT64_MIN;
    all[2].payload.dValue = 0.1;
    all[3].payload.uiValue = 4000000000;
    all[4].payload.iValue = -7;
    all[5].payload.fValue = 2.5F;
    for (int i = 0; i < 6; i++) {
        nvtxDomainRangePushEx(domain, &all[i]);
        nvtxDomainRangePop(domain);
    }
}

static void resources(nvtxDomainHandle_t domain)
{
    nvtxResourceAttributes_t attributes = {
        .version = NVTX_VERSION,
        .size = NVTX_RESOURCE_ATTRIB_STRUCT_SIZE,
        .identifierType = NVTX_RESOURCE_TYPE_GENERIC_HANDLE,
        .identifier.ullValue = 42,
        .messageType = NVTX_MESSAGE_TYPE_ASCII,
        .message.ascii = "a resource",
    };
    nvtxResourceHandle_t first = nvtxDomainResourceCreate(domain, &attributes);
    nvtxResourceHandle_t second = nvtxDomainResourceCreate(domain, &attributes);
    EXPECT(first && second && first != second);
    nvtxDomainResourceDestroy(first);
    nvtxDomainResourceDestroy(second);
    nvtxDomainResourceDestroy(second); /* an anomaly */
}

static void core2_calls(void)
{
    nvtxDomainHandle_t narrow = nvtxDomainCreateA("narrow domain");
    nvtxDomainHandle_t wide = nvtxDomainCreateW(L"wide domain \u00e9");
    EXPECT(narrow && wide && narrow != wide);
    EXPECT(nvtxDomainCreateA("wide domain \xC3\xA9") == wide);
    nvtxDomainNameCategoryA(narrow, 1, "its narrow category");
    nvtxDomainNameCategoryW(wide, 1, L"its wide category \u00e9");
    nvtxEventAttributes_t in_narrow =
        registered(nvtxDomainRegisterStringA(narrow, "registered narrow"), 1);
    nvtxEventAttributes_t in_wide =
        registered(nvtxDomainRegisterStringW(wide, L"registered wide \u00e9"), 1);

    /* Each domain has its own stack. */
    EXPECT(nvtxDomainRangePushEx(narrow, &in_narrow) == 0);
    EXPECT(nvtxDomainRangePushEx(wide, &in_wide) == 0);
    EXPECT(nvtxDomainRangePop(narrow) == 0);
    EXPECT(nvtxDomainRangePop(wide) == 0);

    nvtxEventAttributes_t attributes = event(NULL);
    attributes.messageType = NVTX_MESSAGE_TYPE_UNICODE;
    attributes.message.unicode = L"domain mark \u00e9";
    nvtxDomainMarkEx(wide, &attributes);
    attributes = event("domain start");
    nvtxDomainRangeEnd(narrow, nvtxDomainRangeStartEx(narrow, &attributes));
    payloads(narrow);
    resources(narrow);
    nvtxDomainDestroy(wide);
}

void every_call(long unused)
{
    (void)unused;
    core_calls();
    core2_calls();
    nvtxRangePushA("never popped");
    nvtxMarkA("the end");
}

void odd_arguments(long unused)
{
    (void)unused;
    EXPECT(nvtxRangePop() < 0);
    nvtxRangeEnd(123456789);
    nvtxMarkA(NULL);
    nvtxMarkW(NULL);
    nvtxMarkEx(NULL);
    nvtxMarkA("");
    nvtxMarkA("not UTF-8: \xFF");
    nvtxMarkW((const wchar_t[]){'n', 'o', ':', 0xD800, 0x110000, -1, 0});
    nvtxNameOsThreadA((uint32_t)pthread_self(), "named by pthread_self");

    /* Attributes that say that they stop before the message. */
    nvtxEventAttributes_t attributes = event("out of bounds");
    attributes.size = offsetof(nvtxEventAttributes_t, payloadType);
    attributes.category = 7;
    nvtxMarkEx(&attributes);

    /* Text is copied at once, though the same address comes again. */
    char name[] = "buffer 0";
    for (; name[7] < '3'; name[7]++)
        repeat_range(name, 2);

    size_t size = 3 << 20;
    char *huge = calloc(size + 1, 1);
    EXPECT(huge);
    repeat_range(memset(huge, 'x', size), 1);
    free(huge);
}

void many_domains(long count)
{
    nvtxEventAttributes_t attributes = event("range");
    for (int pass = 0; pass < 4; pass++) {
        for (long i = 0; i < count; i++) {
            char name[32];
            snprintf(name, sizeof name, "domain %ld", i);
            nvtxDomainHandle_t domain = nvtxDomainCreateA(name);
            if (pass < 2)
                EXPECT(nvtxDomainRangePushEx(domain, &attributes) == pass);
            else
                EXPECT(nvtxDomainRangePop(domain) == 3 - pass);
        }
    }
}

void two_modules(long unused)
{
    (void)unused;
    nvtxDomainHandle_t domain = nvtxDomainCreateA("shared");
    nvtxEventAttributes_t attributes = event("in the program");
    nvtxDomainRangePushEx(domain, &attributes);
    EXPECT(plugin_work() == 1);
    nvtxDomainRangePop(domain);
}
