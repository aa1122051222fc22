// gcc's built-in functions. Those on bits have bodies, so that they can give constants.

BOTH constexpr int __builtin_popcountl(unsigned long x) {
  x -= x >> 1 & 0x5555555555555555;
  x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
  return ((x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

BOTH constexpr int __builtin_clzl(unsigned long x) {
  x |= x >> 1;
  x |= x >> 2;
  x |= x >> 4;
  x |= x >> 8;
  x |= x >> 16;
  return __builtin_popcountl(~(x | x >> 32));
}

BOTH constexpr int __builtin_ctzl(unsigned long x) { return __builtin_popcountl(~x & (x - 1)); }

BOTH constexpr int __builtin_ffsl(long x) { return x ? __builtin_ctzl(x) + 1 : 0; }

BOTH constexpr int __builtin_parityl(unsigned long x) { return __builtin_popcountl(x) & 1; }

// A narrower number has fewer leading zeros.
#define OTHER_WIDTHS(name, fewer)                                                            \
  BOTH constexpr int __builtin_##name(unsigned x) { return __builtin_##name##l(x) - fewer; } \
  BOTH constexpr int __builtin_##name##ll(unsigned long long x) { return __builtin_##name##l(x); }
OTHER_WIDTHS(popcount, 0)
OTHER_WIDTHS(clz, 32)
OTHER_WIDTHS(ctz, 0)
OTHER_WIDTHS(ffs, 0)
OTHER_WIDTHS(parity, 0)
#undef OTHER_WIDTHS

BOTH constexpr unsigned short __builtin_bswap16(unsigned short x) { return x << 8 | x >> 8; }

BOTH constexpr unsigned __builtin_bswap32(unsigned x) {
  return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
}

BOTH constexpr unsigned long __builtin_bswap64(unsigned long x) {
  return (unsigned long)__builtin_bswap32(x) << 32 | __builtin_bswap32(x >> 32);
}

// The low 64 bits of the result are exact, and a double tells whether there are any more.
#define OVERFLOW(name, op)                                                   \
  template <class A, class B, class R>                                       \
  BOTH constexpr bool __builtin_##name##_overflow(A a, B b, R* result) {     \
    unsigned long low = (unsigned long)a op(unsigned long) b;                \
    *result = (R)low;                                                        \
    double lost = ((double)a op(double) b) - (double)*result;                \
    return (unsigned long)*result != low || lost > 0x1p62 || lost < -0x1p62; \
  }
OVERFLOW(add, +)
OVERFLOW(sub, -)
OVERFLOW(mul, *)
#undef OVERFLOW

BOTH constexpr long __builtin_expect(long value, long) { return value; }

BOTH void __builtin_prefetch(const void*, int = 0, int = 3) {}

BOTH void* __builtin_assume_aligned(const void* pointer, size_t, size_t = 0) {
  return (void*)pointer;
}

BOTH void __builtin_unreachable() { __assert_fail("__builtin_unreachable()"); }

BOTH void __builtin_trap() { __assert_fail("__builtin_trap()"); }

BOTH constexpr double __builtin_inf() { return HUGE_VAL; }

BOTH constexpr float __builtin_inff() { return HUGE_VALF; }

BOTH constexpr double __builtin_huge_val() { return HUGE_VAL; }

BOTH constexpr float __builtin_huge_valf() { return HUGE_VALF; }

BOTH constexpr double __builtin_nan(const char*) { return __not_a_number; }

BOTH constexpr float __builtin_nanf(const char*) { return __not_a_number; }

template <class T>
BOTH constexpr bool __builtin_isnan(T x) {
  return isnan(x);
}

// The machine knows these by the rest of their names.
BOTH double __builtin_sqrt(double);
BOTH float __builtin_sqrtf(float);
BOTH double __builtin_fabs(double);
BOTH float __builtin_fabsf(float);
BOTH void* __builtin_memcpy(void* to, const void* from, size_t size);
BOTH void* __builtin_memset(void* to, int byte, size_t size);
size_t __builtin_strlen(const char* text);

void __builtin_ia32_pause() {}
