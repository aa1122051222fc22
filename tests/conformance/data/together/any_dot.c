// Intrinsics, GCC's operators on vectors, and OpenMP around them.
#include <immintrin.h>
#include <omp.h>
#include <stdio.h>

#define N 1024
float a[N], b[N];

int main(void) {
  for (int i = 0; i < N; i++) a[i] = i % 7, b[i] = i % 5;
  float total = 0;
#pragma omp parallel reduction(+ : total)
  {
    __m128 sum = _mm_setzero_ps();
#pragma omp for
    for (int i = 0; i < N; i += 4) {
      __m128 scaled = 2.0f * _mm_loadu_ps(a + i) + 1.0f;
      _mm_storeu_ps(a + i, scaled);
      sum += scaled * _mm_loadu_ps(b + i);
    }
    total += sum[0] + sum[1] + sum[2] + sum[3];
  }
  printf("%g %g on %d threads\n", total, a[N - 1], omp_get_max_threads());

  __m128 v = _mm_set_ps(4, 3, 2, 0);
  v *= 3.0f;
  v = -v / 2.0f;
  printf("%g %g %g\n", v[0], v[1], v[3]);
  __m128i bits = (_mm_set1_epi32(12) & 10) + 1;
  bits ^= _mm_set1_epi32(1);
  printf("%d %d %d\n", _mm_extract_epi32(bits, 0), _mm_extract_epi32(bits, 1), _mm_popcnt_u32(255));
  _Alignas(16) float row[4] = {1, 2, 3, 4};
  _mm_storer_ps(row, _mm_loadr_ps(row) + _mm_load_ps(row) * 10.0f);
  printf("%g %g\n", row[0], row[3]);
  return 0;
}
