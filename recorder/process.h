/* process.h: this process's share of the recording.
 *
 * Threads write straight into mapped blocks of the file. So nothing is ever flushed: the kernel has
 * each record as soon as it is written, however the process ends. No descriptor stays open, since
 * programs close those that they do not know. */
#ifndef FERMATA_RECORDER_PROCESS_H
#define FERMATA_RECORDER_PROCESS_H

#include "timeline/recording_layout.h"

#include <stdbool.h>
#include <stddef.h>

/* One thread at a time has it. Zeroed means none. */
typedef struct Block {
    char *bytes; /* beginning with a BlockHeader */
    uint32_t used;
    uint32_t size;
} Block;

/* Once, before the rest. On a failure it has said why on stderr. */
bool process_join_recording(void);

/* What turns CLOCK_MONOTONIC into the recording's time. */
int64_t process_clock_offset(void);

/* True for one caller in each process, who is to write its RECORD_PROCESS. */
bool process_take_introduction(void);

/* A block of at least `size` bytes at the end of the file. False, with errno set, on a failure. */
bool process_add_block(Block *block, size_t size);

/* A thread that exits leaves the rest of its block to a later one, so that a million short threads
 * do not make a million blocks. */
void process_leave_spare(Block *block);
bool process_take_spare(Block *block);

void block_release(Block *block);

void process_count_lost_call(int cause);

#endif
