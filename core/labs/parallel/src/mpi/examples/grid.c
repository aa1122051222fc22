// Rank 0 deals out the columns of a matrix with a derived type.
// Then the even ranks and the odd ranks each add up their own.
#include <mpi.h>
#include <stdio.h>

int main(int argc, char** argv) {
  int rank, size, column[3], sum[3];
  MPI_Datatype strided, step;
  MPI_Comm all = MPI_COMM_WORLD, half;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(all, &rank);
  MPI_Comm_size(all, &size);
  int m[3 * size];
  if (rank == 0)
    for (int i = 0; i < 3 * size; i++) m[i] = i;
  MPI_Type_vector(3, 1, size, MPI_INT, &strided);
  MPI_Type_create_resized(strided, 0, sizeof(int), &step);
  MPI_Type_commit(&step);
  MPI_Scatter(m, 1, step, column, 3, MPI_INT, 0, all);
  MPI_Comm_split(all, rank % 2, rank, &half);
  MPI_Reduce(column, sum, 3, MPI_INT, MPI_SUM, 0, half);
  if (rank < 2)
    printf("%s columns: %d %d %d\n", rank ? "odd" : "even",
           sum[0], sum[1], sum[2]);
  MPI_Finalize();
}
