/* menu.h: a context menu with only what copies and edits text. */
#ifndef FERMATA_WINDOW_MENU_H
#define FERMATA_WINDOW_MENU_H

#include <webkit2/webkit2.h>

void menu_attach(WebKitWebView *view);

#endif
