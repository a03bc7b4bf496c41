#include "window/keys.h"

enum {
    BUTTON_BACK = 8,
    BUTTON_FORWARD = 9,
};

typedef struct Shortcut {
    unsigned key;
    unsigned modifiers;
    void (*run)(WebKitWebView *view);
} Shortcut;

static void close_window(WebKitWebView *view)
{
    gtk_window_close(GTK_WINDOW(gtk_widget_get_toplevel(GTK_WIDGET(view))));
}

static const Shortcut shortcuts[] = {
    {GDK_KEY_Left, GDK_MOD1_MASK, webkit_web_view_go_back},
    {GDK_KEY_Right, GDK_MOD1_MASK, webkit_web_view_go_forward},
    {GDK_KEY_F5, 0, webkit_web_view_reload},
    {GDK_KEY_q, GDK_CONTROL_MASK, close_window},
};

static gboolean on_key(GtkWidget *window, GdkEventKey *event, WebKitWebView *view)
{
    unsigned key = gdk_keyval_to_lower(event->keyval);
    unsigned modifiers = event->state & gtk_accelerator_get_default_mod_mask();
    for (size_t i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
        if (key == shortcuts[i].key && modifiers == shortcuts[i].modifiers) {
            shortcuts[i].run(view);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean on_button(WebKitWebView *view, GdkEventButton *event, gpointer data)
{
    if (event->button != BUTTON_BACK && event->button != BUTTON_FORWARD)
        return FALSE;
    /* A double click comes as two presses and an event of its own. */
    if (event->type != GDK_BUTTON_PRESS)
        return TRUE;
    if (event->button == BUTTON_BACK)
        webkit_web_view_go_back(view);
    else
        webkit_web_view_go_forward(view);
    return TRUE;
}

void keys_attach(WebKitWebView *view, GtkWindow *window)
{
    g_signal_connect(window, "key-press-event", G_CALLBACK(on_key), view);
    g_signal_connect(view, "button-press-event", G_CALLBACK(on_button), NULL);
}
