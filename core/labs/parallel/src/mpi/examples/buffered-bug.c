// Both of a pair send first. It works while the messages
// are short enough to be buffered: try N = 20000.
#include <mpi.h>
#include <stdio.h>
#define N 4

int main(int argc, char** argv) {
  int rank, own[N] = {0}, theirs[N];
  MPI_Comm all = MPI_COMM_WORLD;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(all, &rank);
  own[0] = 10 + rank;
  MPI_Send(own, N, MPI_INT, rank ^ 1, 0, all);
  MPI_Recv(theirs, N, MPI_INT, rank ^ 1, 0, all,
           MPI_STATUS_IGNORE);
  printf("rank %d got %d\n", rank, theirs[0]);
  MPI_Finalize();
}
