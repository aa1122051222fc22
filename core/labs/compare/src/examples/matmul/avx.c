// Four of a row at once, then the rest.
void solve(int n, Array x, Array y, Array z) {
  for (int i = 0; i < n; i++) {
    int j = 0;
    for (; j + 4 <= n; j += 4) {
      __m256d s = _mm256_setzero_pd();
      for (int k = 0; k < n; k++) {
        __m256d u = _mm256_set1_pd(x[i * n + k]);
        __m256d v = _mm256_loadu_pd(&y[k * n + j]);
        s = _mm256_add_pd(s, _mm256_mul_pd(u, v));
      }
      _mm256_storeu_pd(&z[i * n + j], s);
    }
    for (; j < n; j++)
      for (int k = 0; k < n; k++)
        z[i * n + j] += x[i * n + k] * y[k * n + j];
  }
}
