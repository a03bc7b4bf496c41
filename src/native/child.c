#include "native/child.h"

#include "base/memory.h"
#include "native/file.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum {
    /* As in a shell. */
    STATUS_OF_NO_START = 126,
    STATUS_OF_SIGNALS = 128,
};

static const int relayed_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};

static volatile sig_atomic_t running_child;

static bool is_program(const char *path)
{
    errno = EISDIR;
    return !is_folder(path) && access(path, X_OK) == 0;
}

Status child_find_program(const char *name, char path[PATH_MAX], Error *error)
{
    if (strchr(name, '/')) {
        snprintf(path, PATH_MAX, "%s", name);
        if (is_program(path))
            return STATUS_OK;
        return FAIL(error, STATUS_NOT_FOUND, "%s: cannot be run: %s", name, strerror(errno));
    }
    const char *folders = getenv("PATH");
    for (Str rest = str_from_c(folders ? folders : "/bin:/usr/bin"); rest.size;) {
        Str folder = str_take_until(&rest, ':');
        if (!folder.size)
            folder = STR(".");
        int size = snprintf(path, PATH_MAX, "%.*s/%s", (int)folder.size, folder.data, name);
        if (size < PATH_MAX && is_program(path))
            return STATUS_OK;
    }
    return FAIL(error, STATUS_NOT_FOUND, "%s: no such program on PATH%s", name,
                is_program(name) ? "; for the one here, put ./ before it" : "");
}

/* What the terminal sends has reached the child too, and mpirun takes a second Ctrl+C for an order
 * to give up. Only a hang-up goes to the leader of the session alone. */
static void relay(int number, siginfo_t *sending, void *context)
{
    (void)context;
    int saved_errno = errno;
    bool is_from_process = sending->si_code == SI_USER || sending->si_code == SI_QUEUE;
    bool is_ours_alone = is_from_process ? sending->si_pid != running_child
                                         : number == SIGHUP && getsid(0) == getpid();
    if (running_child && is_ours_alone)
        kill(running_child, number);
    errno = saved_errno;
}

static void become(const char *path, char *const *words, pid_t parent)
{
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* the one signal that cannot be relayed */
#endif
    signal(SIGXFSZ, SIG_DFL);
    if (getppid() == parent)
        execvp(path, words);
    fprintf(stderr, "fermata: %s: cannot be run: %s\n", words[0], strerror(errno));
    _exit(STATUS_OF_NO_START);
}

Status child_run(const char *path, char *const *words, int *ending, Error *error)
{
    /* Signals wait until there is a child to relay them to, and the child gets them as we did. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    void (*at_child_exit)(int) = signal(SIGCHLD, SIG_DFL);
    pid_t parent = getpid();
    pid_t child = fork();
    if (child == 0) {
        signal(SIGCHLD, at_child_exit);
        sigprocmask(SIG_SETMASK, &before, NULL);
        become(path, words, parent);
    }
    running_child = child > 0 ? child : 0;
    struct sigaction action = {.sa_sigaction = relay, .sa_flags = SA_SIGINFO | SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(relayed_signals); i++)
        sigaction(relayed_signals[i], &action, NULL);
    sigprocmask(SIG_SETMASK, &before, NULL);

    bool has_run = child > 0 && waitpid(child, ending, 0) == child;
    running_child = 0;
    if (!has_run)
        return FAIL(error, STATUS_UNREADABLE, "%s: cannot be run: %s", words[0], strerror(errno));
    return STATUS_OK;
}

int child_pass_on_ending(int ending)
{
    if (WIFEXITED(ending))
        return WEXITSTATUS(ending);
    int number = WTERMSIG(ending);
    /* Our core file would replace the one that the user wants. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
#ifdef __linux__
    prctl(PR_SET_DUMPABLE, 0);
#endif
    signal(number, SIG_DFL);
    raise(number);
    return STATUS_OF_SIGNALS + number;
}
