#include "scenario.h"

#include <pthread.h>
#include <signal.h>
#include <sys/time.h>

enum {
    THREADS = 8
};

static void run_threads(void *(*work)(void *), void *argument)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        EXPECT(pthread_create(&threads[i], NULL, work, argument) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static void *nest(void *ranges)
{
    nvtxRangeId_t whole = nvtxRangeStartA("whole");
    for (long i = 0; i < *(long *)ranges; i++) {
        EXPECT(nvtxRangePushA("outer") == 0);
        nvtxRangeId_t id = nvtxRangeStartA("started");
        EXPECT(nvtxRangePushW(L"inner") == 1);
        EXPECT(nvtxRangePop() == 1);
        nvtxRangeEnd(id);
        EXPECT(nvtxRangePop() == 0);
    }
    nvtxRangeEnd(whole);
    return NULL;
}

void busy_threads(long ranges)
{
    run_threads(nest, &ranges);
}

static void *be_brief(void *unused)
{
    repeat_range("brief", 1);
    return unused;
}

void brief_threads(long count)
{
    for (long i = 0; i < count; i += THREADS)
        run_threads(be_brief, NULL);
}

static void pop_at_exit(void *unused)
{
    (void)unused;
    EXPECT(nvtxRangePop() == 0);
}

static void *leave_pop_to_destructor(void *key)
{
    pthread_setname_np(pthread_self(), "named by system");
    nvtxRangePushA("popped by a destructor");
    pthread_setspecific(*(pthread_key_t *)key, key);
    return NULL;
}

static void *exit_inside_range(void *unused)
{
    nvtxRangePushA("left open");
    pthread_exit(unused);
}

static void mark_exit(void)
{
    nvtxMarkA("in atexit");
}

/* The key is younger than the recorder's, so its destructor runs after the recorder's. */
void calls_at_thread_exit(long unused)
{
    (void)unused;
    pthread_key_t key;
    EXPECT(pthread_key_create(&key, pop_at_exit) == 0);
    run_threads(exit_inside_range, NULL);
    run_threads(leave_pop_to_destructor, &key);
    atexit(mark_exit);
}

static volatile sig_atomic_t handled;

static void handle_alarm(int number)
{
    (void)number;
    repeat_range("in the handler", 1);
    handled++;
}

/* Prints how many ranges it made in all. */
void calls_in_signal_handler(long ranges)
{
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = handle_alarm}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL);
    long count = 0;
    for (; handled < ranges; count++)
        repeat_range("interrupted", 1);
    signal(SIGALRM, SIG_IGN);
    printf("%ld\n", count + handled);
}
