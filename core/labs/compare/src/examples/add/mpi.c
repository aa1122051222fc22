// Rank 0 deals out m elements to each rank.
void solve(int n, Array x, Array y, Array z) {
  int m = (n + ranks - 1) / ranks;
  Array u = zeros(), v = zeros(), w = zeros();
  MPI_Scatter(x, m, F64, u, m, F64, 0, ALL);
  MPI_Scatter(y, m, F64, v, m, F64, 0, ALL);
  for (int i = 0; i < m; i++)
    w[i] = u[i] + v[i];
  MPI_Gather(w, m, F64, z, m, F64, 0, ALL);
}
