// The macros of <immintrin.h>.

// C's and Microsoft's ways of asking for alignment.
#ifdef __cplusplus
#define _Alignas alignas
#endif
#define __declspec(what) __declspec_##what
#define __declspec_align(bytes) __attribute__((aligned(bytes)))
#define _aligned_malloc _mm_malloc
#define _aligned_free _mm_free

#define _MM_SHUFFLE(z, y, x, w) ((z) << 6 | (y) << 4 | (x) << 2 | (w))
#define _MM_SHUFFLE2(y, x) ((y) << 1 | (x))
#define _MM_TRANSPOSE4_PS(a, b, c, d)    \
  do {                                   \
    __m128 __ab = _mm_unpacklo_ps(a, b); \
    __m128 __cd = _mm_unpacklo_ps(c, d); \
    __m128 __AB = _mm_unpackhi_ps(a, b); \
    __m128 __CD = _mm_unpackhi_ps(c, d); \
    (a) = _mm_movelh_ps(__ab, __cd);     \
    (b) = _mm_movehl_ps(__cd, __ab);     \
    (c) = _mm_movelh_ps(__AB, __CD);     \
    (d) = _mm_movehl_ps(__CD, __AB);     \
  } while (0)

// These are several instructions each.
#define _mm_test_all_ones(v) _mm_testc_si128(v, _mm_set1_epi32(-1))
#define _mm_loadr_ps(p) _mm_reversed(_mm_load_ps(p))
#define _mm_storer_ps(p, v) _mm_store_ps(p, _mm_reversed(v))
#define _mm256_extract_epi8(v, k) _mm_extract_epi8(_mm256_extractf128_si256(v, (k) >> 4), (k) & 15)
#define _mm256_extract_epi16(v, k) _mm_extract_epi16(_mm256_extractf128_si256(v, (k) >> 3), (k) & 7)
#define _mm256_extract_epi32(v, k) _mm_extract_epi32(_mm256_extractf128_si256(v, (k) >> 2), (k) & 3)
#define _mm256_extract_epi64(v, k) _mm_extract_epi64(_mm256_extractf128_si256(v, (k) >> 1), (k) & 1)
#define _mm256_insert_epi8(v, x, k)                                                               \
  _mm256_insertf128_si256(v, _mm_insert_epi8(_mm256_extractf128_si256(v, (k) >> 4), x, (k) & 15), \
                          (k) >> 4)
#define _mm256_insert_epi16(v, x, k)                                                              \
  _mm256_insertf128_si256(v, _mm_insert_epi16(_mm256_extractf128_si256(v, (k) >> 3), x, (k) & 7), \
                          (k) >> 3)
#define _mm256_insert_epi32(v, x, k)                                                              \
  _mm256_insertf128_si256(v, _mm_insert_epi32(_mm256_extractf128_si256(v, (k) >> 2), x, (k) & 3), \
                          (k) >> 2)
#define _mm256_insert_epi64(v, x, k)                                                              \
  _mm256_insertf128_si256(v, _mm_insert_epi64(_mm256_extractf128_si256(v, (k) >> 1), x, (k) & 1), \
                          (k) >> 1)

#define _mm_popcnt_u32 __builtin_popcount
#define _mm_popcnt_u64(x) ((long long)__builtin_popcountll(x))

#define _CMP_EQ_OQ 0
#define _CMP_LT_OS 1
#define _CMP_LE_OS 2
#define _CMP_UNORD_Q 3
#define _CMP_NEQ_UQ 4
#define _CMP_NLT_US 5
#define _CMP_NLE_US 6
#define _CMP_ORD_Q 7
#define _CMP_EQ_UQ 8
#define _CMP_NGE_US 9
#define _CMP_NGT_US 10
#define _CMP_FALSE_OQ 11
#define _CMP_NEQ_OQ 12
#define _CMP_GE_OS 13
#define _CMP_GT_OS 14
#define _CMP_TRUE_UQ 15
#define _CMP_EQ_OS 16
#define _CMP_LT_OQ 17
#define _CMP_LE_OQ 18
#define _CMP_UNORD_S 19
#define _CMP_NEQ_US 20
#define _CMP_NLT_UQ 21
#define _CMP_NLE_UQ 22
#define _CMP_ORD_S 23
#define _CMP_EQ_US 24
#define _CMP_NGE_UQ 25
#define _CMP_NGT_UQ 26
#define _CMP_FALSE_OS 27
#define _CMP_NEQ_OS 28
#define _CMP_GE_OQ 29
#define _CMP_GT_OQ 30
#define _CMP_TRUE_US 31

#define _SIDD_UBYTE_OPS 0
#define _SIDD_UWORD_OPS 1
#define _SIDD_SBYTE_OPS 2
#define _SIDD_SWORD_OPS 3
#define _SIDD_CMP_EQUAL_ANY 0
#define _SIDD_CMP_RANGES 4
#define _SIDD_CMP_EQUAL_EACH 8
#define _SIDD_CMP_EQUAL_ORDERED 12
#define _SIDD_POSITIVE_POLARITY 0
#define _SIDD_NEGATIVE_POLARITY 16
#define _SIDD_MASKED_POSITIVE_POLARITY 32
#define _SIDD_MASKED_NEGATIVE_POLARITY 48
#define _SIDD_LEAST_SIGNIFICANT 0
#define _SIDD_MOST_SIGNIFICANT 64
#define _SIDD_BIT_MASK 0
#define _SIDD_UNIT_MASK 64

#define _MM_FROUND_TO_NEAREST_INT 0
#define _MM_FROUND_TO_NEG_INF 1
#define _MM_FROUND_TO_POS_INF 2
#define _MM_FROUND_TO_ZERO 3
#define _MM_FROUND_CUR_DIRECTION 4
#define _MM_FROUND_RAISE_EXC 0
#define _MM_FROUND_NO_EXC 8
#define _MM_FROUND_NINT 0
#define _MM_FROUND_FLOOR 1
#define _MM_FROUND_CEIL 2
#define _MM_FROUND_TRUNC 3
#define _MM_FROUND_RINT 4
#define _MM_FROUND_NEARBYINT 12

#define _MM_HINT_NTA 0
#define _MM_HINT_T2 1
#define _MM_HINT_T1 2
#define _MM_HINT_T0 3
