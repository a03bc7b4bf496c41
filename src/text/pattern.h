/* pattern.h: what a user is looking for in text: a literal, wildcards or a regex.
 *
 * Matching takes time linear in the text, whatever the pattern. A short literal is found here;
 * anything else is a regex of the host's, which is asked only about text that holds the pattern's
 * required literal. Tasks may share a Pattern. */
#ifndef FERMATA_TEXT_PATTERN_H
#define FERMATA_TEXT_PATTERN_H

#include "base/buffer.h"
#include "text/scan.h"

enum {
    PATTERN_SIZE_LIMIT = 16 << 10,
    NEEDLE_LIMIT = 64,
};

typedef enum Syntax {
    SYNTAX_LITERAL,  /* anywhere in the text */
    SYNTAX_NAME,     /* a literal that is the whole text */
    SYNTAX_CONTAINS, /* anywhere; * is any run of characters within a line, and ? is one */
    SYNTAX_WHOLE,    /* the same wildcards, for the whole text */
    SYNTAX_REGEX,    /* anywhere */
} Syntax;

/* Zeroed means one that matches any text. */
typedef struct Pattern {
    Host *host;
    Regex *regex; /* NULL when the needle is all there is to it */
    bool is_whole;
    bool ignores_case;
    char needle[NEEDLE_LIMIT]; /* never holds a line end */
    size_t needle_size;
    Scanner scanner;
} Pattern;

/* A failure has its position in `text`, and leaves nothing to free. */
Status pattern_compile(Pattern *pattern, Host *host, Str text, Syntax syntax, bool ignores_case,
                       Error *error);
void pattern_free(Pattern *pattern);

/* False if no text within `bytes` can match, however its line ends are written. Very fast. */
bool pattern_may_be_in(const Pattern *pattern, Str bytes);

/* `match` may be NULL. Text that is not UTF-8 is copied to `scratch`, so check its status. */
bool pattern_find(const Pattern *pattern, Str text, Buffer *scratch, Str *match);

#endif
