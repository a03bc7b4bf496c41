#include "cli/desktop.h"

#include "window/attachment.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not in every unistd.h */

enum {
    NO_SOCKET = -1
};

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

static bool has_display(void)
{
    return setting("DISPLAY") || setting("WAYLAND_DISPLAY");
}

bool desktop_is_remote(void)
{
    return setting("SSH_CONNECTION") != NULL;
}

/* 0 when it cannot be started. With a socket, that is its input, and it may say on our stderr why
 * it fails. */
static pid_t start_detached(const char *program, const char *argument, int socket)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_adddup2(&actions, socket == NO_SOCKET ? STDOUT_FILENO : socket,
                                     STDIN_FILENO);
    if (socket == NO_SOCKET)
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    char *const arguments[] = {(char *)program, (char *)argument, NULL};
    pid_t child;
    int outcome = posix_spawnp(&child, program, &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return outcome == 0 ? child : 0;
}

/* NULL where no browser could be seen. Over SSH, one started here would be on the wrong machine,
 * unless $BROWSER knows better, as that of a remote editor does. */
static const char *choose_opener(void)
{
    if (setting("BROWSER"))
        return setting("BROWSER");
    if (desktop_is_remote())
        return NULL;
#ifdef __APPLE__
    return "open";
#else
    return has_display() ? "xdg-open" : NULL;
#endif
}

bool desktop_open_browser(const char *address)
{
    const char *opener = choose_opener();
    return opener && start_detached(opener, address, NO_SOCKET);
}

/* Beside this program, also when that was started through a link; else the name, for PATH. */
static const char *find_window(char path[PATH_MAX])
{
    ssize_t size = readlink("/proc/self/exe", path, PATH_MAX - sizeof WINDOW_PROGRAM);
    if (size <= 0)
        return WINDOW_PROGRAM;
    while (size > 0 && path[size - 1] != '/')
        size--;
    memcpy(path + size, WINDOW_PROGRAM, sizeof WINDOW_PROGRAM);
    return access(path, X_OK) == 0 ? path : WINDOW_PROGRAM;
}

bool desktop_open_window(Window *window, const char *address)
{
    int ends[2];
    if (!has_display() || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    /* If the window held our end too, it would never see that close. */
    for (int i = 0; i < 2; i++)
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    dprintf(ends[0], "%s\n", address);
    char path[PATH_MAX];
    *window = (Window){start_detached(find_window(path), ATTACHED_OPTION, ends[1]), ends[0]};
    close(ends[1]);
    if (!window->process)
        close(ends[0]);
    return window->process != 0;
}

static bool asks_to_end(int signal_number)
{
    return signal_number == SIGTERM || signal_number == SIGINT || signal_number == SIGHUP ||
           signal_number == SIGKILL;
}

/* A window that had the page and then lost its display, as at a logout, counts as closed. */
static bool was_closed(const Window *window, int ending)
{
    if (WIFSIGNALED(ending))
        return asks_to_end(WTERMSIG(ending));
    char byte;
    return WEXITSTATUS(ending) == 0 || recv(window->socket, &byte, 1, MSG_DONTWAIT) == 1;
}

WindowState desktop_check_window(Window *window)
{
    int ending = 0;
    if (waitpid(window->process, &ending, WNOHANG) == 0)
        return WINDOW_OPEN;
    WindowState state = was_closed(window, ending) ? WINDOW_CLOSED : WINDOW_FAILED;
    close(window->socket);
    *window = (Window){0};
    return state;
}
