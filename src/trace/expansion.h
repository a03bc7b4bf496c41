/* expansion.h: how much a file may stand for, by compression or by repeating a text that it holds
 * once. Real traces stay far below it. Without it, a few kilobytes could take hours or fill memory.
 */
#ifndef FERMATA_TRACE_EXPANSION_H
#define FERMATA_TRACE_EXPANSION_H

#include <stdbool.h>
#include <stdint.h>

#include "base/status.h"

enum {
    EXPANSION_LIMIT = 500,
    EXPANSION_ALLOWANCE = 256 << 20, /* bytes that any file may stand for */
};

static inline bool expands_too_far(uint64_t expanded_size, uint64_t given_size)
{
    return expanded_size > EXPANSION_ALLOWANCE && expanded_size / EXPANSION_LIMIT > given_size;
}

/* For a reader that has handled `text_size` bytes of names after `read_size` bytes of its file. */
static inline Status expansion_check_names(uint64_t text_size, uint64_t read_size, Error *error)
{
    if (!expands_too_far(text_size, read_size))
        return STATUS_OK;
    return FAIL(error, STATUS_UNREADABLE,
                "it repeats long names to over %d times its own size; shorten them",
                EXPANSION_LIMIT);
}

#endif
