#include "listing/lexer.h"

#include "base/number.h"

enum {
    REGISTER_LETTER_LIMIT = 3
};

static bool is_word_byte(char byte)
{
    return is_letter_or_digit(byte) || byte == '_' || byte == '.' || byte == '$' || byte == '%' ||
           (unsigned char)byte >= 0x80;
}

static size_t word_size(Str text)
{
    size_t size = 0;
    while (size < text.size && is_word_byte(text.data[size]))
        size++;
    return size;
}

bool is_one_word(Str text)
{
    return text.size && word_size(text) == text.size;
}

/* A # that a space follows: on Arm, one without starts a number. */
static bool starts_comment(Str text)
{
    return str_starts_with(text, STR("//")) || str_starts_with(text, STR("# ")) ||
           str_starts_with(text, STR(";;"));
}

static size_t gap_size(Str text)
{
    size_t size = 1;
    while (size < text.size && text.data[size] == ' ')
        size++;
    return size;
}

/* rax, esi, cl: those of x86 that have no number, and in Intel's syntax no sign. */
static bool is_x86_register(Str word)
{
    static const char *const stems[] = {"ax", "bx", "cx", "dx", "si", "di", "bp",
                                        "sp", "ip", "al", "bl", "cl", "dl", NULL};
    if (word.size == 3 && (word.data[0] == 'r' || word.data[0] == 'e'))
        word = str_skip(word, 1);
    return word.size == 2 && str_is_among(word, stems);
}

/* r12, g6UD, acc0.0, %rax, null */
static bool is_register(Str word)
{
    size_t letters = 0;
    while (letters < word.size && word.data[letters] >= 'a' && word.data[letters] <= 'z')
        letters++;
    bool is_numbered = letters < word.size && is_digit(word.data[letters]);
    return (is_numbered && letters && letters <= REGISTER_LETTER_LIMIT) || word.data[0] == '%' ||
           str_starts_with(word, STR("null")) || is_x86_register(word);
}

/* 0 unless the text starts with one. A C++ name has brackets of its own. */
static size_t target_size(Str text, Str word)
{
    uint64_t address;
    if (!str_starts_with(str_skip(text, word.size), STR(" <")) || !number_parse_hex(word, &address))
        return 0;
    return str_after_last(text, '>');
}

static Piece read_word(Lexer *lexer, Str word)
{
    bool is_marked = word.data[0] == '$' && word.size > 1 && is_digit(word.data[1]);
    if (lexer->is_in_braces)
        return (Piece){is_marked ? PIECE_TOKEN : PIECE_OPTION, word};
    if (!lexer->has_mnemonic) {
        lexer->has_mnemonic = true;
        return (Piece){PIECE_MNEMONIC, word};
    }
    size_t target = target_size(lexer->rest, word);
    if (target)
        return (Piece){PIECE_TARGET, str_head(lexer->rest, target)};
    if (is_marked || is_digit(word.data[0]))
        return (Piece){PIECE_NUMBER, word};
    return (Piece){is_register(word) ? PIECE_REGISTER : PIECE_WORD, word};
}

static Piece read_piece(Lexer *lexer)
{
    Str rest = lexer->rest;
    char first = rest.data[0];
    if (is_word_byte(first))
        return read_word(lexer, str_head(rest, word_size(rest)));
    if (starts_comment(rest))
        return (Piece){PIECE_COMMENT, rest};
    if (first == '(' && !lexer->has_mnemonic)
        return (Piece){PIECE_PREDICATE,
                       str_head(rest, MIN(str_find_byte(rest, ')'), rest.size) + 1)};
    bool is_option = lexer->is_in_braces || first == '{';
    lexer->is_in_braces = is_option && first != '}';
    return (Piece){is_option ? PIECE_OPTION : PIECE_PLAIN, str_head(rest, gap_size(rest))};
}

bool lexer_next(Lexer *lexer, Piece *piece)
{
    if (!lexer->rest.size)
        return false;
    *piece = read_piece(lexer);
    lexer->rest = str_skip(lexer->rest, piece->text.size);
    return true;
}
