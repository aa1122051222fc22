// Each thread takes a share of the loop.
void solve(int n, Array x, Array y, Array z) {
  #pragma omp parallel for \
      firstprivate(x, y)
  for (int i = 0; i < n; i++)
    y[i] = 2.0 * x[i] + y[i];
}
