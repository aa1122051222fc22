// Two of a row at once, then the rest.
void solve(int n, Array x, Array y, Array z) {
  for (int i = 0; i < n; i++) {
    int j = 0;
    for (; j + 2 <= n; j += 2) {
      __m128d s = _mm_setzero_pd();
      for (int k = 0; k < n; k++) {
        __m128d u = _mm_set1_pd(x[i * n + k]);
        __m128d v = _mm_loadu_pd(&y[k * n + j]);
        s = _mm_add_pd(s, _mm_mul_pd(u, v));
      }
      _mm_storeu_pd(&z[i * n + j], s);
    }
    for (; j < n; j++)
      for (int k = 0; k < n; k++)
        z[i * n + j] += x[i * n + k] * y[k * n + j];
  }
}
