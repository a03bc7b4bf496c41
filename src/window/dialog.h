/* dialog.h: dialogs over the page's window.
 *
 * None runs a loop of its own, so the window can close while one is open. Each frees itself
 * after the caller's handlers of "response" have run. */
#ifndef FERMATA_WINDOW_DIALOG_H
#define FERMATA_WINDOW_DIALOG_H

#include <webkit2/webkit2.h>

/* The caller adds the buttons, and then shows it. */
GtkDialog *dialog_new_error(WebKitWebView *view, const char *title, const char *detail);

/* Shows an error that can only be closed. */
void dialog_report(WebKitWebView *view, const char *title, const char *detail);

/* Starts in the folder that the last one ended in. The caller sets it up, and then shows it. */
GtkFileChooser *dialog_new_chooser(WebKitWebView *view, const char *title,
                                   GtkFileChooserAction action);

#endif
