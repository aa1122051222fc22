// Four elements at once, then the rest.
void solve(int n, Array x, Array y, Array z) {
  int i = 0, whole = n - n % 4;
  for (; i < whole; i += 4) {
    __m256d u = _mm256_loadu_pd(x + i);
    __m256d v = _mm256_loadu_pd(y + i);
    _mm256_storeu_pd(z + i, _mm256_add_pd(u, v));
  }
  for (; i < n; i++) z[i] = x[i] + y[i];
}
