// Every rank receives before it sends, so none ever sends.
#include <mpi.h>
#include <stdio.h>

int main(int argc, char** argv) {
  int rank, size, theirs;
  MPI_Comm all = MPI_COMM_WORLD;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(all, &rank);
  MPI_Comm_size(all, &size);
  int next = (rank + 1) % size;
  int last = (rank + size - 1) % size;
  MPI_Recv(&theirs, 1, MPI_INT, last, 0, all,
           MPI_STATUS_IGNORE);
  MPI_Send(&rank, 1, MPI_INT, next, 0, all);
  printf("rank %d got %d\n", rank, theirs);
  MPI_Finalize();
}
