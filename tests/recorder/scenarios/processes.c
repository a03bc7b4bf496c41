#include "scenario.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void wait_for(pid_t child)
{
    int ending;
    EXPECT(child > 0 && waitpid(child, &ending, 0) == child && ending == 0);
}

/* Parent and child write at the same time, with handles from before the fork. */
void forks(long unused)
{
    (void)unused;
    nvtxDomainHandle_t domain = nvtxDomainCreateA("from before");
    nvtxEventAttributes_t attributes = event(NULL);
    attributes.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
    attributes.message.registered = nvtxDomainRegisterStringA(domain, "inherited name");
    nvtxRangePushA("around the fork");
    pid_t child = fork();
    nvtxRangeId_t id = nvtxRangeStartA(child ? "parent's whole" : "child's whole");
    EXPECT(nvtxRangePushA(child ? "parent" : "child") == (child ? 1 : 0));
    for (int i = 0; i < 3000; i++) {
        nvtxDomainRangePushEx(domain, &attributes);
        nvtxDomainRangePop(domain);
    }
    nvtxRangePop();
    nvtxRangeEnd(id);
    if (child == 0)
        _exit(0);
    wait_for(child);
    nvtxRangePop();
}

static void *churn(void *count)
{
    brief_threads(*(long *)count * 16);
    return NULL;
}

/* Other threads take and leave blocks all the while, so some fork comes in the middle of that. */
void forks_among_threads(long count)
{
    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, churn, &count) == 0);
    for (long i = 0; i < count; i++) {
        pid_t child = fork();
        if (child == 0) {
            repeat_range("child", 1);
            _exit(0);
        }
        wait_for(child);
    }
    pthread_join(thread, NULL);
}

void executes(long remaining)
{
    char number[32];
    snprintf(number, sizeof number, "%ld", remaining - 1);
    EXPECT(nvtxRangePushA(remaining ? "before exec" : "last image") == 0);
    if (remaining)
        execl("/proc/self/exe", "again", "executes", number, (char *)NULL);
    EXPECT(!remaining && nvtxRangePop() == 0);
}

/* As a daemon does. The file that it then opens gets the lowest number, and must stay empty. */
void closes_descriptors(long ranges)
{
    for (int file = STDERR_FILENO + 1; file < 256; file++)
        close(file);
    FILE *own = tmpfile();
    EXPECT(own && chdir("/") == 0);
    repeat_range("after closing", ranges);
    struct stat facts;
    EXPECT(fstat(fileno(own), &facts) == 0 && facts.st_size == 0);
    fclose(own);
}

void dies_of(long signal_number)
{
    repeat_range("finished", 5000);
    nvtxRangePushA("fatal");
    nvtxMarkA("last words");
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal((int)signal_number, SIG_DFL);
    raise((int)signal_number);
}

static void *keep_busy(void *unused)
{
    for (;;)
        repeat_range("busy", 1);
    return unused;
}

/* Prints its process id, once both threads are under way. */
void runs_until_killed(long unused)
{
    (void)unused;
    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, keep_busy, NULL) == 0);
    nvtxRangePushA("waiting");
    repeat_range("finished", 5000);
    printf("%d\n", (int)getpid());
    fflush(stdout);
    pthread_join(thread, NULL);
}

void many_ranges(long count)
{
    for (long i = 0; i < count; i++) {
        errno = ENOTTY;
        EXPECT(nvtxRangePushA("range") == 0 && nvtxRangePop() == 0 && errno == ENOTTY);
    }
}
