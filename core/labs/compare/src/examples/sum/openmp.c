// Each thread adds up a share of its own.
void solve(int n, Array x, Array y, Array z) {
  double s = 0;
  #pragma omp parallel for \
      firstprivate(x) reduction(+:s)
  for (int i = 0; i < n; i++)
    s += x[i];
  z[0] = s;
}
