/* guard.h: who may talk to the server.
 *
 * Other users of the machine can reach the port, and so can any site in the user's browser. The
 * token keeps out both. Host and Origin are checked too, against DNS rebinding. */
#ifndef FERMATA_SERVER_GUARD_H
#define FERMATA_SERVER_GUARD_H

#include <stdbool.h>

enum {
    TOKEN_SIZE = 32 /* hexadecimal digits */
};

typedef struct Token {
    char text[TOKEN_SIZE + 1];
} Token;

/* False when the system has no randomness to give. */
bool token_generate(Token *token);

/* Each header may be NULL. Any port passes, since `ssh -L` may forward from another. */
bool guard_accepts_site(const char *host, const char *origin);
bool guard_accepts_token(const Token *token, const char *authorization);

#endif
