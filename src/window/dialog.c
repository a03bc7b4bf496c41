#include "window/dialog.h"

static const char folder_key[] = "fermata-folder";

static GtkWindow *window_of(WebKitWebView *view)
{
    return GTK_WINDOW(gtk_widget_get_toplevel(GTK_WIDGET(view)));
}

GtkDialog *dialog_new_error(WebKitWebView *view, const char *title, const char *detail)
{
    GtkWidget *dialog = gtk_message_dialog_new(window_of(view), GTK_DIALOG_MODAL, GTK_MESSAGE_ERROR,
                                               GTK_BUTTONS_NONE, "%s", title);
    gtk_window_set_title(GTK_WINDOW(dialog), title);
    gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog), "%s", detail);
    g_signal_connect_after(dialog, "response", G_CALLBACK(gtk_widget_destroy), NULL);
    return GTK_DIALOG(dialog);
}

void dialog_report(WebKitWebView *view, const char *title, const char *detail)
{
    GtkDialog *dialog = dialog_new_error(view, title, detail);
    gtk_dialog_add_button(dialog, "_Close", GTK_RESPONSE_CLOSE);
    gtk_widget_show(GTK_WIDGET(dialog));
}

static void on_chooser_answered(GtkFileChooser *chooser, int response, GObject *view)
{
    g_autofree char *path = gtk_file_chooser_get_filename(chooser);
    if (response == GTK_RESPONSE_ACCEPT && path)
        g_object_set_data_full(view, folder_key, g_path_get_dirname(path), g_free);
    g_object_unref(chooser);
}

GtkFileChooser *dialog_new_chooser(WebKitWebView *view, const char *title,
                                   GtkFileChooserAction action)
{
    GtkFileChooser *chooser =
        GTK_FILE_CHOOSER(gtk_file_chooser_native_new(title, window_of(view), action, NULL, NULL));
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    g_autofree char *working_folder = g_get_current_dir();
    const char *last_folder = g_object_get_data(G_OBJECT(view), folder_key);
    gtk_file_chooser_set_current_folder(chooser, last_folder ? last_folder : working_folder);
    g_signal_connect_after(chooser, "response", G_CALLBACK(on_chooser_answered), view);
    return chooser;
}
