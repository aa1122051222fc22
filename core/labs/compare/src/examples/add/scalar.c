// One element at a time.
void solve(int n, Array x, Array y, Array z) {
  for (int i = 0; i < n; i++)
    z[i] = x[i] + y[i];
}
