// Sums a series in long double, whose last digits a double would lose.
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Type_size(MPI_LONG_DOUBLE, &size);
    long double step = rank ? 0 : 0x1p-60L, own[2], sum[2], most, all[4];
    MPI_Bcast(&step, 1, MPI_LONG_DOUBLE, 0, MPI_COMM_WORLD);
    own[0] = 1 + rank * step;
    own[1] = -rank;
    MPI_Reduce(own, sum, 2, MPI_LONG_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    MPI_Allreduce(own, &most, 1, MPI_LONG_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    MPI_Gather(own, 1, MPI_LONG_DOUBLE, all, 1, MPI_LONG_DOUBLE, 0, MPI_COMM_WORLD);
    if (rank == 0) printf("%d %.20Lf %Lg %.20Lf %.20Lf\n", size, sum[0], sum[1], most, all[2]);
    MPI_Finalize();
    return 0;
}
