/* desktop.h: the programs that can show the page: our own window, and a browser.
 *
 * Neither gets our standard input or output, nor the Ctrl+C that is meant for us. */
#ifndef FERMATA_CLI_DESKTOP_H
#define FERMATA_CLI_DESKTOP_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct Window {
    pid_t process; /* 0 when there is none */
    int socket;
} Window;

typedef enum WindowState {
    WINDOW_OPEN,
    WINDOW_CLOSED,
    WINDOW_FAILED, /* it never showed the page, or it crashed */
} WindowState;

bool desktop_is_remote(void);

/* False where there is no browser that the user could see. */
bool desktop_open_browser(const char *address);

/* False without a display, or when the window is not installed. The window closes when this process
 * ends. */
bool desktop_open_window(Window *window, const char *address);

/* Does not wait. After any answer but WINDOW_OPEN, there is no window. */
WindowState desktop_check_window(Window *window);

#endif
