#ifndef FERMATA_TESTS_PLUGIN_H
#define FERMATA_TESTS_PLUGIN_H

/* Pushes and pops in the domain "shared", from a library with an NVTX of its own. Gives the depth.
 */
int plugin_work(void);

#endif
