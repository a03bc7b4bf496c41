#include "window/drop.h"

#include "window/dialog.h"
#include "window/opening.h"

#include <stdbool.h>

static void run_in_page(WebKitWebView *view, const char *script)
{
    webkit_web_view_evaluate_javascript(view, script, -1, NULL, NULL, NULL, NULL, NULL);
}

static gboolean on_motion(GtkWidget *window, GdkDragContext *drag, int x, int y, unsigned time,
                          WebKitWebView *view)
{
    if (gtk_drag_dest_find_target(window, drag, NULL) != GDK_NONE)
        run_in_page(view, "fermataWindow.hover('dragover')");
    return FALSE;
}

static void on_leave(GtkWidget *window, GdkDragContext *drag, unsigned time, WebKitWebView *view)
{
    run_in_page(view, "fermataWindow.hover('dragleave')");
}

/* NULL if any is not a file on this machine. */
static GStrv paths_of(GStrv addresses)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **address = addresses; *address; address++) {
        g_autoptr(GFile) file = g_file_new_for_uri(*address);
        g_autofree char *path = g_file_get_path(file);
        if (!path)
            return NULL;
        g_strv_builder_add(builder, path);
    }
    return g_strv_builder_end(builder);
}

static bool has_folder(GStrv paths)
{
    for (char **path = paths; *path; path++) {
        if (g_file_test(*path, G_FILE_TEST_IS_DIR))
            return true;
    }
    return false;
}

static void on_drop(GtkWidget *window, GdkDragContext *drag, int x, int y,
                    GtkSelectionData *selection, unsigned target, unsigned time,
                    WebKitWebView *view)
{
    g_auto(GStrv) addresses = gtk_selection_data_get_uris(selection);
    GStrv paths = addresses ? paths_of(addresses) : NULL;
    if (!paths) {
        dialog_report(view, "Not opened", "Only files on this machine can be dropped here.");
        return;
    }
    opening_offer(view, paths);
    run_in_page(view, has_folder(paths) ? "fermataWindow.drop({ hasFolder: true })"
                                        : "fermataWindow.drop({ hasFolder: false })");
}

void drop_attach(WebKitWebView *view, GtkWindow *window)
{
    gtk_drag_dest_unset(GTK_WIDGET(view));
    gtk_drag_dest_set(GTK_WIDGET(window), GTK_DEST_DEFAULT_MOTION | GTK_DEST_DEFAULT_DROP, NULL, 0,
                      GDK_ACTION_COPY);
    gtk_drag_dest_add_uri_targets(GTK_WIDGET(window));
    g_signal_connect(window, "drag-motion", G_CALLBACK(on_motion), view);
    g_signal_connect(window, "drag-leave", G_CALLBACK(on_leave), view);
    g_signal_connect(window, "drag-data-received", G_CALLBACK(on_drop), view);
}
