/* descriptor.h: keeping files that stay open out of the way of the server's sockets.
 *
 * select() and libmicrohttpd take no socket from FD_SETSIZE on, and that is also where the usual
 * limit on open files lies. Hundreds of traces, each with its spills and inputs, pass both. */
#ifndef FERMATA_NATIVE_DESCRIPTOR_H
#define FERMATA_NATIVE_DESCRIPTOR_H

/* The same file, perhaps under a higher number, which then replaces the one given. */
int descriptor_set_aside(int descriptor);

#endif
