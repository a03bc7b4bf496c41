/* symbol.h: the spellings that perf and objdump have for one function. */
#ifndef FERMATA_LISTING_SYMBOL_H
#define FERMATA_LISTING_SYMBOL_H

#include "base/str.h"

/* "memcpy@@GLIBC_2.14" is "memcpy", but "memcpy@plt" is another function. */
Str symbol_without_version(Str symbol);

/* perf demangles "void ns::f<int>(int) const [clone .isra.0]" only as far as "ns::f<int>". */
Str symbol_without_signature(Str symbol);

/* Whether they may name the same code, as "malloc" and "__libc_malloc" do. */
bool symbols_are_akin(Str one, Str other);

#endif
