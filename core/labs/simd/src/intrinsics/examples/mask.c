#include <immintrin.h>
#include <stdio.h>
#define N 256
int a[N];

// Lanes cannot branch. A compare makes a mask, and
// the mask turns the unwanted lanes into zeros.
int sum_packed(void) {
  __m128i limit = _mm_set1_epi32(50);
  __m128i sum = _mm_setzero_si128();
  for (int i = 0; i < N; i += 4) {
    __m128i x = _mm_loadu_si128((__m128i*)&a[i]);
    __m128i mask = _mm_cmpgt_epi32(x, limit);
    __m128i kept = _mm_and_si128(x, mask);
    sum = _mm_add_epi32(sum, kept);
  }
  int* lane = (int*)&sum;
  return lane[0] + lane[1] + lane[2] + lane[3];
}

int sum_scalar(void) {
  int sum = 0;
  for (int i = 0; i < N; i++)
    if (a[i] > 50) sum += a[i];
  return sum;
}

int main(void) {
  for (int i = 0; i < N; i++) a[i] = (i * 61 + 7) % 100;
  printf("packed %d\n", sum_packed());
  printf("scalar %d\n", sum_scalar());
}
