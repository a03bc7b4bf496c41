#include "support/faulty_host.h"

#include "support/check.h"

static bool strikes(FaultyHost *faulty, Fault fault)
{
    if (faulty->fault != fault)
        return false;
    int64_t left = atomic_fetch_sub(&faulty->calls_left, 1);
    return left == 0 || (left < 0 && faulty->is_lasting);
}

static void *reallocate(Host *host, void *block, size_t size)
{
    FaultyHost *faulty = (FaultyHost *)host;
    if (size && size != faulty->spared_size && strikes(faulty, FAULT_ALLOCATION))
        return NULL;
    faulty->held += (size != 0) - (block != NULL);
    return faulty->real.reallocate(host, block, size);
}

static Status open_spill(Host *host, Spill **spill)
{
    FaultyHost *faulty = (FaultyHost *)host;
    if (strikes(faulty, FAULT_SPILL_WRITE))
        return fault_status(FAULT_SPILL_WRITE);
    TRY(faulty->real.open_spill(host, spill));
    faulty->held++;
    return STATUS_OK;
}

static void close_spill(Host *host, Spill *spill)
{
    FaultyHost *faulty = (FaultyHost *)host;
    faulty->held--;
    faulty->real.close_spill(host, spill);
}

static Status write_spill(Host *host, Spill *spill, const void *bytes, uint32_t size, Blob *blob)
{
    FaultyHost *faulty = (FaultyHost *)host;
    if (strikes(faulty, FAULT_SPILL_WRITE))
        return fault_status(FAULT_SPILL_WRITE);
    return faulty->real.write_spill(host, spill, bytes, size, blob);
}

static Status read_spill(Host *host, Spill *spill, Blob blob, void *bytes)
{
    FaultyHost *faulty = (FaultyHost *)host;
    if (strikes(faulty, FAULT_SPILL_READ))
        return fault_status(FAULT_SPILL_READ);
    return faulty->real.read_spill(host, spill, blob, bytes);
}

void faulty_host_init(FaultyHost *faulty, size_t thread_count)
{
    *faulty = (FaultyHost){.fault = FAULT_NONE};
    native_host_init(&faulty->native, (HostOptions){.thread_count = thread_count});
    Host *host = &faulty->native.host;
    faulty->real = *host;
    host->reallocate = reallocate;
    host->open_spill = open_spill;
    host->close_spill = close_spill;
    host->write_spill = write_spill;
    host->read_spill = read_spill;
}

void faulty_host_free(FaultyHost *faulty)
{
    native_host_free(&faulty->native);
    CHECK_EQUAL(faulty->held, 0);
}

void faulty_host_arm(FaultyHost *faulty, Fault fault, int64_t skipped)
{
    faulty->fault = fault;
    faulty->calls_left = skipped;
}

bool faulty_host_disarm(FaultyHost *faulty)
{
    faulty->fault = FAULT_NONE;
    return faulty->calls_left < 0;
}

Status fault_status(Fault fault)
{
    static const Status statuses[] = {
        [FAULT_NONE] = STATUS_OK,
        [FAULT_ALLOCATION] = STATUS_NO_MEMORY,
        [FAULT_SPILL_WRITE] = STATUS_SPILL_FULL,
        [FAULT_SPILL_READ] = STATUS_SPILL_FAILED,
    };
    return statuses[fault];
}
