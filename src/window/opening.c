#include "window/opening.h"

#include "window/dialog.h"

#include <stdbool.h>

/* All that WebKit tells of an input is what it accepts, so bridge.js marks inputs with these. */
static const char folder_type[] = "inode/directory";
static const char drop_type[] = "application/x-fermata-drop";

static const char offer_key[] = "fermata-offer";

static bool accepts(WebKitFileChooserRequest *request, const char *type)
{
    const char *const *types = webkit_file_chooser_request_get_mime_types(request);
    return types && g_strv_contains(types, type);
}

/* WebKit undoes the escapes of an address even in a plain path, such as that of "100%41.log". */
static void answer(WebKitFileChooserRequest *request, GStrv paths)
{
    if (!paths || !paths[0]) {
        webkit_file_chooser_request_cancel(request);
        return;
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **path = paths; *path; path++) {
        g_autofree char *escaped = g_uri_escape_string(*path, "/", FALSE);
        g_strv_builder_add(builder, escaped);
    }
    g_auto(GStrv) escaped_paths = g_strv_builder_end(builder);
    webkit_file_chooser_request_select_files(request, (const char *const *)escaped_paths);
}

static GStrv chosen_paths(GtkFileChooser *chooser)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    GSList *paths = gtk_file_chooser_get_filenames(chooser);
    for (GSList *path = paths; path; path = path->next)
        g_strv_builder_add(builder, path->data);
    g_slist_free_full(paths, g_free);
    return g_strv_builder_end(builder);
}

static void on_answered(GtkFileChooser *chooser, int response, WebKitFileChooserRequest *request)
{
    g_auto(GStrv) paths = response == GTK_RESPONSE_ACCEPT ? chosen_paths(chooser) : NULL;
    answer(request, paths);
    g_object_unref(request);
}

static void ask(WebKitWebView *view, WebKitFileChooserRequest *request)
{
    GtkFileChooser *chooser;
    if (accepts(request, folder_type)) {
        chooser = dialog_new_chooser(view, "Open a folder", GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER);
    } else {
        chooser = dialog_new_chooser(view, "Open", GTK_FILE_CHOOSER_ACTION_OPEN);
        gtk_file_chooser_set_select_multiple(
            chooser, webkit_file_chooser_request_get_select_multiple(request));
    }
    g_signal_connect(chooser, "response", G_CALLBACK(on_answered), g_object_ref(request));
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static gboolean on_file_input(WebKitWebView *view, WebKitFileChooserRequest *request, gpointer data)
{
    if (accepts(request, drop_type)) {
        g_auto(GStrv) paths = g_object_steal_data(G_OBJECT(view), offer_key);
        answer(request, paths);
    } else {
        ask(view, request);
    }
    return TRUE;
}

void opening_offer(WebKitWebView *view, GStrv paths)
{
    g_object_set_data_full(G_OBJECT(view), offer_key, paths, (GDestroyNotify)g_strfreev);
}

void opening_attach(WebKitWebView *view)
{
    g_signal_connect(view, "run-file-chooser", G_CALLBACK(on_file_input), NULL);
}
