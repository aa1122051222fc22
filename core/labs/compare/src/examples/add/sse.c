// Two elements at once, then the rest.
void solve(int n, Array x, Array y, Array z) {
  int i = 0, whole = n - n % 2;
  for (; i < whole; i += 2) {
    __m128d u = _mm_loadu_pd(x + i);
    __m128d v = _mm_loadu_pd(y + i);
    _mm_storeu_pd(z + i, _mm_add_pd(u, v));
  }
  for (; i < n; i++) z[i] = x[i] + y[i];
}
