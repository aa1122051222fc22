// One element at a time.
void solve(int n, Array x, Array y, Array z) {
  double s = 0;
  for (int i = 0; i < n; i++)
    s += x[i];
  z[0] = s;
}
