/* keys.h: the keys and mouse buttons that the page leaves to a browser. */
#ifndef FERMATA_WINDOW_KEYS_H
#define FERMATA_WINDOW_KEYS_H

#include <webkit2/webkit2.h>

void keys_attach(WebKitWebView *view, GtkWindow *window);

#endif
