/* scenario.h: programs that use NVTX as users do, through NVIDIA's headers. The tests record them.
 *
 * A scenario checks what the calls return; its test checks what the recording holds. */
#ifndef FERMATA_TESTS_SCENARIO_H
#define FERMATA_TESTS_SCENARIO_H

#include <nvtx3/nvToolsExt.h>

#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition)                                                                          \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

static inline nvtxEventAttributes_t event(const char *name)
{
    return (nvtxEventAttributes_t){
        .version = NVTX_VERSION,
        .size = NVTX_EVENT_ATTRIB_STRUCT_SIZE,
        .messageType = NVTX_MESSAGE_TYPE_ASCII,
        .message.ascii = name,
    };
}

/* So many ranges, one after another, none inside another. */
static inline void repeat_range(const char *name, long count)
{
    for (long i = 0; i < count; i++) {
        nvtxRangePushA(name);
        nvtxRangePop();
    }
}

/* Each gets the number that follows its name on the command line. */

/* calls.c */
void every_call(long unused);
void odd_arguments(long unused);
void many_domains(long count);
void two_modules(long unused);

/* threads.c */
void busy_threads(long ranges);
void brief_threads(long count);
void calls_at_thread_exit(long unused);
void calls_in_signal_handler(long ranges);

/* processes.c */
void forks(long unused);
void forks_among_threads(long count);
void executes(long remaining);
void closes_descriptors(long ranges);
void dies_of(long signal_number);
void runs_until_killed(long unused);
void many_ranges(long count);

#endif
