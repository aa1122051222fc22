// The exponentials, logarithms and angles of <math.h> for long double. They are good to the last
// bit or two, but for angles from 2^62 up.
//
// Each brings its argument into a small range, and sums a Taylor series.

namespace __x87 {

// What e^x has beyond 1 + x, for an x within about a half of zero.
Real exp_tail(Real x) {
  Real series = 1;
  for (int n = 19; n > 2; n--)
    series = 1 + series * x / n;
  return series * x * x / 2;
}

Real exp_of(Pair x) {
  Real twos = rintl(x.high * log2e.high);
  Pair rest = add(x, multiply({-twos, 0}, ln2));
  Pair first = sum(1, rest.high);
  return ldexpl(first.high + (first.low + rest.low * first.high + exp_tail(rest.high)), (int)twos);
}

// e to the power of a product, which may be too large to be split.
Real exp_of_product(Real factor, Pair x) {
  Real rough = factor * x.high;
  if (!(fabsl(rough) < 12000)) return rough < 0 ? 0 : rough * infinity;
  return exp_of(multiply({factor, 0}, x));
}

// The logarithm of a finite, positive number: that of m is 2 atanh((m - 1) / (m + 1)).
Pair log_of(Real x) {
  int twos = logbl(x);
  Real m = ldexpl(x, -twos);
  if (m > M_SQRT2) {
    m /= 2;
    twos++;
  }
  Pair s = divide(m - 1, sum(m, 1)), square = multiply(s, s);
  Real series = 0;
  for (int n = 31; n > 3; n -= 2)
    series = (series + 1.0L / n) * square.high;
  Pair tail = multiply(multiply(s, square), add(divide(1, {3, 0}), {series, 0}));
  Pair half = add(s, tail);
  return add(multiply({(Real)twos, 0}, ln2), {2 * half.high, 2 * half.low});
}

Real log_times(Real x, Pair factor) {
  if (x <= 0) return x == 0 ? -infinity : NAN;
  return isfinite(x) ? multiply(log_of(x), factor).high : x;
}

// The sine of x plus so many quarter turns.
Real sine(Real x, int quarters) {
  if (!(fabsl(x) < 0x1p62L)) {
    // Only the functions for double know enough digits of pi for an angle as large as this.
    double high = x, low = x - high;
    if (quarters) return cos(high) * cos(low) - sin(high) * sin(low);
    return sin(high) * cos(low) + cos(high) * sin(low);
  }
  Real turns = rintl(x / half_pi.high);
  Pair r = {x, 0};
  if (turns != 0) {
    Pair first = product(-turns, half_pi.high);
    r = add(sum(x + first.high, first.low), product(-turns, half_pi.low));
    r = add(r, {-turns * half_pi_rest, 0});
  }
  quarters += (long)turns & 3;
  Real square = r.high * r.high, series = 1;
  for (int n = quarters & 1 ? 24 : 25; n > 3; n -= 2)
    series = 1 - series * square / (n * (n - 1));
  Real result = quarters & 1 ? 1 - (series * square / 2 + r.low * r.high)
                             : r.high - (series * square * r.high / 6 - r.low * (1 - square / 2));
  return quarters & 2 ? -result : result;
}

} // namespace __x87

long double expl(long double x) { return __x87::exp_of_product(x, {1, 0}); }

long double exp2l(long double x) { return __x87::exp_of_product(x, __x87::ln2); }

long double exp10l(long double x) { return __x87::exp_of_product(x, __x87::log_of(10)); }

long double expm1l(long double x) {
  if (x == 0) return x;
  return fabsl(x) < 0.7L ? x + __x87::exp_tail(x) : expl(x) - 1;
}

long double logl(long double x) { return __x87::log_times(x, {1, 0}); }

long double log2l(long double x) { return __x87::log_times(x, __x87::log2e); }

long double log10l(long double x) { return __x87::log_times(x, __x87::log10e); }

long double log1pl(long double x) {
  if (x == 0) return x;
  if (x <= -1 || !isfinite(x)) return logl(1 + x);
  __x87::Pair whole = __x87::sum(1, x);
  return __x87::add(__x87::log_of(whole.high), {whole.low / whole.high, 0}).high;
}

long double powl(long double x, long double y) {
  if (y == 0 || x == 1 || (x == -1 && isinf(y))) return 1;
  if (isunordered(x, y)) return x + y;
  bool is_whole = rintl(y) == y;
  if (x < 0 && !is_whole && isfinite(x)) return __x87::invalid(x);
  long double sign = signbit(x) && is_whole && rintl(y / 2) != y / 2 ? -1 : 1;
  x = fabsl(x);
  if (x == 1) return sign;
  if (x == 0 || isinf(x)) return sign * ((x == 0) == (y > 0) ? 0 : __x87::infinity);
  return sign * __x87::exp_of_product(y, __x87::log_of(x));
}

long double sinl(long double x) { return x == 0 ? x : __x87::sine(x, 0); }

long double cosl(long double x) { return __x87::sine(x, 1); }

long double tanl(long double x) { return sinl(x) / cosl(x); }

long double atan2l(long double y, long double x) {
  if (isunordered(x, y)) return x + y;
  if (isinf(x) || isinf(y)) {
    x = copysignl(isinf(x), x);
    y = copysignl(isinf(y), y);
  } else if (x == 0 && y == 0) {
    x = copysignl(1, x);
  }
  int scale = logbl(fmaxl(fabsl(x), fabsl(y)));
  x = ldexpl(x, -scale);
  y = ldexpl(y, -scale);
  // Turning the point back through the rough angle leaves the small one that is missing.
  long double rough = atan2((double)y, (double)x), sine = sinl(rough), cosine = cosl(rough);
  __x87::Pair across = __x87::add(__x87::product(y, cosine), __x87::product(-x, sine));
  return copysignl(rough + across.high / (x * cosine + y * sine), y);
}

long double atanl(long double x) { return atan2l(x, 1); }

long double asinl(long double x) {
  return fabsl(x) > 1 ? NAN : atan2l(x, sqrtl((1 - x) * (1 + x)));
}

long double acosl(long double x) {
  return fabsl(x) > 1 ? NAN : atan2l(sqrtl((1 - x) * (1 + x)), x);
}

long double coshl(long double x) {
  if (fabsl(x) > 11000) return expl(fabsl(x) / 2) / 2 * expl(fabsl(x) / 2);
  long double grown = expl(fabsl(x));
  return (grown + 1 / grown) / 2;
}

long double sinhl(long double x) {
  if (fabsl(x) > 30) return copysignl(coshl(x), x);
  long double growth = expm1l(fabsl(x));
  return copysignl((growth + growth / (growth + 1)) / 2, x);
}

long double tanhl(long double x) {
  if (fabsl(x) > 30) return copysignl(1, x);
  long double growth = expm1l(2 * fabsl(x));
  return copysignl(growth / (growth + 2), x);
}

long double asinhl(long double x) {
  long double size = fabsl(x);
  if (size > 0x1p40L) return copysignl(logl(size) + __x87::ln2.high, x);
  return copysignl(log1pl(size + x * x / (1 + sqrtl(1 + x * x))), x);
}

long double acoshl(long double x) {
  if (x < 1) return __x87::invalid(x);
  if (x > 0x1p40L) return logl(x) + __x87::ln2.high;
  return log1pl(x - 1 + sqrtl((x - 1) * (x + 1)));
}

long double atanhl(long double x) {
  long double size = fabsl(x);
  return size > 1 ? __x87::invalid(x) : copysignl(log1pl(2 * size / (1 - size)) / 2, x);
}

DERIVED_MATHS(long double, l, )
