#include "window/menu.h"

static void append(WebKitContextMenu *menu, WebKitContextMenuAction action)
{
    webkit_context_menu_append(menu, webkit_context_menu_item_new_from_stock_action(action));
}

/* TRUE shows no menu. */
static gboolean on_menu(WebKitWebView *view, WebKitContextMenu *menu, GdkEvent *event,
                        WebKitHitTestResult *place, gpointer data)
{
    webkit_context_menu_remove_all(menu);
    if (webkit_hit_test_result_context_is_editable(place)) {
        append(menu, WEBKIT_CONTEXT_MENU_ACTION_CUT);
        append(menu, WEBKIT_CONTEXT_MENU_ACTION_COPY);
        append(menu, WEBKIT_CONTEXT_MENU_ACTION_PASTE);
        append(menu, WEBKIT_CONTEXT_MENU_ACTION_SELECT_ALL);
    } else if (webkit_hit_test_result_context_is_selection(place)) {
        append(menu, WEBKIT_CONTEXT_MENU_ACTION_COPY);
    }
    return webkit_context_menu_get_n_items(menu) == 0;
}

void menu_attach(WebKitWebView *view)
{
    g_signal_connect(view, "context-menu", G_CALLBACK(on_menu), NULL);
}
