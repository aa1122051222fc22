// One element at a time.
void solve(int n, Array x, Array y, Array z) {
  for (int i = 0; i < n; i++)
    y[i] = 2.0 * x[i] + y[i];
}
