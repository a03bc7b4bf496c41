/* re2_shim.h: RE2, which is C++, as three functions that C can call. */
#ifndef FERMATA_NATIVE_RE2_SHIM_H
#define FERMATA_NATIVE_RE2_SHIM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Regex Regex;

/* NULL when memory runs out, or else with the two texts of `size` bytes filled in. */
Regex *re2_compile(const char *pattern, size_t pattern_size, bool ignore_case, char *reason,
                   char *fragment, size_t size);
/* `match` may be NULL. */
bool re2_match(const Regex *regex, const char *text, size_t text_size, const char **match,
               size_t *match_size);
void re2_free(Regex *regex);

#ifdef __cplusplus
}
#endif

#endif
