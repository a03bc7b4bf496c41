#include "cli/verb.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not in every unistd.h */

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

/* NULL where no browser could be seen. Over SSH, one started here would be on the wrong machine,
 * unless $BROWSER knows better, as that of a remote editor does. */
static const char *choose_opener(void)
{
    if (setting("BROWSER"))
        return setting("BROWSER");
    if (setting("SSH_CONNECTION"))
        return NULL;
#ifdef __APPLE__
    return "open";
#else
    return setting("DISPLAY") || setting("WAYLAND_DISPLAY") ? "xdg-open" : NULL;
#endif
}

/* The browser gets neither our streams nor the Ctrl+C that is meant for us. */
static bool start_detached(const char *program, const char *argument)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    char *const arguments[] = {(char *)program, (char *)argument, NULL};
    pid_t child;
    int outcome = posix_spawnp(&child, program, &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return outcome == 0;
}

static void open_browser(const char *address)
{
    const char *opener = choose_opener();
    if (opener && start_detached(opener, address))
        fputs("Opened in your browser. Ctrl+C stops the viewer.\n", stderr);
    else
        fputs("Open that address in a browser. Ctrl+C stops the viewer.\n", stderr);
}

static Status view(Run *run)
{
    return run_server(run, open_browser);
}

const Verb view_verb = {
    .name = "view",
    .operands = "[PATH...]",
    .purpose = "open the viewer in a browser (the default verb)",
    .details = "Without a display it prints the address; over SSH, also the tunnel to make.",
    .example = "simulator --log /dev/stdout | fermata -",
    .groups = GROUP_SERVER,
    .run = view,
};
