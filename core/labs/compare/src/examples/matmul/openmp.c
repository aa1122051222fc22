// Each thread takes a share of the rows.
void solve(int n, Array x, Array y, Array z) {
  #pragma omp parallel for \
      firstprivate(n, x, y, z)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double s = 0;
      for (int k = 0; k < n; k++)
        s += x[i * n + k] * y[k * n + j];
      z[i * n + j] = s;
    }
}
