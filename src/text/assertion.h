/* assertion.h: a formula that must hold of the numbers in a JSON object, such as a reply.
 *
 * Every member that holds a number is a name, also as a string; true is 1, false is 0, and null is
 * not known. What lies deeper is named with dots: per_thread.0.ipc. An element of an array may also
 * go by the first text in it, with _ for what a name cannot have: flush_causes.branch.mpki. */
#ifndef FERMATA_TEXT_ASSERTION_H
#define FERMATA_TEXT_ASSERTION_H

#include "text/json.h"

/* Appends a line, with the values that it read, for each part between && that does not hold. What
 * is not known does not hold. A wrong formula is STATUS_BAD_REQUEST. */
Status assertion_check(Str formula, const Json *object, Buffer *failures, Error *error);

#endif
