// Four partial sums, one in each lane.
void solve(int n, Array x, Array y, Array z) {
  __m256d p = _mm256_setzero_pd();
  int i = 0, whole = n - n % 4;
  for (; i < whole; i += 4)
    p = _mm256_add_pd(p, _mm256_loadu_pd(x + i));
  double s = p[0] + p[1] + p[2] + p[3];
  for (; i < n; i++) s += x[i];
  z[0] = s;
}
