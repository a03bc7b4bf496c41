/* drag_source.c: a small window from which its arguments can be dragged, as from a file manager. */
#include <gtk/gtk.h>

static void on_data_wanted(GtkWidget *source, GdkDragContext *drag, GtkSelectionData *selection,
                           unsigned target, unsigned time, char **addresses)
{
    gtk_selection_data_set_uris(selection, addresses);
}

/* The test reads these lines, so that it never has to guess how long a drag takes. */
static void on_answer(GdkDragContext *drag, GdkDragAction action, gpointer data)
{
    if (action)
        g_print("welcome\n");
}

static void on_begin(GtkWidget *source, GdkDragContext *drag, gpointer data)
{
    g_signal_connect(drag, "action-changed", G_CALLBACK(on_answer), NULL);
    g_print("begun\n");
}

int main(int argc, char **argv)
{
    gtk_init(&argc, &argv);
    GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
    gtk_window_set_title(GTK_WINDOW(window), "Drag source");
    gtk_window_set_default_size(GTK_WINDOW(window), 100, 100);
    gtk_window_move(GTK_WINDOW(window), 0, 0);
    gtk_drag_source_set(window, GDK_BUTTON1_MASK, NULL, 0, GDK_ACTION_COPY);
    gtk_drag_source_add_uri_targets(window);
    g_signal_connect(window, "drag-data-get", G_CALLBACK(on_data_wanted), argv + 1);
    g_signal_connect(window, "drag-begin", G_CALLBACK(on_begin), NULL);
    g_signal_connect(window, "drag-end", G_CALLBACK(gtk_main_quit), NULL);
    gtk_widget_show(window);
    gtk_main();
    return 0;
}
