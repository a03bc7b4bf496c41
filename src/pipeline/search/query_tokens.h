/* query_tokens.h: the pieces of a query's text: names, comparisons and values. */
#ifndef FERMATA_PIPELINE_SEARCH_QUERY_TOKENS_H
#define FERMATA_PIPELINE_SEARCH_QUERY_TOKENS_H

#include "pipeline/search/query.h"

typedef struct Tokens {
    Str text;
    size_t offset;
    Arena *arena;
    Error *error;
    const TypedPlace *place; /* of an exclusion, which is a value; else NULL */
} Tokens;

/* Where the next token starts. */
size_t tokens_offset(Tokens *tokens);
bool tokens_are_spent(Tokens *tokens);

/* Where an offset in a value lies in what the user typed. */
size_t typed_offset(const TypedPlace *place, size_t offset);

#define TOKENS_FAIL(tokens, offset, ...)                                                           \
    FAIL_AT((tokens)->error, "query", typed_offset((tokens)->place, (offset)), __VA_ARGS__)

bool tokens_take(Tokens *tokens, const char *sign);

/* Empty, and 0, when there is none. */
Str tokens_take_name(Tokens *tokens);
unsigned tokens_take_comparison(Tokens *tokens);
const char *comparison_sign(unsigned comparison);

/* Bare, or a JSON string. */
Status tokens_take_value(Tokens *tokens, Str *value);

#endif
