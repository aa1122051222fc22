#include <immintrin.h>
#include <stdio.h>
#include <string.h>
float m[4][4], t[4][4], u[4][4];

void transpose_packed(void) {
  __m128 a = _mm_loadu_ps(m[0]), b = _mm_loadu_ps(m[1]);
  __m128 c = _mm_loadu_ps(m[2]), d = _mm_loadu_ps(m[3]);
  __m128 ab01 = _mm_unpacklo_ps(a, b);
  __m128 cd01 = _mm_unpacklo_ps(c, d);
  __m128 ab23 = _mm_unpackhi_ps(a, b);
  __m128 cd23 = _mm_unpackhi_ps(c, d);
  _mm_storeu_ps(t[0], _mm_movelh_ps(ab01, cd01));
  _mm_storeu_ps(t[1], _mm_movehl_ps(cd01, ab01));
  _mm_storeu_ps(t[2], _mm_movelh_ps(ab23, cd23));
  _mm_storeu_ps(t[3], _mm_movehl_ps(cd23, ab23));
}

void transpose_scalar(void) {
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++) u[j][i] = m[i][j];
}

int main(void) {
  for (int i = 0; i < 16; i++) m[i / 4][i % 4] = i + 1;
  transpose_packed();
  transpose_scalar();
  for (int i = 0; i < 16; i++)
    printf(i % 4 < 3 ? "%2g " : "%2g\n", t[i / 4][i % 4]);
  puts(memcmp(t, u, sizeof t) ? "differ" : "same");
}
