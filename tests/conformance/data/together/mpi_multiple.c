// Every thread sends and receives at once, and reduces over a communicator of its own.
#include <mpi.h>
#include <omp.h>
#include <stdio.h>

#define THREADS 4

int main(int argc, char** argv) {
  int rank, size, provided, sums[THREADS];
  MPI_Comm own[THREADS];
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  for (int i = 0; i < THREADS; i++) MPI_Comm_dup(MPI_COMM_WORLD, own + i);

#pragma omp parallel num_threads(THREADS)
  {
    int thread = omp_get_thread_num(), value = 10 * rank + thread;
    for (int round = 0; round < 3; round++) {
      if (thread % 2)
        MPI_Ssend(&value, 1, MPI_INT, (rank + 1) % size, thread - 1, MPI_COMM_WORLD);
      else
        MPI_Recv(&value, 1, MPI_INT, MPI_ANY_SOURCE, thread, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      value += round * rank;
    }
    MPI_Request request;
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_MAX, own[thread]);
    MPI_Iallreduce(&value, sums + thread, 1, MPI_INT, MPI_SUM, own[thread], &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
  if (rank == 0) printf("%d %d %d %d\n", sums[0], sums[1], sums[2], sums[3]);
  MPI_Finalize();
  return 0;
}
