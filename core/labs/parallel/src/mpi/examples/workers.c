// Rank 0 gives the next job to whichever worker answers first.
#include <mpi.h>
#include <stdio.h>
#define JOBS 8

int count_primes(int job) {
  int found = 0;
  for (int n = 100 * job; n < 100 * job + 100; n++) {
    int d = 2;
    while (d * d <= n && n % d) d++;
    found += n > 1 && d * d > n;
  }
  return found;
}

int main(int argc, char** argv) {
  int rank, size, job = 0, found = 0, total = 0;
  MPI_Comm all = MPI_COMM_WORLD;
  MPI_Status status;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(all, &rank);
  MPI_Comm_size(all, &size);
  if (size == 1)
    while (job < JOBS) total += count_primes(job++);
  else if (rank == 0)
    for (; job < JOBS + size - 1; job++) {
      MPI_Recv(&found, 1, MPI_INT, MPI_ANY_SOURCE, 0, all,
               &status);
      MPI_Send(&job, 1, MPI_INT, status.MPI_SOURCE, 0, all);
      total += found;
    }
  else
    while (job < JOBS) {
      MPI_Send(&found, 1, MPI_INT, 0, 0, all);
      MPI_Recv(&job, 1, MPI_INT, 0, 0, all, &status);
      if (job < JOBS) found = count_primes(job);
    }
  if (rank == 0)
    printf("%d primes below %d\n", total, 100 * JOBS);
  MPI_Finalize();
}
