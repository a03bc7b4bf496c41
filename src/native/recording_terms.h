/* recording_terms.h: what `fermata record` and the processes that it records agree on.
 *
 * They never talk: each finds the file by name, and takes its turn at it by locks. This module is
 * also compiled into libfermata-nvtx.so. */
#ifndef FERMATA_NATIVE_RECORDING_TERMS_H
#define FERMATA_NATIVE_RECORDING_TERMS_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

/* Holds the absolute path of the recording. */
#define RECORDING_VARIABLE "FERMATA_RECORDING"

/* The right to change the file's length. It waits; false, with errno set, on a failure. */
bool recording_take_turn(int file);
void recording_end_turn(int file);

/* Marks the file as in use until its descriptor is closed and its last mapping is gone. To shorten
 * it meanwhile would crash whoever writes to it. */
bool recording_hold(int file);
bool recording_is_held(int file);

/* Equal for processes that share CLOCK_MONOTONIC. */
uint64_t recording_machine(void);

/* What turns CLOCK_MONOTONIC into Unix time, as of now. */
int64_t recording_clock_offset(void);

/* The rank that an MPI launcher or Slurm gave this process, or -1. */
int recording_rank(void);

static inline int64_t clock_nanoseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

#endif
