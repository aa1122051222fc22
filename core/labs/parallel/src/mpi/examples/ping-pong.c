// Measures the network: time = latency + bytes / bandwidth.
#include <mpi.h>
#include <stdio.h>

char ball[8000] = "ping";

int main(int argc, char** argv) {
  int rank;
  MPI_Comm all = MPI_COMM_WORLD;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(all, &rank);
  for (int n = 8; n <= 8000; n *= 10) {
    double start = MPI_Wtime();
    if (rank == 0) {
      MPI_Send(ball, n, MPI_CHAR, 1, 0, all);
      MPI_Recv(ball, n, MPI_CHAR, 1, 0, all, MPI_STATUS_IGNORE);
      double us = (MPI_Wtime() - start) / 2 * 1e6;
      printf("%4d bytes take %.1f us\n", n, us);
    } else if (rank == 1) {
      MPI_Recv(ball, n, MPI_CHAR, 0, 0, all, MPI_STATUS_IGNORE);
      MPI_Send(ball, n, MPI_CHAR, 0, 0, all);
    }
  }
  MPI_Finalize();
}
