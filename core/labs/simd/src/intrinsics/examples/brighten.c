#include <immintrin.h>
#include <stdio.h>
#include <string.h>
#define N (32 * 32)
unsigned char image[N], packed[N], scalar[N];

// Try _mm_add_epi8: bright pixels wrap to black.
void brighten_packed(void) {
  __m128i more = _mm_set1_epi8(100);
  for (int i = 0; i < N; i += 16) {
    __m128i old = _mm_loadu_si128((__m128i*)&image[i]);
    __m128i lit = _mm_adds_epu8(old, more);
    _mm_storeu_si128((__m128i*)&packed[i], lit);
  }
}

void brighten_scalar(void) {
  for (int i = 0; i < N; i++) {
    int lit = image[i] + 100;
    scalar[i] = lit > 255 ? 255 : lit;
  }
}

int main(void) {
  for (int i = 0; i < N; i++) {
    int x = i % 32 - 16, y = i / 32 - 16;
    image[i] = 250 - (3 * x * x + y * y) / 5;
  }
  brighten_packed();
  brighten_scalar();
  puts(memcmp(packed, scalar, N) ? "differ" : "same");
}
