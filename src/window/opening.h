/* opening.h: the answers to the page's file inputs: a dialog, or the files of a drop. */
#ifndef FERMATA_WINDOW_OPENING_H
#define FERMATA_WINDOW_OPENING_H

#include <webkit2/webkit2.h>

void opening_attach(WebKitWebView *view);

/* Keeps `paths`, which it takes over, for the input that bridge.js opens after a drop. */
void opening_offer(WebKitWebView *view, GStrv paths);

#endif
