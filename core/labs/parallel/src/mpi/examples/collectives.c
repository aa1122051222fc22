// Three collectives, each in log2(size) rounds of messages.
#include <mpi.h>
#include <stdio.h>

int main(int argc, char** argv) {
  int rank, size, all[256], own, sum;
  MPI_Comm world = MPI_COMM_WORLD;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(world, &rank);
  MPI_Comm_size(world, &size);
  if (rank == 0)
    for (int i = 0; i < size; i++) all[i] = i + 1;
  MPI_Scatter(all, 1, MPI_INT, &own, 1, MPI_INT, 0, world);
  MPI_Allreduce(&own, &sum, 1, MPI_INT, MPI_SUM, world);
  own = 100 * own / sum;
  MPI_Gather(&own, 1, MPI_INT, all, 1, MPI_INT, 0, world);
  if (rank == 0)
    for (int i = 0; i < size; i++)
      printf("%d is %d%% of %d\n", i + 1, all[i], sum);
  MPI_Finalize();
}
