/* attachment.h: how `fermata view` and its window talk. Both programs include it.
 *
 * The window is started with ATTACHED_OPTION alone, and a socket for its standard input. The server
 * sends its address as one line, which keeps the token out of the process list. The window answers
 * with one byte once it has the page. When the server ends, however it does, the socket closes, and
 * the window with it. */
#ifndef FERMATA_WINDOW_ATTACHMENT_H
#define FERMATA_WINDOW_ATTACHMENT_H

#define WINDOW_PROGRAM "fermata-window"
#define ATTACHED_OPTION "--attached"

#endif
