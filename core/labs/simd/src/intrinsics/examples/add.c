#include <immintrin.h>
#include <stdio.h>
#define N 103  // 25 vectors of 4, and 3 left over
float a[N], b[N], c[N], d[N];

void add_packed(void) {
  int i = 0;
  for (; i + 4 <= N; i += 4) {
    __m128 x = _mm_loadu_ps(a + i);
    __m128 y = _mm_loadu_ps(b + i);
    __m128 sum = _mm_add_ps(x, y);
    _mm_storeu_ps(c + i, sum);
  }
  for (; i < N; i++) c[i] = a[i] + b[i];
}

void add_scalar(void) {
  for (int i = 0; i < N; i++) d[i] = a[i] + b[i];
}

int main(void) {
  for (int i = 0; i < N; i++) {
    a[i] = i + 1;
    b[i] = 10 * (i + 1);
  }
  add_packed();
  add_scalar();
  int same = 0;
  for (int i = 0; i < N; i++) same += c[i] == d[i];
  printf("%d of %d sums agree\n", same, N);
}
