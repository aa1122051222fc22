// The threads take turns to call MPI.
#include <mpi.h>
#include <stdio.h>

int main(int argc, char** argv) {
  int rank, size, provided, sum = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
#pragma omp parallel for
  for (int i = 0; i < 8; i++) {
    int value = rank + i, total;
#pragma omp critical
    {
      MPI_Allreduce(&value, &total, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
      sum += total;
    }
  }
  if (rank == 0) printf("%d\n", sum);
  MPI_Finalize();
  return 0;
}
