// <complex.h>. `_Complex T` is the class below, which has std::complex do the arithmetic.

#ifndef __cplusplus
#define complex _Complex
#define I _Complex_I
#endif
#define CMPLX(re, im) __make_complex((double)(re), (double)(im))
#define CMPLXF(re, im) __make_complex((float)(re), (float)(im))

// Declarations.

#include <complex>

template <class T>
struct __c_complex {
  T __re, __im;

  __c_complex() = default;

  constexpr __c_complex(T re) : __re(re), __im(0) {}

  constexpr explicit __c_complex(const std::complex<T>& z) : __re(z.real()), __im(z.imag()) {}

  template <class U>
  constexpr __c_complex(const __c_complex<U>& z) : __re(z.__re), __im(z.__im) {}

  constexpr operator T() const { return __re; }

  constexpr explicit operator bool() const { return __re || __im; }

  constexpr __c_complex operator+() const { return *this; }

  constexpr __c_complex operator-() const { return __c_complex(std::complex<T>(-__re, -__im)); }

  constexpr __c_complex operator~() const { return __c_complex(std::complex<T>(__re, -__im)); }
};

template <class T>
constexpr __c_complex<T> __make_complex(T re, T im) {
  return __c_complex<T>(std::complex<T>(re, im));
}

constexpr __c_complex<float> _Complex_I = __make_complex(0.0f, 1.0f);

template <class T, class U>
constexpr std::complex<T> __as_std(const __c_complex<U>& z) {
  return std::complex<T>(z.__re, z.__im);
}

// The operands are converted to the wider of their types, but a real one stays real.
#define ON_C_COMPLEX(op, Result)                                        \
  template <class A, class B, class T = decltype(A() + B())>            \
  constexpr Result operator op(__c_complex<A> a, __c_complex<B> b) {    \
    return Result(__as_std<T>(a) op __as_std<T>(b));                    \
  }                                                                     \
  template <class A, class B, class = std::enable_if_t<!__is_class(B)>, \
            class T = decltype(A() + B())>                              \
  constexpr Result operator op(__c_complex<A> a, B b) {                 \
    return Result(__as_std<T>(a) op T(b));                              \
  }                                                                     \
  template <class A, class B, class = std::enable_if_t<!__is_class(A)>, \
            class T = decltype(A() + B())>                              \
  constexpr Result operator op(A a, __c_complex<B> b) {                 \
    return Result(T(a) op __as_std<T>(b));                              \
  }
#define C_COMPLEX_ARITHMETIC(op, assignment)                              \
  ON_C_COMPLEX(op, __c_complex<T>)                                        \
  template <class A, class B>                                             \
  constexpr __c_complex<A>& operator assignment(__c_complex<A>& a, B b) { \
    return a = __c_complex<A>(a op b);                                    \
  }                                                                       \
  template <class A, class B, class = std::enable_if_t<!__is_class(A)>>   \
  constexpr A& operator assignment(A & a, __c_complex<B> b) {             \
    return a = (a op b).__re;                                             \
  }
C_COMPLEX_ARITHMETIC(+, +=)
C_COMPLEX_ARITHMETIC(-, -=)
C_COMPLEX_ARITHMETIC(*, *=)
C_COMPLEX_ARITHMETIC(/, /=)
ON_C_COMPLEX(==, bool)
ON_C_COMPLEX(!=, bool)

#define C_COMPLEX_FUNCTION(name, T, F, Result) \
  Result c##name##F(__c_complex<T> z) { return Result(std::name(__as_std<T>(z))); }
#define C_COMPLEX_FUNCTIONS(T, F)                                           \
  T creal##F(__c_complex<T> z) { return z.__re; }                           \
  T cimag##F(__c_complex<T> z) { return z.__im; }                           \
  __c_complex<T> conj##F(__c_complex<T> z) { return ~z; }                   \
  __c_complex<T> cpow##F(__c_complex<T> z, __c_complex<T> exponent) {       \
    return __c_complex<T>(std::pow(__as_std<T>(z), __as_std<T>(exponent))); \
  }                                                                         \
  C_COMPLEX_FUNCTION(abs, T, F, T)                                          \
  C_COMPLEX_FUNCTION(arg, T, F, T)                                          \
  C_COMPLEX_FUNCTION(exp, T, F, __c_complex<T>)                             \
  C_COMPLEX_FUNCTION(log, T, F, __c_complex<T>)                             \
  C_COMPLEX_FUNCTION(sqrt, T, F, __c_complex<T>)                            \
  C_COMPLEX_FUNCTION(sin, T, F, __c_complex<T>)                             \
  C_COMPLEX_FUNCTION(cos, T, F, __c_complex<T>)                             \
  C_COMPLEX_FUNCTION(tan, T, F, __c_complex<T>)                             \
  C_COMPLEX_FUNCTION(sinh, T, F, __c_complex<T>)                            \
  C_COMPLEX_FUNCTION(cosh, T, F, __c_complex<T>)                            \
  C_COMPLEX_FUNCTION(tanh, T, F, __c_complex<T>)
C_COMPLEX_FUNCTIONS(double, )
C_COMPLEX_FUNCTIONS(float, f)
C_COMPLEX_FUNCTIONS(long double, l)
