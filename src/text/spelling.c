#include "text/spelling.h"

#include "base/number.h"

enum {
    LENGTH_LIMIT = 32,
    SHORT_WORD = 7, /* in which two slips would make another word */
};

/* A slip is a letter that is missing, extra or wrong, or two that have changed places. */
static size_t count_slips(Str word, Str name)
{
    size_t slips[LENGTH_LIMIT + 1][LENGTH_LIMIT + 1];
    for (size_t i = 0; i <= word.size; i++) {
        for (size_t k = 0; k <= name.size; k++) {
            if (!i || !k) {
                slips[i][k] = i + k;
                continue;
            }
            bool differs = ascii_lower(word.data[i - 1]) != name.data[k - 1];
            size_t least = MIN(slips[i - 1][k], slips[i][k - 1]) + 1;
            least = MIN(least, slips[i - 1][k - 1] + differs);
            bool is_swap = i > 1 && k > 1 && word.data[i - 1] == name.data[k - 2] &&
                           word.data[i - 2] == name.data[k - 1];
            slips[i][k] = is_swap ? MIN(least, slips[i - 2][k - 2] + 1) : least;
        }
    }
    return slips[word.size][name.size];
}

void spelling_consider(Spelling *spelling, const char *name)
{
    if (spelling->word.size > LENGTH_LIMIT || strlen(name) > LENGTH_LIMIT)
        return;
    size_t slips = count_slips(spelling->word, str_from_c(name));
    size_t allowed = spelling->word.size > SHORT_WORD ? 2 : 1;
    if (slips <= allowed && (!spelling->nearest || slips < spelling->slips))
        *spelling = (Spelling){spelling->word, name, slips};
}
