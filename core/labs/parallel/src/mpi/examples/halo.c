// Heat spreads round a ring. Each rank works on its inner
// cells while those at the edges of its neighbours travel.
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#define CELLS 960

int main(int argc, char** argv) {
  int rank, size;
  double u[CELLS + 2] = {0}, v[CELLS + 2];
  MPI_Comm all = MPI_COMM_WORLD;
  MPI_Request r[4];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(all, &rank);
  MPI_Comm_size(all, &size);
  int n = (CELLS + rank) / size;
  int left = (rank + size - 1) % size;
  int right = (rank + 1) % size;
  if (rank == 0) u[1] = 64;
  for (int step = 0; step < 3; step++) {
    MPI_Irecv(&u[0], 1, MPI_DOUBLE, left, 0, all, &r[0]);
    MPI_Irecv(&u[n + 1], 1, MPI_DOUBLE, right, 1, all, &r[1]);
    MPI_Isend(&u[n], 1, MPI_DOUBLE, right, 0, all, &r[2]);
    MPI_Isend(&u[1], 1, MPI_DOUBLE, left, 1, all, &r[3]);
    for (int i = 2; i < n; i++)
      v[i] = (u[i - 1] + 2 * u[i] + u[i + 1]) / 4;
    MPI_Waitall(4, r, MPI_STATUSES_IGNORE);
    v[1] = (u[0] + 2 * u[1] + u[2]) / 4;
    v[n] = (u[n - 1] + 2 * u[n] + u[n + 1]) / 4;
    memcpy(u + 1, v + 1, n * sizeof(double));
  }
  if (rank == size - 1)
    printf("the last cells: %g %g %g\n",
           u[n - 2], u[n - 1], u[n]);
  MPI_Finalize();
}
