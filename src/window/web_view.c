#include "window/web_view.h"

#include <stdbool.h>

/* The cookies hold the page's preferences. Without the folder, they last only for this run. */
static WebKitWebsiteDataManager *make_storage(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "fermata", "window", NULL);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return webkit_website_data_manager_new_ephemeral();
    WebKitWebsiteDataManager *storage = webkit_website_data_manager_new(
        "base-data-directory", folder, "base-cache-directory", folder, NULL);
    g_autofree char *cookies = g_build_filename(folder, "cookies.sqlite", NULL);
    webkit_cookie_manager_set_persistent_storage(
        webkit_website_data_manager_get_cookie_manager(storage), cookies,
        WEBKIT_COOKIE_PERSISTENT_STORAGE_SQLITE);
    return storage;
}

static WebKitWebContext *make_context(void)
{
    g_autoptr(WebKitWebsiteDataManager) storage = make_storage();
    /* WebKit would send even loopback requests, and so the token, to $http_proxy. */
    webkit_website_data_manager_set_network_proxy_settings(
        storage, WEBKIT_NETWORK_PROXY_MODE_NO_PROXY, NULL);
    WebKitWebContext *context = webkit_web_context_new_with_website_data_manager(storage);
    webkit_web_context_set_cache_model(context, WEBKIT_CACHE_MODEL_DOCUMENT_VIEWER);
    return context;
}

static WebKitSettings *make_settings(void)
{
    WebKitSettings *settings = webkit_settings_new();
    /* The page may ask the server for what it copies, and WebKit has forgotten the click by then.
     */
    webkit_settings_set_javascript_can_access_clipboard(settings, TRUE);
    /* The page only paints in 2D, and a forwarded display has no graphics card to offer. */
    webkit_settings_set_hardware_acceleration_policy(settings,
                                                     WEBKIT_HARDWARE_ACCELERATION_POLICY_NEVER);
    return settings;
}

static void add_bridge(WebKitWebView *view)
{
    /* A resource always ends in a NUL. */
    g_autoptr(GBytes) source = g_resources_lookup_data("/fermata/bridge.js", 0, NULL);
    g_autoptr(WebKitUserScript) script =
        webkit_user_script_new(g_bytes_get_data(source, NULL), WEBKIT_USER_CONTENT_INJECT_TOP_FRAME,
                               WEBKIT_USER_SCRIPT_INJECT_AT_DOCUMENT_START, NULL, NULL);
    webkit_user_content_manager_add_script(webkit_web_view_get_user_content_manager(view), script);
}

/* A link to a blob passes because it may be a download. If it is not, its response is refused. */
static bool may_follow(WebKitNavigationPolicyDecision *decision, const char *site)
{
    WebKitNavigationAction *action =
        webkit_navigation_policy_decision_get_navigation_action(decision);
    const char *address = webkit_uri_request_get_uri(webkit_navigation_action_get_request(action));
    if (g_str_has_prefix(address, "blob:"))
        address += strlen("blob:");
    return g_str_has_prefix(address, site);
}

static bool may_show(WebKitResponsePolicyDecision *decision, const char *site)
{
    WebKitURIResponse *response = webkit_response_policy_decision_get_response(decision);
    return g_str_has_prefix(webkit_uri_response_get_uri(response), site);
}

static gboolean on_decide_policy(WebKitWebView *view, WebKitPolicyDecision *decision,
                                 WebKitPolicyDecisionType type, const char *site)
{
    bool is_allowed = false;
    if (type == WEBKIT_POLICY_DECISION_TYPE_NAVIGATION_ACTION)
        is_allowed = may_follow(WEBKIT_NAVIGATION_POLICY_DECISION(decision), site);
    else if (type == WEBKIT_POLICY_DECISION_TYPE_RESPONSE)
        is_allowed = may_show(WEBKIT_RESPONSE_POLICY_DECISION(decision), site);
    if (is_allowed)
        return FALSE;
    webkit_policy_decision_ignore(decision);
    return TRUE;
}

/* The origin with its slash, without which port 4000 would pass for 400. */
static char *site_of(const char *address)
{
    const char *slash = strchr(address + strlen("http://"), '/');
    return g_strndup(address, (size_t)(slash + 1 - address));
}

WebKitWebView *web_view_new(const char *address)
{
    g_autoptr(WebKitWebContext) context = make_context();
    g_autoptr(WebKitSettings) settings = make_settings();
    WebKitWebView *view =
        g_object_new(WEBKIT_TYPE_WEB_VIEW, "web-context", context, "settings", settings, NULL);
    add_bridge(view);
    char *site = site_of(address);
    g_object_set_data_full(G_OBJECT(view), "fermata-site", site, g_free);
    g_signal_connect(view, "decide-policy", G_CALLBACK(on_decide_policy), site);
    return view;
}
