/* thread.h: the calling thread's part of the recording.
 *
 * A call reads the clock once and writes a few bytes to a block that is the thread's own. It takes
 * a lock only for the next block, and blocks double in size. Whatever happens, the program goes on,
 * with its errno as it was; a call that cannot be written is counted in the file's header. */
#ifndef FERMATA_RECORDER_THREAD_H
#define FERMATA_RECORDER_THREAD_H

#include "encoder.h"

/* Once, before the rest. */
bool threads_start_recording(void);

/* For a push or a pop, gives the depth of its range, from 0; or -1 when there is none. */
int thread_record(NvtxHandle domain, const Record *record);

/* Shows that the process uses NVTX, though it may have nothing to record. */
void thread_introduce(void);

#endif
