// Each thread takes a share of the loop.
void solve(int n, Array x, Array y, Array z) {
  #pragma omp parallel for \
      firstprivate(x, y, z)
  for (int i = 0; i < n; i++)
    z[i] = x[i] + y[i];
}
