// Four elements at once, then the rest.
void solve(int n, Array x, Array y, Array z) {
  __m256d a = _mm256_set1_pd(2.0);
  int i = 0, whole = n - n % 4;
  for (; i < whole; i += 4) {
    __m256d u = _mm256_loadu_pd(x + i);
    __m256d v = _mm256_loadu_pd(y + i);
    v = _mm256_add_pd(_mm256_mul_pd(a, u), v);
    _mm256_storeu_pd(y + i, v);
  }
  for (; i < n; i++) y[i] = 2.0 * x[i] + y[i];
}
