// <cmath>: the overloads of C's functions, in std. Whole numbers count as doubles.

typedef float float_t;
typedef double double_t;

// The type in which a number is computed. Only a whole number has `whole`.
template <class T>
struct __Real {};

#define FLOATING(T)  \
  template <>        \
  struct __Real<T> { \
    typedef T type;  \
  };
#define WHOLE(T)                \
  template <>                   \
  struct __Real<T> {            \
    typedef double type, whole; \
  };
FLOATING(float)
FLOATING(double)
FLOATING(long double)
WHOLE(bool)
WHOLE(char)
WHOLE(signed char)
WHOLE(unsigned char)
WHOLE(short)
WHOLE(unsigned short)
WHOLE(int)
WHOLE(unsigned)
WHOLE(long)
WHOLE(unsigned long)
WHOLE(long long)
WHOLE(unsigned long long)
#undef FLOATING
#undef WHOLE

template <class A, class B>
using __Wider = decltype(typename __Real<A>::type() + typename __Real<B>::type());

namespace std {

#define SPECIAL(name)                        \
  using ::name;                              \
  BOTH float name(float);                    \
  template <class T>                         \
  BOTH typename __Real<T>::whole name(T x) { \
    return ::name((double)x);                \
  }
#define UNARY(name) \
  SPECIAL(name)     \
  long double name(long double x) { return name##l(x); }
#define MIXED(name)                                       \
  template <class A, class B>                             \
  BOTH __Wider<A, B> name(A a, B b) {                     \
    return std::name((__Wider<A, B>)a, (__Wider<A, B>)b); \
  }
#define BINARY(name)                                                       \
  using ::name;                                                            \
  BOTH float name(float, float);                                           \
  long double name(long double a, long double b) { return name##l(a, b); } \
  MIXED(name)
#define TO_WHOLE(R, name)                               \
  using ::name;                                         \
  BOTH R name(float x) { return name##f(x); }           \
  R name(long double x) { return name##l(x); }          \
  template <class T, class = typename __Real<T>::whole> \
  BOTH R name(T x) {                                    \
    return ::name((double)x);                           \
  }
#define WITH_SECOND(name, Second)                                               \
  using ::name;                                                                 \
  BOTH float name(float x, Second second) { return name##f(x, second); }        \
  long double name(long double x, Second second) { return name##l(x, second); } \
  template <class T>                                                            \
  BOTH typename __Real<T>::whole name(T x, Second second) {                     \
    return ::name((double)x, second);                                           \
  }

SPECIAL_MATHS(SPECIAL)
UNARY_MATHS(UNARY)
BINARY_MATHS(BINARY)
TO_WHOLE(long, lround)
TO_WHOLE(long long, llround)
TO_WHOLE(long, lrint)
TO_WHOLE(long long, llrint)
TO_WHOLE(int, ilogb)
WITH_SECOND(ldexp, int)
WITH_SECOND(scalbn, int)
WITH_SECOND(frexp, int*)

using ::fma;
using ::modf;
using ::nextafter;
using ::remquo;

BOTH float fma(float, float, float);

template <class A, class B, class C>
BOTH __Wider<__Wider<A, B>, C> fma(A a, B b, C c) {
  static_assert(sizeof(__Wider<__Wider<A, B>, C>) == sizeof(double), "There is no fmal.");
  return ::fma((double)a, (double)b, (double)c);
}

BOTH float modf(float x, float* whole) { return modff(x, whole); }

long double modf(long double x, long double* whole) { return modfl(x, whole); }

BOTH float nextafter(float x, float y) { return nextafterf(x, y); }

long double nextafter(long double x, long double y) { return nextafterl(x, y); }

MIXED(nextafter)

BOTH float remquo(float x, float y, int* quotient) { return remquof(x, y, quotient); }

template <class A, class B, class C>
__Wider<__Wider<A, B>, C> hypot(A a, B b, C c) {
  return hypotl(hypotl(a, b), c);
}

#undef SPECIAL
#undef UNARY
#undef MIXED
#undef BINARY
#undef TO_WHOLE
#undef WITH_SECOND

} // namespace std
