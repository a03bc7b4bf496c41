/* theme.h: GNOME's dark style, which GTK 3 does not follow by itself. WebKit takes the page's
 * prefers-color-scheme from GTK. */
#ifndef FERMATA_WINDOW_THEME_H
#define FERMATA_WINDOW_THEME_H

/* From now on. Does nothing on a desktop without that setting. */
void theme_follow_desktop(void);

#endif
