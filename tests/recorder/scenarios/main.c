/* main.c: fermata-scenarios NAME [NUMBER] */
#include "scenario.h"

#include <string.h>

#define SCENARIO(function)                                                                         \
    {                                                                                              \
#function, function                                                                        \
    }

static const struct {
    const char *name;
    void (*run)(long number);
} scenarios[] = {
    SCENARIO(every_call),
    SCENARIO(odd_arguments),
    SCENARIO(many_domains),
    SCENARIO(two_modules),
    SCENARIO(busy_threads),
    SCENARIO(brief_threads),
    SCENARIO(calls_at_thread_exit),
    SCENARIO(calls_in_signal_handler),
    SCENARIO(forks),
    SCENARIO(forks_among_threads),
    SCENARIO(executes),
    SCENARIO(closes_descriptors),
    SCENARIO(dies_of),
    SCENARIO(runs_until_killed),
    SCENARIO(many_ranges),
};

int main(int argc, char **argv)
{
    /* Before any thread starts: TSan cannot see how NVTX's own start is synchronised. */
    nvtxInitialize(NULL);
    for (size_t i = 0; argc > 1 && i < sizeof scenarios / sizeof scenarios[0]; i++) {
        if (strcmp(argv[1], scenarios[i].name) == 0) {
            scenarios[i].run(argc > 2 ? strtol(argv[2], NULL, 10) : 0);
            return 0;
        }
    }
    fputs("there is no such scenario\n", stderr);
    return 2;
}
