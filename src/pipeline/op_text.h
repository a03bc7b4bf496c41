/* op_text.h: the metadata of an op and of its phases.
 *
 * Metadata is stored as the log gave it, with `\n` still as two characters, because it is written
 * millions of times and read a few. Notes, the lines of phase metadata, are a run of records:
 *
 *     phase, size * 2, the bytes          or
 *     phase, size * 2 + 1, an offset      into the op's metadata, which RSD repeats for the phase
 */
#ifndef FERMATA_PIPELINE_OP_TEXT_H
#define FERMATA_PIPELINE_OP_TEXT_H

#include "base/buffer.h"
#include "pipeline/op.h"

typedef struct Note {
    uint32_t phase;
    Str text;
} Note;

/* Takes the next note from text->notes; false when there are no more. */
bool op_text_take_note(OpText *text, Note *note);

/* Takes a line of stored text, where it lies. */
Str op_text_take_line(Str *text, bool escaped);

/* Appends stored text as it is read. `escaped` when the format writes a newline as `\n`. */
void append_unescaped(Buffer *out, Str text, bool escaped);

/* Appends the lines of one phase's metadata. */
void append_phase_metadata(Buffer *out, OpText text, uint32_t phase, bool escaped);

#endif
