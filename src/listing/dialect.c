#include "listing/dialect.h"

#include "base/memory.h"
#include "base/number.h"

static void read_token(Effects *effects, Str text)
{
    uint64_t token;
    text = str_skip(text, 1);
    if (!number_take_u64(&text, &token) || token >= TOKEN_LIMIT)
        return;
    if (!text.size)
        effects->sets |= UINT64_C(1) << token;
    else if (str_is(text, ".dst"))
        effects->awaits_result |= UINT64_C(1) << token;
    else if (str_is(text, ".src"))
        effects->awaits_reading |= UINT64_C(1) << token;
}

/* Lanes that disagree run both sides of a branch, so nearly everything leads to the next. */
void intel_gpu_dialect(Effects *effects, Piece piece)
{
    if (piece.type == PIECE_TOKEN)
        read_token(effects, piece.text);
    else if (piece.type == PIECE_PREDICATE)
        effects->is_predicated |= str_contains(piece.text, STR("f"));
    else if (piece.type == PIECE_MNEMONIC)
        effects->stops = str_is(piece.text, "jmpi") && !effects->is_predicated;
    else if (piece.type == PIECE_OPTION)
        effects->stops |= str_is(piece.text, "EOT");
}

void cpu_dialect(Effects *effects, Piece piece)
{
    static const char *const stops[] = {"jmp", "jmpq", "ret", "retq", "ud2", "hlt",
                                        "b",   "br",   "bx",  "j",    "jr",  NULL};
    static const char *const calls[] = {"call", "callq", "bl", "blx", "jal", "adr", "adrp", NULL};
    /* After a prefix such as `notrack`, the mnemonic is an ordinary word. */
    bool is_prefixed = piece.type == PIECE_WORD && piece.text.size > 2;
    if (piece.type != PIECE_MNEMONIC && !is_prefixed)
        return;
    effects->stops |= str_is_among(piece.text, stops);
    effects->is_call |= str_is_among(piece.text, calls);
}
