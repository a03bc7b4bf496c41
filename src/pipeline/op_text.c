#include "pipeline/op_text.h"

#include "base/varint.h"

bool op_text_take_note(OpText *text, Note *note)
{
    if (!text->notes.size)
        return false;
    const char *in = text->notes.data;
    note->phase = (uint32_t)varint_get(&in);
    size_t size_and_kind = (size_t)varint_get(&in);
    note->text.size = size_and_kind / 2;
    if (size_and_kind % 2) {
        note->text.data = text->metadata.data + varint_get(&in);
    } else {
        note->text.data = in;
        in += note->text.size;
    }
    text->notes = str_skip(text->notes, (size_t)(in - text->notes.data));
    return true;
}

Str op_text_take_line(Str *text, bool escaped)
{
    Str ending = escaped ? STR("\\n") : STR("\n");
    Str line = str_head(*text, str_find(*text, ending));
    *text = str_skip(*text, line.size + ending.size);
    return line;
}

void append_unescaped(Buffer *out, Str text, bool escaped)
{
    for (size_t at; escaped && (at = str_find(text, STR("\\n"))) != STR_NOT_FOUND;) {
        buffer_append(out, str_head(text, at));
        buffer_append_byte(out, '\n');
        text = str_skip(text, at + 2);
    }
    buffer_append(out, text);
}

void append_phase_metadata(Buffer *out, OpText text, uint32_t phase, bool escaped)
{
    bool is_first = true;
    for (Note note; op_text_take_note(&text, &note);) {
        if (note.phase != phase)
            continue;
        if (!is_first)
            buffer_append_byte(out, '\n');
        append_unescaped(out, note.text, escaped);
        is_first = false;
    }
}
