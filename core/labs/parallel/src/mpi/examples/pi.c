// Each rank sums some strips under 4 / (1 + x²).
#include <mpi.h>
#include <stdio.h>

int main(int argc, char** argv) {
  int rank, size, n = 0;
  double part = 0, pi;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (rank == 0) n = 4800;
  MPI_Bcast(&n, 1, MPI_INT, 0, MPI_COMM_WORLD);
  for (int i = rank; i < n; i += size) {
    double x = (i + 0.5) / n;
    part += 4 / (1 + x * x) / n;
  }
  MPI_Reduce(&part, &pi, 1, MPI_DOUBLE, MPI_SUM,
             0, MPI_COMM_WORLD);
  if (rank == 0) printf("pi is about %.8f\n", pi);
  MPI_Finalize();
}
