#include "native/re2_shim.h"

#include <cstdio>
#include <memory>
#include <re2/re2.h>

struct Regex : RE2 {
    using RE2::RE2;
};

Regex *re2_compile(const char *pattern, size_t pattern_size, bool ignore_case, char *reason,
                   char *fragment, size_t size)
try {
    RE2::Options options(RE2::Quiet);
    options.set_case_sensitive(!ignore_case);
    options.set_never_capture(true);
    auto regex = std::make_unique<Regex>(re2::StringPiece(pattern, pattern_size), options);
    if (regex->ok())
        return regex.release();
    const std::string &error = regex->error(); /* "reason: fragment" */
    std::snprintf(reason, size, "%s", error.substr(0, error.find(": ")).c_str());
    std::snprintf(fragment, size, "%s", regex->error_arg().c_str());
    return nullptr;
} catch (const std::bad_alloc &) {
    return nullptr;
}

bool re2_match(const Regex *regex, const char *text, size_t text_size, const char **match,
               size_t *match_size)
{
    re2::StringPiece found;
    if (!regex->Match({text, text_size}, 0, text_size, RE2::UNANCHORED, &found, match ? 1 : 0))
        return false;
    if (match) {
        *match = found.data();
        *match_size = found.size();
    }
    return true;
}

void re2_free(Regex *regex)
{
    delete regex;
}
