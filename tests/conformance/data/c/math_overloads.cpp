// With <cmath> alone, the overloads are in std, and the plain names are C's.
#include <cmath>
#include <cstdio>
#include <cstdlib>

static_assert(__builtin_popcount(255) == 8 && __builtin_clz(1) == 31 && __builtin_ctzll(1ull << 40) == 40, "");

int main() {
  float f = 2;
  double d = -1.5;
  long double l = 2;
  printf("%zu %zu %zu %zu\n", sizeof sqrt(f), sizeof std::sqrt(f), sizeof std::sqrt(2), sizeof std::sqrt(l));
  printf("%zu %zu %zu %zu\n", sizeof pow(f, f), sizeof std::pow(f, f), sizeof std::pow(f, 2), sizeof std::pow(2, l));
  printf("%d %g %ld %g\n", abs(d), std::abs(d), std::abs(-5000000000), std::fmax(1, 2.5f));

  int exponent, quotient;
  double whole, fraction = std::frexp(48.0, &exponent), rest = std::remquo(d * 9, 4.0, &quotient);
  printf("%g %d %g %d %g\n", fraction, exponent, rest, quotient, std::modf(d, &whole));
  printf("%ld %lld %d %g %g\n", std::lround(d), std::llrint(2.5f), std::ilogb(1e-310), std::logb(f), std::scalbn(f, 3));
  printf("%a %a %a\n", std::nextafter(f, 3.0f), std::nextafter(d, 0.0), std::nextafter(0.0, d));
  printf("%d %d %d %d %d\n", std::isnan(NAN), std::isinf(1e4000L), std::isfinite(f), std::signbit(-0.0), std::isnormal(1e-40f));

  unsigned bits = 0x00f01230;
  printf("%d %d %d %d %x\n", __builtin_clz(bits), __builtin_ctz(bits), __builtin_ffs(bits), __builtin_parity(bits), __builtin_bswap32(bits));
  int narrow;
  long wide;
  printf("%d ", __builtin_add_overflow(2147483647, 1, &narrow));
  printf("%d ", __builtin_mul_overflow(1l << 32, 1l << 32, &wide));
  printf("%d ", __builtin_mul_overflow(-(1l << 31), 1l << 32, &wide));
  printf("%d\n", __builtin_sub_overflow(0u, 1u, &bits));
  if (__builtin_expect(bits == 0, 0)) __builtin_unreachable();
}
