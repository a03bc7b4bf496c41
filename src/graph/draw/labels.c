#include "graph/draw/labels.h"

#include "base/number.h"
#include "text/utf8.h"

void append_shortened(Buffer *out, Str text, size_t limit)
{
    bool is_cut = utf8_head(text, limit).size < text.size;
    buffer_append(out, is_cut ? utf8_head(text, limit - 1) : text);
    buffer_append_c(out, is_cut ? "\xE2\x80\xA6" : "");
}

/* As in "0x1e16d9369fc9 <JSFunction f>", where what follows says more. */
static void skip_address(Str *text)
{
    Str rest = *text;
    uint64_t address;
    if (str_take_prefix(&rest, STR("0x")) && number_take_hex(&rest, &address) &&
        str_starts_with(rest, STR(" <")))
        *text = str_skip(rest, 1);
}

void append_short_label(Buffer *out, Str label, size_t limit)
{
    for (size_t count = 1; label.size; count++) {
        skip_address(&label);
        if (count == limit) {
            append_shortened(out, label, 1);
            return;
        }
        utf8_append(out, utf8_take(&label));
    }
}
