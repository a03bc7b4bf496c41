/* recording_file.h: beginning and ending a recording. What lies between is recorder/'s to write. */
#ifndef FERMATA_NATIVE_RECORDING_FILE_H
#define FERMATA_NATIVE_RECORDING_FILE_H

#include "base/status.h"
#include "timeline/recording_layout.h"

#include <stdbool.h>

/* Replaces what is at `path`. A recording that is under way there is refused; but a rank of an MPI
 * job joins it, since the launcher has started one of us for each. A finished one may be of an
 * earlier job or of a quicker rank, and `may_replace_rank` says that one was there. */
Status recording_file_begin(const char *path, int *file, bool *may_replace_rank, Error *error);

/* Closes it. `header` tells how the recording went. */
Status recording_file_end(const char *path, int file, RecordingHeader *header, Error *error);

#endif
