/* drop.h: files dropped on the window.
 *
 * WebKitGTK 2.50 keeps the files of a drop from the page. So the window takes the drop, and
 * bridge.js fetches the files through a file input and drops them on the page. */
#ifndef FERMATA_WINDOW_DROP_H
#define FERMATA_WINDOW_DROP_H

#include <webkit2/webkit2.h>

void drop_attach(WebKitWebView *view, GtkWindow *window);

#endif
