// Two partial sums, one in each lane.
void solve(int n, Array x, Array y, Array z) {
  __m128d p = _mm_setzero_pd();
  int i = 0, whole = n - n % 2;
  for (; i < whole; i += 2)
    p = _mm_add_pd(p, _mm_loadu_pd(x + i));
  double s = p[0] + p[1];
  for (; i < n; i++) s += x[i];
  z[0] = s;
}
