/* saving.h: the save dialog for the page's downloads. */
#ifndef FERMATA_WINDOW_SAVING_H
#define FERMATA_WINDOW_SAVING_H

#include <webkit2/webkit2.h>

void saving_attach(WebKitWebView *view);

#endif
