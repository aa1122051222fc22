// A token goes round, and each rank adds its number.
#include <mpi.h>
#include <stdio.h>

int main(int argc, char** argv) {
  int rank, size, token = 100;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int next = (rank + 1) % size;
  int last = (rank + size - 1) % size;
  if (rank == 0)
    MPI_Send(&token, 1, MPI_INT, next, 0, MPI_COMM_WORLD);
  MPI_Recv(&token, 1, MPI_INT, last, 0, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  printf("rank %d has %d\n", rank, token);
  token += rank;
  if (rank != 0)
    MPI_Send(&token, 1, MPI_INT, next, 0, MPI_COMM_WORLD);
  MPI_Finalize();
}
