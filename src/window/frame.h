/* frame.h: the window around the page: its title, icon and size, and what it does when the page
 * dies. */
#ifndef FERMATA_WINDOW_FRAME_H
#define FERMATA_WINDOW_FRAME_H

#include <gtk/gtk.h>
#include <stdbool.h>

/* Shows `address` until the window is closed or gtk_main_quit is called. `on_page` is called once,
 * when the page has loaded. False when WebKit fails before that. */
bool frame_run(const char *address, void (*on_page)(void));

#endif
