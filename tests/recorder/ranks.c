/* ranks.c: each rank passes a token on to the next, so their ranges have a known order. */
#include "scenarios/scenario.h"

#include <mpi.h>

int main(int argc, char **argv)
{
    int rank;
    int size;
    int token = 0;
    nvtxRangePushA("MPI_Init");
    MPI_Init(&argc, &argv);
    nvtxRangePop();
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (rank > 0)
        MPI_Recv(&token, 1, MPI_INT, rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);

    char name[32];
    snprintf(name, sizeof name, "turn %d", token++);
    nvtxRangeEnd(nvtxRangeStartA(name));

    if (rank + 1 < size)
        MPI_Send(&token, 1, MPI_INT, rank + 1, 0, MPI_COMM_WORLD);
    nvtxDomainHandle_t domain = nvtxDomainCreateA("solver");
    nvtxEventAttributes_t step = event("step");
    for (int i = 0; i < 5000; i++) {
        nvtxDomainRangePushEx(domain, &step);
        nvtxDomainRangePop(domain);
    }
    return MPI_Finalize();
}
