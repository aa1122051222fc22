// Rank 0 deals out m elements to each rank.
void solve(int n, Array x, Array y, Array z) {
  int m = (n + ranks - 1) / ranks;
  Array u = zeros(), v = zeros();
  MPI_Scatter(x, m, F64, u, m, F64, 0, ALL);
  MPI_Scatter(y, m, F64, v, m, F64, 0, ALL);
  for (int i = 0; i < m; i++)
    v[i] = 2.0 * u[i] + v[i];
  MPI_Gather(v, m, F64, y, m, F64, 0, ALL);
}
