/* notes_file.h: where a trace's notes are kept on disk.
 *
 * They go beside the trace, in TRACE.fermata.json. For a pipe, a dropped file or a folder that
 * cannot be written, they go to the user's state folder under the trace's fingerprint. The file is
 * replaced by a rename, so after a crash it is either the old one or the new. */
#ifndef FERMATA_NATIVE_NOTES_FILE_H
#define FERMATA_NATIVE_NOTES_FILE_H

#include "base/host.h"

Status notes_file_visit(Host *host, NotesVisit *visit);

/* By its name, since a comment may well quote a trace. */
bool is_notes_file(const char *path);

#endif
