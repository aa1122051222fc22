// The functions of <math.h>, for the host and the GPU alike. The machine provides those that have
// no body. Of overloads that fit equally well the first is taken, so the widest come first.

#define UNARY(name)         \
  BOTH double name(double); \
  BOTH float name(float);   \
  BOTH float name##f(float);
#define BINARY(name)                \
  BOTH double name(double, double); \
  BOTH float name(float, float);    \
  BOTH float name##f(float, float);
#define MIXED(name)             \
  BINARY(name)                  \
  BOTH double name(float, int); \
  BOTH double name(int, float);
#define EXTREMES(T) \
  BOTH T min(T, T); \
  BOTH T max(T, T);

UNARY(sqrt)
UNARY(rsqrt)
UNARY(cbrt)
UNARY(fabs)
UNARY(floor)
UNARY(ceil)
UNARY(round)
UNARY(trunc)
UNARY(rint)
UNARY(nearbyint)
UNARY(exp)
UNARY(exp2)
UNARY(exp10)
UNARY(expm1)
UNARY(log)
UNARY(log2)
UNARY(log10)
UNARY(log1p)
UNARY(sin)
UNARY(cos)
UNARY(tan)
UNARY(asin)
UNARY(acos)
UNARY(atan)
UNARY(sinh)
UNARY(cosh)
UNARY(tanh)
UNARY(asinh)
UNARY(acosh)
UNARY(atanh)
UNARY(erf)
UNARY(erfc)
UNARY(tgamma)
UNARY(lgamma)
MIXED(pow)
MIXED(fmod)
MIXED(atan2)
BINARY(hypot)
BINARY(fmin)
BINARY(fmax)
BINARY(fdim)
BINARY(copysign)
BINARY(remainder)
EXTREMES(double)
EXTREMES(float)
EXTREMES(unsigned long long)
EXTREMES(unsigned long)
EXTREMES(long long)
EXTREMES(long)
EXTREMES(unsigned)
EXTREMES(int)

BOTH double fma(double, double, double);
BOTH float fma(float, float, float);
BOTH float fmaf(float, float, float);
BOTH double ldexp(double, int);
BOTH float ldexpf(float, int);
BOTH double nan(const char*);
BOTH float nanf(const char*);
BOTH double abs(double);
BOTH float abs(float);

BOTH long long abs(long long x) { return max(x, -x); }

BOTH long abs(long x) { return max(x, -x); }

BOTH int abs(int x) { return max(x, -x); }

BOTH long labs(long x) { return abs(x); }

BOTH long long llabs(long long x) { return abs(x); }

BOTH long lround(double x) { return round(x); }

BOTH long lroundf(float x) { return round(x); }

BOTH long long llround(double x) { return round(x); }

BOTH long lrint(double x) { return rint(x); }

BOTH long lrintf(float x) { return rint(x); }

BOTH bool isnan(double x) { return x != x; }

BOTH bool isinf(double x) { return fabs(x) == HUGE_VAL; }

BOTH bool isfinite(double x) { return fabs(x) < HUGE_VAL; }

BOTH bool signbit(double x) { return copysign(1.0, x) < 0; }

BOTH double modf(double x, double* whole) {
  *whole = trunc(x);
  return x - *whole;
}

BOTH float modff(float x, float* whole) {
  *whole = trunc(x);
  return x - *whole;
}

BOTH double frexp(double x, int* exponent) {
  for (*exponent = 0; isfinite(x) && fabs(x) >= 1; x /= 2)
    ++*exponent;
  for (; x != 0 && fabs(x) < 0.5; x *= 2)
    --*exponent;
  return x;
}

BOTH void sincos(double x, double* s, double* c) {
  *s = sin(x);
  *c = cos(x);
}

BOTH void sincosf(float x, float* s, float* c) {
  *s = sin(x);
  *c = cos(x);
}

BOTH float sinpif(float x) { return x == rint(x) ? 0 * x : sin(M_PI * x); }

BOTH float cospif(float x) { return fabs(fmod(x, 1.0)) == 0.5 ? 0 : cos(M_PI * x); }
