// The types of <immintrin.h>, and its functions that are not single instructions. The platform
// declares the intrinsics after this.

#define VECTOR(name, type, bytes)                                         \
  struct alignas(bytes) name {                                            \
    type __lanes[bytes / sizeof(type)];                                   \
    type& operator[](int lane) { return __lanes[lane]; }                  \
    const type& operator[](int lane) const { return __lanes[lane]; }      \
  };
VECTOR(__m64, int, 8)
VECTOR(__m128, float, 16)
VECTOR(__m128d, double, 16)
VECTOR(__m128i, long long, 16)
VECTOR(__m256, float, 32)
VECTOR(__m256d, double, 32)
VECTOR(__m256i, long long, 32)
typedef __m128i __m128i_u;
typedef __m256i __m256i_u;

void* _mm_malloc(size_t size, size_t alignment) { return __malloc_aligned(size, alignment); }

void _mm_free(void* memory) { free(memory); }

void _mm_prefetch(const void*, int) {}

void _mm_empty() {}

void _mm_sfence() {}

void _mm_lfence() {}

void _mm_mfence() {}

void _mm_pause() {}

void _mm256_zeroupper() {}

unsigned long long __rdtsc() { return __now(); }

unsigned long long __rdtscp(unsigned* processor) {
  *processor = 0;
  return __now();
}
