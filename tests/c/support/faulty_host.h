/* faulty_host.h: the native Host, counting what is held and failing one call on demand. */
#ifndef FERMATA_TESTS_FAULTY_HOST_H
#define FERMATA_TESTS_FAULTY_HOST_H

#include <stdatomic.h>

#include "native/native_host.h"

typedef enum Fault {
    FAULT_NONE,
    FAULT_ALLOCATION,
    FAULT_SPILL_WRITE, /* opening a spill counts as one */
    FAULT_SPILL_READ,
} Fault;

typedef struct FaultyHost {
    NativeHost native;
    Host real;
    Fault fault;
    bool is_lasting;    /* every call after the one that failed fails too */
    size_t spared_size; /* allocations of this size neither count nor fail */
    _Atomic int64_t calls_left;
    _Atomic int64_t held; /* blocks and spills */
} FaultyHost;

void faulty_host_init(FaultyHost *faulty, size_t thread_count);
/* Checks that everything was given back. */
void faulty_host_free(FaultyHost *faulty);

/* Lets `skipped` calls of the kind pass, fails the next, and lets the rest pass. */
void faulty_host_arm(FaultyHost *faulty, Fault fault, int64_t skipped);
/* Whether the fault came about. */
bool faulty_host_disarm(FaultyHost *faulty);

Status fault_status(Fault fault);

#endif
