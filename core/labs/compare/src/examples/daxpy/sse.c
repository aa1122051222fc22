// Two elements at once, then the rest.
void solve(int n, Array x, Array y, Array z) {
  __m128d a = _mm_set1_pd(2.0);
  int i = 0, whole = n - n % 2;
  for (; i < whole; i += 2) {
    __m128d u = _mm_loadu_pd(x + i);
    __m128d v = _mm_loadu_pd(y + i);
    v = _mm_add_pd(_mm_mul_pd(a, u), v);
    _mm_storeu_pd(y + i, v);
  }
  for (; i < n; i++) y[i] = 2.0 * x[i] + y[i];
}
