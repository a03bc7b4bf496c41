#include "window/saving.h"

#include "window/dialog.h"

static void on_answered(GtkFileChooser *chooser, int response, WebKitDownload *download)
{
    g_autofree char *path = gtk_file_chooser_get_filename(chooser);
    if (response == GTK_RESPONSE_ACCEPT && path) {
        /* The dialog has asked. */
        webkit_download_set_allow_overwrite(download, TRUE);
        webkit_download_set_destination(download, path);
    } else {
        webkit_download_cancel(download);
    }
    g_object_unref(download);
}

/* The download waits until it has a destination or is cancelled. */
static gboolean on_decide_destination(WebKitDownload *download, const char *name,
                                      WebKitWebView *view)
{
    GtkFileChooser *chooser = dialog_new_chooser(view, "Save", GTK_FILE_CHOOSER_ACTION_SAVE);
    gtk_file_chooser_set_do_overwrite_confirmation(chooser, TRUE);
    gtk_file_chooser_set_current_name(chooser, name);
    g_signal_connect(chooser, "response", G_CALLBACK(on_answered), g_object_ref(download));
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
    return TRUE;
}

/* WebKit gives no cause: it words a folder that cannot be written as a cancelled load. */
static void on_failed(WebKitDownload *download, GError *error, WebKitWebView *view)
{
    if (g_error_matches(error, WEBKIT_DOWNLOAD_ERROR, WEBKIT_DOWNLOAD_ERROR_CANCELLED_BY_USER))
        return;
    const char *path = webkit_download_get_destination(download);
    g_autofree char *name = g_filename_display_name(path ? path : "The file");
    g_autofree char *detail = g_strdup_printf(
        "%s could not be written. Check that its folder can be written to, and has room.", name);
    dialog_report(view, "Not saved", detail);
}

static void on_download(WebKitWebContext *context, WebKitDownload *download, WebKitWebView *view)
{
    g_signal_connect(download, "decide-destination", G_CALLBACK(on_decide_destination), view);
    g_signal_connect_object(download, "failed", G_CALLBACK(on_failed), view, 0);
}

void saving_attach(WebKitWebView *view)
{
    g_signal_connect(webkit_web_view_get_context(view), "download-started", G_CALLBACK(on_download),
                     view);
}
