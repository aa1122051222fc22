// C's functions of <math.h> for float and double, on the host and the GPU alike. The machine
// provides those that have no body. C++'s overloads are in math/cmath.h, and long double is in
// math/extended.h.

// The functions of one number and of two that have a form for long double too.
// clang-format off
#define UNARY_MATHS(X)                                                                          \
  X(sqrt) X(cbrt) X(fabs) X(floor) X(ceil) X(round) X(trunc) X(rint) X(nearbyint) X(exp) X(exp2) \
  X(expm1) X(log) X(log2) X(log10) X(log1p) X(logb) X(sin) X(cos) X(tan) X(asin) X(acos) X(atan) \
  X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh)
#define BINARY_MATHS(X) \
  X(pow) X(fmod) X(atan2) X(hypot) X(fmin) X(fmax) X(fdim) X(copysign) X(remainder)
#define SPECIAL_MATHS(X) X(erf) X(erfc) X(tgamma) X(lgamma)
// clang-format on

#define UNARY(name)         \
  BOTH double name(double); \
  BOTH float name##f(float);
#define BINARY(name)                \
  BOTH double name(double, double); \
  BOTH float name##f(float, float);
UNARY_MATHS(UNARY)
SPECIAL_MATHS(UNARY)
UNARY(exp10)
BINARY_MATHS(BINARY)
#undef UNARY
#undef BINARY

BOTH double fma(double, double, double);
BOTH float fmaf(float, float, float);
BOTH double ldexp(double, int);
BOTH float ldexpf(float, int);
BOTH double nan(const char*);
BOTH float nanf(const char*);

// NAN stands for this. As a constant it is positive, which the processor's own NaN is not.
constexpr float __not_a_number = INFINITY - INFINITY;

BOTH int __max(int, int);
BOTH long __max(long, long);

BOTH int abs(int x) { return __max(x, -x); }

BOTH long labs(long x) { return __max(x, -x); }

BOTH long long llabs(long long x) { return labs(x); }

// Nearly every header of C++ brings these.
namespace std {
using ::abs;
BOTH double abs(double);
BOTH float abs(float);

BOTH long abs(long x) { return __max(x, -x); }

BOTH long long abs(long long x) { return labs(x); }

__int128 abs(__int128 x) { return x < 0 ? -x : x; }

long double abs(long double x) { return x <= 0 ? 0 - x : x; }
} // namespace std

// C has these as macros, which take any type.

template <class T>
BOTH constexpr bool isnan(T x) {
  return x != x;
}

template <class T>
BOTH constexpr bool isfinite(T x) {
  return x - x == 0;
}

template <class T>
BOTH constexpr bool isinf(T x) {
  return (x == x) & (x - x != 0);
}

template <class T>
BOTH bool signbit(T x) {
  return copysign(1.0, (double)x) < 0;
}

template <class T>
BOTH constexpr bool isnormal(T x) {
  T magnitude = x < 0 ? -x : x;
  if constexpr (sizeof(T) == 16)
    return isfinite(x) && magnitude >= 0x1p-16382L;
  else
    return isfinite(x) && magnitude >= (sizeof(T) == 4 ? 0x1p-126 : 0x1p-1022);
}

// The numbers are those of FP_NAN, FP_INFINITE, FP_ZERO, FP_SUBNORMAL and FP_NORMAL.
template <class T>
BOTH constexpr int fpclassify(T x) {
  return isnan(x) ? 0 : isinf(x) ? 1 : x == 0 ? 2 : isnormal(x) ? 4 : 3;
}

#define COMPARISON(name, test)         \
  template <class A, class B>          \
  BOTH constexpr bool name(A a, B b) { \
    return test;                       \
  }
COMPARISON(isgreater, a > b)
COMPARISON(isgreaterequal, a >= b)
COMPARISON(isless, a < b)
COMPARISON(islessequal, a <= b)
COMPARISON(islessgreater, a<b || a> b)
COMPARISON(isunordered, a != a || b != b)
#undef COMPARISON

// The functions that are written in the same way for each type. F is the suffix of their names.
#define DERIVED_MATHS(T, F, SIDES)                                            \
  SIDES long lround##F(T x) { return round##F(x); }                           \
  SIDES long long llround##F(T x) { return round##F(x); }                     \
  SIDES long lrint##F(T x) { return rint##F(x); }                             \
  SIDES long long llrint##F(T x) { return rint##F(x); }                       \
  SIDES T scalbn##F(T x, int exponent) { return ldexp##F(x, exponent); }      \
  SIDES int ilogb##F(T x) { return isinf(x) ? 2147483647 : (int)logb##F(x); } \
  SIDES T modf##F(T x, T* whole) {                                            \
    *whole = trunc##F(x);                                                     \
    return copysign##F(isinf(x) ? 0 : x - *whole, x);                         \
  }                                                                           \
  SIDES T frexp##F(T x, int* exponent) {                                      \
    *exponent = x != 0 && isfinite(x) ? (int)logb##F(x) + 1 : 0;              \
    return ldexp##F(x, -*exponent);                                           \
  }                                                                           \
  SIDES T remquo##F(T x, T y, int* quotient) {                                \
    T part = fmod##F(fabs##F(x), 8 * y);                                      \
    int count = rint##F((part - remainder##F(part, y)) / fabs##F(y));         \
    *quotient = (x < 0) != (y < 0) ? -count : count;                          \
    return remainder##F(x, y);                                                \
  }                                                                           \
  SIDES void sincos##F(T x, T* sine, T* cosine) {                             \
    *sine = sin##F(x);                                                        \
    *cosine = cos##F(x);                                                      \
  }
DERIVED_MATHS(double, , BOTH)
DERIVED_MATHS(float, f, BOTH)

template <class Bits, class T>
BOTH T __next_after(T x, T y) {
  if (x == y || isunordered(x, y)) return x == y ? y : x + y;

  union {
    T number;
    Bits bits;
  } both = {x == 0 ? (T)copysign(0.0, (double)y) : x};

  both.bits += x == 0 || (x < y) == (x > 0) ? 1 : -1;
  return both.number;
}

BOTH double nextafter(double x, double y) { return __next_after<long>(x, y); }

BOTH float nextafterf(float x, float y) { return __next_after<int>(x, y); }
