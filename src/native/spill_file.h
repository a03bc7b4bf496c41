/* spill_file.h: spill space as LZ4 blocks in an unlinked file, which goes even after a crash. */
#ifndef FERMATA_NATIVE_SPILL_FILE_H
#define FERMATA_NATIVE_SPILL_FILE_H

#include "base/host.h"

#include <stdatomic.h>

/* What all the spill files of a process share. */
typedef struct SpillSpace {
    const char *folder;
    uint64_t limit;
    _Atomic uint64_t used;
} SpillSpace;

/* $TMPDIR, else a folder that is likely to be on a disk: /tmp is often held in memory. */
const char *spill_default_folder(void);

Status spill_file_open(SpillSpace *space, Spill **spill);
void spill_file_close(Spill *spill);

/* Any thread may call these. */
Status spill_file_write(Spill *spill, const void *bytes, uint32_t size, Blob *blob);
Status spill_file_read(const Spill *spill, Blob blob, void *bytes);

/* For one that is a plain file instead: its bytes as they are, and where to read them. */
Status spill_file_append(Spill *spill, Str bytes);
int spill_file_descriptor(const Spill *spill);

#endif
