#include "server/guard.h"

#include "base/memory.h"
#include "base/number.h"

#include <sys/random.h>
#include <unistd.h>

bool token_generate(Token *token)
{
    unsigned char random[TOKEN_SIZE];
    if (getentropy(random, sizeof random) != 0)
        return false;
    for (size_t i = 0; i < TOKEN_SIZE; i++)
        token->text[i] = "0123456789abcdef"[random[i] % 16];
    token->text[TOKEN_SIZE] = '\0';
    return true;
}

static bool is_loopback(Str host)
{
    static const char *const names[] = {"127.0.0.1", "localhost", "[::1]"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Str name = str_from_c(names[i]);
        Str rest = str_skip(host, name.size);
        uint64_t port;
        if (str_equal_ignoring_case(str_head(host, name.size), name))
            return !rest.size ||
                   (str_take_prefix(&rest, STR(":")) && number_parse_u64(rest, &port));
    }
    return false;
}

bool guard_accepts_site(const char *host, const char *origin)
{
    if (!host || !is_loopback(str_from_c(host)))
        return false;
    if (!origin)
        return true;
    Str site = str_from_c(origin);
    return str_take_prefix(&site, STR("http://")) &&
           str_equal_ignoring_case(site, str_from_c(host));
}

bool guard_accepts_token(const Token *token, const char *authorization)
{
    Str given = str_from_c(authorization ? authorization : "");
    Str scheme = str_take_until(&given, ' ');
    if (!str_equal_ignoring_case(scheme, STR("Bearer")) || given.size != TOKEN_SIZE)
        return false;
    /* Every byte is compared, so that the time taken tells nothing. */
    int difference = 0;
    for (size_t i = 0; i < TOKEN_SIZE; i++)
        difference |= given.data[i] ^ token->text[i];
    return difference == 0;
}
