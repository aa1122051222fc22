// MPI moves bytes, and converts nothing.
#include <mpi.h>
#include <stdio.h>

int main(int argc, char** argv) {
  int rank, got;
  float half = 0.5;
  MPI_Comm all = MPI_COMM_WORLD;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(all, &rank);
  if (rank == 0) MPI_Send(&half, 1, MPI_FLOAT, 1, 0, all);
  if (rank == 1) {
    MPI_Recv(&got, 1, MPI_INT, 0, 0, all, MPI_STATUS_IGNORE);
    printf("got %d\n", got);
  }
  MPI_Finalize();
}
