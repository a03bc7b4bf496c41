/* arguments.c: what a user types after `fermata`, and what a client puts in its headers. */
#include "targets.h"

#include "cli/options.h"
#include "server/guard.h"
#include "text/json_writer.h"

enum {
    WORD_LIMIT = 100
};

/* In a block of its own, so that the sanitizer sees any read beyond it. */
static char *take_word(Str *text, char separator)
{
    Str word = str_take_until(text, separator);
    char *copy = memory_allocate_zeroed(plain_host(), word.size + 1, 1);
    return word.size ? memcpy(copy, word.data, word.size) : copy;
}

static void check_params(const Arguments *arguments)
{
    Buffer params = plain_buffer();
    json_begin_object(&params, NULL);
    arguments_write_params(arguments, UINT32_MAX, &params);
    json_end_object(&params);
    Arena arena = arena_make(plain_host());
    const Json *root;
    CHECK_OK(json_parse(&arena, buffer_str(&params), &root, &(Error){0}));
    arena_free(&arena);
    buffer_free(&params);
}

/* Words between spaces are refused with a message, or make sound parameters. */
void fuzz_arguments(Str input)
{
    char *words[WORD_LIMIT + 1] = {0};
    int count = 0;
    while (input.size && count < WORD_LIMIT)
        words[count++] = take_word(&input, ' ');
    char *reordered[WORD_LIMIT + 1];
    memcpy(reordered, words, sizeof words);

    Arguments arguments = {0};
    Error error = {0};
    if (arguments_parse(&arguments, count, reordered, &error) == STATUS_OK)
        check_params(&arguments);
    else
        CHECK(error.message[0]);
    while (count)
        memory_free(plain_host(), words[--count]);
}

/* "HOST|ORIGIN|AUTHORIZATION". Nothing passes that lacks the token, or names another machine. */
void fuzz_headers(Str input)
{
    const Token token = {"0123456789abcdef0123456789abcdef"};
    char *host = take_word(&input, '|');
    char *origin = take_word(&input, '|');
    char *authorization = take_word(&input, '|');
    if (guard_accepts_site(host, origin)) {
        CHECK(strchr("1lL[", host[0]) && !strpbrk(host, "@/ "));
        CHECK_EQUAL(strlen(origin), strlen("http://") + strlen(host));
    }
    if (guard_accepts_token(&token, authorization))
        CHECK(strstr(authorization, token.text));
    memory_free(plain_host(), authorization);
    memory_free(plain_host(), origin);
    memory_free(plain_host(), host);
}
