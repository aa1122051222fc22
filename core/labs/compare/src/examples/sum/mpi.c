// Rank 0 deals out m elements to each rank.
void solve(int n, Array x, Array y, Array z) {
  int m = (n + ranks - 1) / ranks;
  Array u = zeros();
  MPI_Scatter(x, m, F64, u, m, F64, 0, ALL);
  double s = 0;
  for (int i = 0; i < m; i++)
    s += u[i];
  MPI_Reduce(&s, z, 1, F64, MPI_SUM, 0, ALL);
}
