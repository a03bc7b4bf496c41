#include "window/frame.h"

#include "window/dialog.h"
#include "window/drop.h"
#include "window/keys.h"
#include "window/menu.h"
#include "window/opening.h"
#include "window/saving.h"
#include "window/theme.h"
#include "window/web_view.h"

enum {
    PREFERRED_WIDTH = 1600,
    PREFERRED_HEIGHT = 1000,
    LEAST_WIDTH = 480,
    LEAST_HEIGHT = 320,
    SCREEN_PERCENT = 90,
};

typedef struct Frame {
    GtkWindow *window;
    WebKitWebView *view;
    void (*on_page)(void);
    bool has_had_page;
    bool has_failed;
} Frame;

/* From the executable, so that it shows without being installed. */
static void set_icon(void)
{
    static const int sizes[] = {16, 32, 48, 128};
    GList *icons = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        GdkPixbuf *icon = gdk_pixbuf_new_from_resource_at_scale("/fermata/icon.svg", sizes[i],
                                                                sizes[i], TRUE, NULL);
        if (icon)
            icons = g_list_prepend(icons, icon);
    }
    gtk_window_set_default_icon_list(icons);
    g_list_free_full(icons, g_object_unref);
}

static void set_size(GtkWindow *window)
{
    GdkDisplay *display = gdk_display_get_default();
    GdkMonitor *monitor = gdk_display_get_primary_monitor(display);
    if (!monitor)
        monitor = gdk_display_get_monitor(display, 0);
    GdkRectangle room = {.width = PREFERRED_WIDTH, .height = PREFERRED_HEIGHT};
    if (monitor)
        gdk_monitor_get_workarea(monitor, &room);
    gtk_window_set_default_size(window, MIN(PREFERRED_WIDTH, room.width * SCREEN_PERCENT / 100),
                                MIN(PREFERRED_HEIGHT, room.height * SCREEN_PERCENT / 100));
    gtk_widget_set_size_request(GTK_WIDGET(window), LEAST_WIDTH, LEAST_HEIGHT);
}

static void on_title(WebKitWebView *view, GParamSpec *property, GtkWindow *window)
{
    const char *title = webkit_web_view_get_title(view);
    gtk_window_set_title(window, title && title[0] ? title : g_get_application_name());
}

/* The server then turns to a browser. */
static void give_up(Frame *frame)
{
    frame->has_failed = true;
    gtk_main_quit();
}

static void on_load_changed(WebKitWebView *view, WebKitLoadEvent event, Frame *frame)
{
    if (event != WEBKIT_LOAD_FINISHED || frame->has_had_page || frame->has_failed)
        return;
    frame->has_had_page = true;
    frame->on_page();
}

/* TRUE keeps WebKit's error page from taking the place of ours. */
static gboolean on_load_failed(WebKitWebView *view, WebKitLoadEvent event, const char *address,
                               GError *error, Frame *frame)
{
    if (!frame->has_had_page)
        give_up(frame);
    return TRUE;
}

static void on_crash_answered(GtkDialog *dialog, int response, Frame *frame)
{
    if (response == GTK_RESPONSE_CLOSE)
        gtk_main_quit();
    else
        webkit_web_view_reload(frame->view);
}

/* It asks, since a page that dies of its own view would otherwise do so for ever. */
static void on_crash(WebKitWebView *view, WebKitWebProcessTerminationReason reason, Frame *frame)
{
    if (!frame->has_had_page) {
        give_up(frame);
        return;
    }
    GtkDialog *dialog = dialog_new_error(view, "The page has stopped",
                                         "Your traces and notes are still there. "
                                         "Reloading returns to the same view.");
    gtk_dialog_add_button(dialog, "_Quit", GTK_RESPONSE_CLOSE);
    gtk_dialog_add_button(dialog, "_Reload", GTK_RESPONSE_ACCEPT);
    gtk_dialog_set_default_response(dialog, GTK_RESPONSE_ACCEPT);
    g_signal_connect(dialog, "response", G_CALLBACK(on_crash_answered), frame);
    gtk_widget_show(GTK_WIDGET(dialog));
}

/* TRUE leaves the window whole until the loop has ended. */
static gboolean on_close(GtkWidget *window, GdkEvent *event, gpointer data)
{
    gtk_main_quit();
    return TRUE;
}

static void connect_signals(Frame *frame)
{
    g_signal_connect(frame->window, "delete-event", G_CALLBACK(on_close), NULL);
    g_signal_connect(frame->view, "notify::title", G_CALLBACK(on_title), frame->window);
    g_signal_connect(frame->view, "load-changed", G_CALLBACK(on_load_changed), frame);
    g_signal_connect(frame->view, "load-failed", G_CALLBACK(on_load_failed), frame);
    g_signal_connect(frame->view, "web-process-terminated", G_CALLBACK(on_crash), frame);
}

bool frame_run(const char *address, void (*on_page)(void))
{
    theme_follow_desktop();
    Frame frame = {
        .window = GTK_WINDOW(gtk_window_new(GTK_WINDOW_TOPLEVEL)),
        .view = web_view_new(address),
        .on_page = on_page,
    };
    set_icon();
    set_size(frame.window);
    gtk_container_add(GTK_CONTAINER(frame.window), GTK_WIDGET(frame.view));
    connect_signals(&frame);
    drop_attach(frame.view, frame.window);
    keys_attach(frame.view, frame.window);
    menu_attach(frame.view);
    opening_attach(frame.view);
    saving_attach(frame.view);

    webkit_web_view_load_uri(frame.view, address);
    gtk_widget_grab_focus(GTK_WIDGET(frame.view));
    gtk_widget_show_all(GTK_WIDGET(frame.window));
    gtk_main();
    g_signal_handlers_disconnect_by_data(frame.view, &frame);
    gtk_widget_destroy(GTK_WIDGET(frame.window));
    return !frame.has_failed;
}
