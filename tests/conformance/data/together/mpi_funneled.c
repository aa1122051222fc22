// A stencil whose master thread swaps the edges, while the whole team updates the cells.
#include <mpi.h>
#include <omp.h>
#include <stdio.h>

#define CELLS 64

int main(int argc, char** argv) {
  int rank, size, provided, level, is_main;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Query_thread(&level);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int left = (rank + size - 1) % size, right = (rank + 1) % size, mains = 0;
  long old[CELLS + 2], next[CELLS + 2], sum = 0, total;
  for (int i = 1; i <= CELLS; i++) old[i] = rank * CELLS + i;

#pragma omp parallel private(is_main) reduction(+ : mains)
  {
    MPI_Is_thread_main(&is_main);
    mains += is_main;
    for (int round = 0; round < 5; round++) {
#pragma omp master
      {
        MPI_Sendrecv(old + 1, 1, MPI_LONG, left, 0, old + CELLS + 1, 1, MPI_LONG, right, 0,
                     MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Sendrecv(old + CELLS, 1, MPI_LONG, right, 1, old, 1, MPI_LONG, left, 1, MPI_COMM_WORLD,
                     MPI_STATUS_IGNORE);
      }
#pragma omp barrier
#pragma omp for schedule(dynamic, 8)
      for (int i = 1; i <= CELLS; i++) next[i] = (old[i - 1] + 2 * old[i] + 3 * old[i + 1]) % 1009;
#pragma omp for
      for (int i = 1; i <= CELLS; i++) old[i] = next[i];
    }
#pragma omp for reduction(+ : sum)
    for (int i = 1; i <= CELLS; i++) sum += old[i];
  }
  MPI_Reduce(&sum, &total, 1, MPI_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0) printf("%ld, level %d and %d, %d main\n", total, provided, level, mains);
  MPI_Finalize();
  return 0;
}
