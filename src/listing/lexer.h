/* lexer.h: a line of assembly in pieces, whatever the processor. The pieces make up the line. */
#ifndef FERMATA_LISTING_LEXER_H
#define FERMATA_LISTING_LEXER_H

#include "base/str.h"

typedef enum PieceType {
    PIECE_PLAIN,
    PIECE_PREDICATE, /* in brackets before the mnemonic: (W&f0.0) */
    PIECE_MNEMONIC,
    PIECE_REGISTER,
    PIECE_NUMBER,
    PIECE_WORD,
    PIECE_TARGET, /* an address with its symbol: 1157 <chase+0xe> */
    PIECE_OPTION, /* anything between braces, except: */
    PIECE_TOKEN,  /* $3 or $3.dst */
    PIECE_COMMENT,
} PieceType;

typedef struct Piece {
    PieceType type;
    Str text;
} Piece;

typedef struct Lexer {
    Str rest;
    bool has_mnemonic; /* true from the start for a line that continues another */
    bool is_in_braces;
} Lexer;

bool lexer_next(Lexer *lexer, Piece *piece);

/* Whether all of `text` is one word, as a label must be. */
bool is_one_word(Str text);

#endif
