// Each rank gets some rows of x, and all of y.
void solve(int n, Array x, Array y, Array z) {
  int rows = (n + ranks - 1) / ranks, m = rows * n;
  Array u = zeros(), w = zeros();
  MPI_Scatter(x, m, F64, u, m, F64, 0, ALL);
  MPI_Bcast(y, n * n, F64, 0, ALL);
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < n; j++) {
      double s = 0;
      for (int k = 0; k < n; k++)
        s += u[i * n + k] * y[k * n + j];
      w[i * n + j] = s;
    }
  MPI_Gather(w, m, F64, z, m, F64, 0, ALL);
}
