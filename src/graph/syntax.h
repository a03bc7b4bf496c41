/* syntax.h: enough of JavaScript and of WebAssembly's text to colour them, a line at a time. */
#ifndef FERMATA_GRAPH_SYNTAX_H
#define FERMATA_GRAPH_SYNTAX_H

#include "base/str.h"

typedef enum TokenType {
    TOKEN_PLAIN,
    TOKEN_KEYWORD,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_COMMENT,
} TokenType;

typedef struct Token {
    TokenType type;
    Str text;
} Token;

/* Zeroed but for `is_wasm`, it is at the start of a text. */
typedef struct Tokenizer {
    bool is_wasm;
    bool is_in_comment;
    bool is_in_template;
    bool has_operand; /* so a slash divides, and starts no regex */
} Tokenizer;

/* Takes a token from a line that is not empty. */
Token tokenizer_take(Tokenizer *tokenizer, Str *line);

#endif
