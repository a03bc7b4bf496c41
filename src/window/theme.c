#include "window/theme.h"

#include <gtk/gtk.h>

static void apply(GSettings *desktop, const char *key, GtkSettings *gtk)
{
    static const char property[] = "gtk-application-prefer-dark-theme";
    g_autofree char *scheme = g_settings_get_string(desktop, key);
    if (strcmp(scheme, "prefer-dark") == 0)
        g_object_set(gtk, property, TRUE, NULL);
    else
        gtk_settings_reset_property(gtk, property);
}

void theme_follow_desktop(void)
{
    /* GSettings aborts when it is asked for what is not installed. */
    GSettingsSchemaSource *source = g_settings_schema_source_get_default();
    g_autoptr(GSettingsSchema) schema =
        source ? g_settings_schema_source_lookup(source, "org.gnome.desktop.interface", TRUE)
               : NULL;
    if (!schema || !g_settings_schema_has_key(schema, "color-scheme"))
        return;
    GtkSettings *gtk = gtk_settings_get_default();
    GSettings *desktop = g_settings_new_full(schema, NULL, NULL);
    g_object_set_data_full(G_OBJECT(gtk), "fermata-desktop", desktop, g_object_unref);
    g_signal_connect(desktop, "changed::color-scheme", G_CALLBACK(apply), gtk);
    apply(desktop, "color-scheme", gtk);
}
