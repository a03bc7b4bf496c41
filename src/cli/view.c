#include "cli/desktop.h"
#include "cli/verb.h"

typedef struct Viewer {
    bool wants_window;
    bool has_begun;
    Window window;
} Viewer;

static void open_browser(const char *address)
{
    if (desktop_open_browser(address))
        fputs("Opened in your browser. Ctrl+C stops the viewer.\n", stderr);
    else
        fputs("Open that address in a browser. Ctrl+C stops the viewer.\n", stderr);
}

static void begin(Viewer *viewer, const char *address)
{
    viewer->has_begun = true;
    if (!viewer->wants_window || !desktop_open_window(&viewer->window, address)) {
        open_browser(address);
        return;
    }
    fputs("Opening a window. Closing it, or Ctrl+C, stops the viewer.\n", stderr);
    if (desktop_is_remote())
        fputs("If the forwarded window is slow, use --browser and the tunnel.\n", stderr);
}

/* A window that fails does not take the traces with it: those from a pipe cannot be read again. */
static bool attend(void *context, const char *address)
{
    Viewer *viewer = context;
    if (!viewer->has_begun)
        begin(viewer, address);
    if (!viewer->window.process)
        return true;
    WindowState state = desktop_check_window(&viewer->window);
    if (state == WINDOW_FAILED) {
        fputs("The window has failed.\n", stderr);
        open_browser(address);
    }
    return state != WINDOW_CLOSED;
}

static Status view(Run *run)
{
    Viewer viewer = {.wants_window = !run->arguments.values[OPTION_BROWSER]};
    return run_server(run, attend, &viewer);
}

const Verb view_verb = {
    .name = "view",
    .operands = "[PATH...]",
    .purpose = "open the viewer (the default verb)",
    .details = "It opens in its own window if fermata-window is installed, else in a browser.\n"
               "Without a display it prints the address; over SSH, also the tunnel to make.",
    .example = "simulator --log /dev/stdout | fermata -",
    .groups = GROUP_SERVER | GROUP_VIEWER,
    .run = view,
};
