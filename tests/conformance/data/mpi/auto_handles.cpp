// The predefined handles have the types of handles.
#include <algorithm>
#include <cstdio>
#include <mpi.h>

template <class T>
auto type_of() {
    if (sizeof(T) == 8) return MPI_DOUBLE_PRECISION;
    MPI_Datatype other = MPI_INTEGER;
    return other;
}

int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    int rank, sum;
    auto comm = MPI_COMM_WORLD;
    auto request = MPI_REQUEST_NULL;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_split(comm, rank % 2, rank, &comm);
    MPI_Iallreduce(&rank, &sum, 1, type_of<int>(), MPI_SUM, comm, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    if (rank == 1) printf("%d %d\n", sum, std::max(MPI_PROC_NULL, rank));
    MPI_Comm_free(&comm);
    MPI_Finalize();
}
