#include <immintrin.h>
#include <stdio.h>

int main(void) {
  _Alignas(16) float a[12];
  for (int i = 0; i < 12; i++) a[i] = i * i;

  // Each element's distance from the next.
  __m128 here = _mm_load_ps(a);
  // a + 1 is 4 bytes past a boundary: it needs loadu.
  __m128 next = _mm_load_ps(a + 1);
  _mm_store_ps(a, _mm_sub_ps(next, here));
  printf("%g %g %g %g\n", a[0], a[1], a[2], a[3]);
}
