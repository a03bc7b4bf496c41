/* push_pop.c: prints the milliseconds that a million turns of one loop take on each thread.
 *
 *     fermata-push-pop LOOP THREADS */
#include <nvtx3/nvToolsExt.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    TURNS = 1000000,
    THREAD_LIMIT = 64,
    NAME_COUNT = 1000,
};

static void *read_clock(void *unused)
{
    struct timespec now;
    for (int i = 0; i < TURNS; i++) {
        clock_gettime(CLOCK_MONOTONIC, &now);
        clock_gettime(CLOCK_MONOTONIC, &now);
    }
    return unused;
}

static void *push_literal(void *unused)
{
    for (int i = 0; i < TURNS; i++) {
        nvtxRangePushA("assemble the matrix");
        nvtxRangePop();
    }
    return unused;
}

/* As PyTorch names its ranges: no name is the same as a recent one. */
static void *push_varying(void *unused)
{
    static _Thread_local char names[NAME_COUNT][48];
    for (int i = 0; i < NAME_COUNT; i++)
        snprintf(names[i], sizeof names[i], "aten::convolution, op_id = %d", 100000 + i);
    for (int i = 0; i < TURNS; i++) {
        nvtxRangePushA(names[i % NAME_COUNT]);
        nvtxRangePop();
    }
    return unused;
}

static void *push_attributes(void *unused)
{
    nvtxDomainHandle_t domain = nvtxDomainCreateA("solver");
    nvtxEventAttributes_t event = {
        .version = NVTX_VERSION,
        .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE,
        .category = 1,
        .colorType = NVTX_COLOR_ARGB,
        .color = 0xFF2563EB,
        .payloadType = NVTX_PAYLOAD_TYPE_INT64,
        .messageType = NVTX_MESSAGE_TYPE_REGISTERED,
        .message.registered = nvtxDomainRegisterStringA(domain, "assemble the matrix"),
    };
    for (; event.payload.llValue < TURNS; event.payload.llValue++) {
        nvtxDomainRangePushEx(domain, &event);
        nvtxDomainRangePop(domain);
    }
    return unused;
}

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double time_loop(void *(*loop)(void *), long thread_count)
{
    pthread_t threads[THREAD_LIMIT];
    nvtxInitialize(NULL);
    double started = milliseconds();
    for (long i = 0; i < thread_count; i++) {
        if (pthread_create(&threads[i], NULL, loop, NULL) != 0)
            exit(1);
    }
    for (long i = 0; i < thread_count; i++)
        pthread_join(threads[i], NULL);
    return milliseconds() - started;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void *(*run)(void *);
    } loops[] = {
        {"clock", read_clock},
        {"literal", push_literal},
        {"varying", push_varying},
        {"attributes", push_attributes},
    };
    long thread_count = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    for (size_t i = 0; i < sizeof loops / sizeof loops[0]; i++) {
        if (thread_count > 0 && thread_count <= THREAD_LIMIT &&
            strcmp(argv[1], loops[i].name) == 0) {
            printf("%f\n", time_loop(loops[i].run, thread_count));
            return 0;
        }
    }
    fputs("usage: fermata-push-pop clock|literal|varying|attributes THREADS\n", stderr);
    return 2;
}
