/* web_view.h: WebKit, set up for one server's page and nothing else. */
#ifndef FERMATA_WINDOW_WEB_VIEW_H
#define FERMATA_WINDOW_WEB_VIEW_H

#include <webkit2/webkit2.h>

/* A view that stays at the origin of `address`, which is "http://HOST/...". It loads nothing yet.
 */
WebKitWebView *web_view_new(const char *address);

#endif
