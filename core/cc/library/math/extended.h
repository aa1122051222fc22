// The functions of <math.h> for long double that take numbers apart, round them and find roots.
//
// Where a step would lose digits, it keeps a number as the sum of two (Dekker, 1971).

int __extended_binary(int operation, void* to, const void* a, const void* b);

namespace __x87 {

typedef long double Real;

constexpr Real infinity = 1e5000L;

union Bits {
  Real number;

  struct {
    unsigned long significand;
    unsigned short top;
  } parts;
};

Real compose(unsigned long significand, int top) {
  Bits bits = {0};
  bits.parts.significand = significand;
  bits.parts.top = top;
  return bits.number;
}

Real power_of_two(int exponent) { return compose(1ul << 63, exponent + 16383); }

// What an x87 gives for an argument that is out of range.
Real invalid(Real x) { return (x - x) / (x - x); }

// A number to twice the precision: a rounded one, and what it leaves out.
struct Pair {
  Real high, low;
};

Pair sum(Real a, Real b) {
  Real high = a + b, part = high - a;
  return {high, (a - (high - part)) + (b - part)};
}

Pair product(Real a, Real b) {
  Real x = a * 0x100000001p0L, y = b * 0x100000001p0L, high = a * b;
  Real a1 = x - (x - a), a2 = a - a1, b1 = y - (y - b), b2 = b - b1;
  return {high, a1 * b1 - high + a1 * b2 + a2 * b1 + a2 * b2};
}

Pair add(Pair a, Pair b) {
  Pair first = sum(a.high, b.high);
  return sum(first.high, first.low + a.low + b.low);
}

Pair multiply(Pair a, Pair b) {
  Pair first = product(a.high, b.high);
  return sum(first.high, first.low + a.high * b.low + a.low * b.high);
}

Pair divide(Real a, Pair b) {
  Real quotient = a / b.high;
  Pair back = product(quotient, b.high);
  return {quotient, (a - back.high - back.low - quotient * b.low) / b.high};
}

constexpr Pair ln2 = {0xb17217f7d1cf79acp-64L, -0xd871319ff0342543p-130L};
constexpr Pair log2e = {0xb8aa3b295c17f0bcp-63L, -0x82f0025f2dc582eep-128L};
constexpr Pair log10e = {0xde5bd8a937287195p-65L, 0xd56eaabeb4cf70c9p-131L};
constexpr Pair half_pi = {0xc90fdaa22168c235p-63L, -0xece675d1fc8f8cbbp-129L};
constexpr Real half_pi_rest = -0xb7ed8fbbacc19c60p-194L;

} // namespace __x87

long double copysignl(long double x, long double sign) {
  __x87::Bits own = {x}, other = {sign};
  return __x87::compose(own.parts.significand,
                        (own.parts.top & 0x7fff) | (other.parts.top & 0x8000));
}

long double fabsl(long double x) { return copysignl(x, 1); }

long double nanl(const char*) { return NAN; }

long double fminl(long double a, long double b) { return a < b || b != b ? a : b; }

long double fmaxl(long double a, long double b) { return a > b || b != b ? a : b; }

long double fdiml(long double a, long double b) { return a <= b ? 0 : a - b; }

long double logbl(long double x) {
  if (x == 0 || !isfinite(x)) return x == 0 ? -__x87::infinity : x * x;
  __x87::Bits bits = {x};
  int biased = bits.parts.top & 0x7fff;
  return (biased ? biased : 1 - __builtin_clzl(bits.parts.significand)) - 16383;
}

long double ldexpl(long double x, int exponent) {
  // What is left for the last step is never tiny, so that only that step can round.
  for (int step = 0; step < 4 && (exponent > 16000 || exponent < -16000); step++) {
    int now = exponent > 0 ? 8000 : -8000;
    x *= __x87::power_of_two(now);
    exponent -= now;
  }
  return x * __x87::power_of_two(exponent > 16000 ? 16000 : exponent < -16000 ? -16000 : exponent);
}

long double nextafterl(long double x, long double y) {
  if (x == y || isunordered(x, y)) return x == y ? y : x + y;
  if (x == 0) return copysignl(__x87::compose(1, 0), y);
  if (isinf(x)) return copysignl(__x87::compose(-1ul, 0x7ffe), x);
  // Below a power of two, the numbers are half as far apart.
  long double inner = (x < y) == (x > 0) ? x : x * (1 - 0x1p-64L);
  long double step = fmaxl(ldexpl(1, (int)logbl(inner) - 63), __x87::compose(1, 0));
  return copysignl(x < y ? x + step : x - step, x);
}

long double rintl(long double x) {
  long double magnitude = fabsl(x);
  return magnitude < 0x1p63L ? copysignl(magnitude + 0x1p63L - 0x1p63L, x) : x;
}

long double nearbyintl(long double x) { return rintl(x); }

long double floorl(long double x) {
  long double nearest = rintl(x);
  return nearest > x ? nearest - 1 : nearest;
}

long double ceill(long double x) { return -floorl(-x); }

long double truncl(long double x) { return x < 0 ? ceill(x) : floorl(x); }

long double roundl(long double x) {
  long double whole = truncl(x);
  return fabsl(x - whole) >= 0.5L ? whole + copysignl(1, x) : whole;
}

long double fmodl(long double x, long double y) {
  const int remainder_operation = 4;
  long double result;
  __extended_binary(remainder_operation, &result, &x, &y);
  return result;
}

long double remainderl(long double x, long double y) {
  y = fabsl(y);
  long double part = fabsl(fmodl(x, 2 * y));
  // A tie goes to the even multiple.
  if (2 * part > y) {
    part -= y;
    if (2 * part >= y) part -= y;
  }
  return signbit(x) ? -part : part;
}

long double sqrtl(long double x) {
  if (x < 0) return __x87::invalid(x);
  if (x == 0 || !isfinite(x)) return x;
  int half = (int)logbl(x) / 2;
  x = ldexpl(x, -2 * half);
  long double root = sqrt((double)x);
  __x87::Pair square = __x87::product(root, root);
  long double step = (x - square.high - square.low) / (2 * root);
  return ldexpl(root + (step - step * step / (2 * root)), half);
}

long double cbrtl(long double x) {
  if (x == 0 || !isfinite(x)) return x;
  int third = (int)logbl(x) / 3;
  x = ldexpl(x, -3 * third);
  long double root = cbrt((double)x);
  __x87::Pair cube = __x87::multiply(__x87::product(root, root), {root, 0});
  return ldexpl(root + (x - cube.high - cube.low) / (3 * root * root), third);
}

long double hypotl(long double x, long double y) {
  if (isinf(x) || isinf(y)) return __x87::infinity;
  if (x == 0 || y == 0 || isunordered(x, y)) return fabsl(x + y);
  int scale = logbl(fmaxl(fabsl(x), fabsl(y)));
  x = ldexpl(x, -scale);
  y = ldexpl(y, -scale);
  return ldexpl(sqrtl(x * x + y * y), scale);
}
