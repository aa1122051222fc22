#include <immintrin.h>
#include <stdio.h>
#define N 256
float a[N], b[N];

float dot_packed(void) {
  __m256 sum = _mm256_setzero_ps();
  for (int i = 0; i < N; i += 8) {
    __m256 x = _mm256_loadu_ps(a + i);
    __m256 y = _mm256_loadu_ps(b + i);
    sum = _mm256_fmadd_ps(x, y, sum);
  }
  // Eight partial sums become four, two and one.
  __m128 low = _mm256_castps256_ps128(sum);
  __m128 high = _mm256_extractf128_ps(sum, 1);
  __m128 part = _mm_add_ps(low, high);
  part = _mm_hadd_ps(part, part);
  part = _mm_hadd_ps(part, part);
  return _mm_cvtss_f32(part);
}

float dot_scalar(void) {
  float sum = 0;
  for (int i = 0; i < N; i++) sum += a[i] * b[i];
  return sum;
}

int main(void) {
  for (int i = 0; i < N; i++) {
    a[i] = i % 9 + 1;
    b[i] = i % 4 + 0.5f;
  }
  printf("packed %g\n", dot_packed());
  printf("scalar %g\n", dot_scalar());
}
