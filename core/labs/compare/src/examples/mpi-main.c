int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(ALL, &rank);
  MPI_Comm_size(ALL, &ranks);
  allocate(argv);
  if (rank == 0) fill();
  double start = MPI_Wtime();
  solve(n, x, y, z);
  if (rank == 0) {
    printf("%.0f ns\n", 1e9 * (MPI_Wtime() - start));
    show();
  }
  MPI_Finalize();
}
