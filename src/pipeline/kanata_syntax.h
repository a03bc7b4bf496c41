/* kanata_syntax.h: telling the lines of a Kanata log apart, and a Kanata log from other files. */
#ifndef FERMATA_PIPELINE_KANATA_SYNTAX_H
#define FERMATA_PIPELINE_KANATA_SYNTAX_H

#include "trace/format.h"

/* A command is its letter, except for `C=`. */
enum {
    COMMAND_NONE = 0,
    COMMAND_SET_CYCLE = '='
};

/* `field` is a line's whole first field. */
char kanata_command(Str field);

/* True for "Kanata", blanks and digits, which are then in `version`. */
bool kanata_is_header(Str line, Str *version);

/* Blank lines, comments, and lines such as "ROB=31": these are not records. */
bool kanata_is_noise(Str line);

/* A command, `separator`, and a number. */
bool kanata_is_command_line(Str line, char separator);

/* For a log whose tabs an editor made spaces: the line with its tabs back, padded as in lines.h. */
Status kanata_restore_tabs(Str line, Buffer *scratch, Str *restored);

/* Certain of a header, at the offset of its line; else probable if the first lines are commands. */
Sniff kanata_sniff(Head head);
bool kanata_uses_line(Str line, bool *flag);

#endif
