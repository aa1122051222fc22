// <complex>.
#include <sstream>

namespace std {

template <class T>
class complex {
  T re, im;

public:
  using value_type = T;

  constexpr complex(const T& re = T(), const T& im = T()) : re(re), im(im) {}

  template <class U, __when<(sizeof(U) <= sizeof(T))> = 0>
  constexpr complex(const complex<U>& other) : re(other.real()), im(other.imag()) {}

  template <class U, __when<(sizeof(U) > sizeof(T))> = 0>
  constexpr explicit complex(const complex<U>& other) : re(other.real()), im(other.imag()) {}

  constexpr T real() const { return re; }

  constexpr T imag() const { return im; }

  constexpr void real(T value) { re = value; }

  constexpr void imag(T value) { im = value; }

  constexpr complex& operator+=(const T& x) {
    re += x;
    return *this;
  }

  constexpr complex& operator-=(const T& x) {
    re -= x;
    return *this;
  }

  constexpr complex& operator*=(const T& x) {
    re *= x;
    im *= x;
    return *this;
  }

  constexpr complex& operator/=(const T& x) {
    re /= x;
    im /= x;
    return *this;
  }

  template <class U>
  constexpr complex& operator+=(const complex<U>& z) {
    re += z.re;
    im += z.im;
    return *this;
  }

  template <class U>
  constexpr complex& operator-=(const complex<U>& z) {
    re -= z.re;
    im -= z.im;
    return *this;
  }

  template <class U>
  constexpr complex& operator*=(const complex<U>& z) {
    T product = re * z.re - im * z.im;
    im = re * z.im + im * z.re;
    re = product;
    return *this;
  }

  // As in gcc, floats are divided as doubles, and wider types by Smith's method.
  template <class U>
  constexpr complex& operator/=(const complex<U>& z) {
    using Wide = conditional_t<__is_same(T, float), double, T>;
    Wide a = re, b = im, c = z.re, d = z.im;
    if (c == 0 && d == 0) return *this /= c;
    if (!__is_among<T, double, long double>)
      return *this = complex((a * c + b * d) / (c * c + d * d), (b * c - a * d) / (c * c + d * d));
    if ((c < 0 ? -c : c) < (d < 0 ? -d : d)) {
      Wide ratio = c / d, scale = c * ratio + d;
      return *this = complex((a * ratio + b) / scale, (b * ratio - a) / scale);
    }
    Wide ratio = d / c, scale = d * ratio + c;
    return *this = complex((b * ratio + a) / scale, (b - a * ratio) / scale);
  }
  template <class>
  friend class complex;
};

#define ON_COMPLEX(op, assignment, with_real_first)                     \
  template <class T>                                                    \
  constexpr complex<T> operator op(complex<T> a, const complex<T>& b) { \
    return a assignment b;                                              \
  }                                                                     \
  template <class T>                                                    \
  constexpr complex<T> operator op(complex<T> a, const T & b) {         \
    return a assignment b;                                              \
  }                                                                     \
  template <class T>                                                    \
  constexpr complex<T> operator op(const T & a, complex<T> b) {         \
    return with_real_first;                                             \
  }

template <class T>
constexpr complex<T> operator+(const complex<T>& z) {
  return z;
}

template <class T>
constexpr complex<T> operator-(const complex<T>& z) {
  return {-z.real(), -z.imag()};
}

ON_COMPLEX(+, +=, b += a)
ON_COMPLEX(-, -=, -b += a)
ON_COMPLEX(*, *=, b *= a)
ON_COMPLEX(/, /=, complex<T>(a) /= b)

#define COMPARES_COMPLEX(op)                                             \
  template <class T>                                                     \
  constexpr bool operator op(const complex<T>& a, const complex<T>& b) { \
    return (a.real() == b.real() && a.imag() == b.imag()) op true;       \
  }                                                                      \
  template <class T>                                                     \
  constexpr bool operator op(const complex<T>& a, const T& b) {          \
    return a op complex<T>(b);                                           \
  }                                                                      \
  template <class T>                                                     \
  constexpr bool operator op(const T& a, const complex<T>& b) {          \
    return b op a;                                                       \
  }
COMPARES_COMPLEX(==)
COMPARES_COMPLEX(!=)

using ::abs, ::cos, ::cosh, ::exp, ::log, ::log10, ::pow, ::sin, ::sinh, ::sqrt, ::tan, ::tanh;

template <class T>
constexpr T real(const complex<T>& z) {
  return z.real();
}

template <class T>
constexpr T imag(const complex<T>& z) {
  return z.imag();
}

template <class T>
constexpr T norm(const complex<T>& z) {
  return z.real() * z.real() + z.imag() * z.imag();
}

template <class T>
constexpr complex<T> conj(const complex<T>& z) {
  return {z.real(), -z.imag()};
}

template <class T>
T abs(const complex<T>& z) {
  return ::hypot(z.real(), z.imag());
}

template <class T>
T arg(const complex<T>& z) {
  return ::atan2(z.imag(), z.real());
}

template <class T>
complex<T> polar(const T& radius, const T& angle = T()) {
  return complex<T>(radius * ::cos(angle), radius * ::sin(angle));
}

template <class T>
complex<T> exp(const complex<T>& z) {
  return std::polar<T>(::exp(z.real()), z.imag());
}

template <class T>
complex<T> log(const complex<T>& z) {
  return {::log(std::abs(z)), std::arg(z)};
}

template <class T>
complex<T> log10(const complex<T>& z) {
  return std::log(z) / ::log(T(10));
}

template <class T>
complex<T> sqrt(const complex<T>& z) {
  T x = z.real(), y = z.imag(), larger = ::sqrt((std::abs(z) + ::fabs(x)) / 2);
  T smaller = x == 0 ? larger : ::fabs(y) / larger / 2;
  return {x > 0 ? larger : smaller, ::copysign(x > 0 ? smaller : larger, y)};
}

template <class T>
complex<T> sinh(const complex<T>& z) {
  return {::sinh(z.real()) * ::cos(z.imag()), ::cosh(z.real()) * ::sin(z.imag())};
}

template <class T>
complex<T> cosh(const complex<T>& z) {
  return {::cosh(z.real()) * ::cos(z.imag()), ::sinh(z.real()) * ::sin(z.imag())};
}

template <class T>
complex<T> tanh(const complex<T>& z) {
  return std::sinh(z) / std::cosh(z);
}

template <class T>
complex<T> sin(const complex<T>& z) {
  return {::sin(z.real()) * ::cosh(z.imag()), ::cos(z.real()) * ::sinh(z.imag())};
}

template <class T>
complex<T> cos(const complex<T>& z) {
  return std::cosh(complex<T>(-z.imag(), z.real()));
}

template <class T>
complex<T> tan(const complex<T>& z) {
  return std::sin(z) / std::cos(z);
}

template <class T>
complex<T> pow(complex<T> z, int exponent) {
  unsigned n = exponent < 0 ? -unsigned(exponent) : exponent;
  complex<T> product = n % 2 ? z : complex<T>(1);
  while (n /= 2) {
    z *= z;
    if (n % 2) product *= z;
  }
  return exponent < 0 ? complex<T>(1) / product : product;
}

template <class T, class U, __when<is_arithmetic_v<U> && !__is_same(U, int)> = 0>
auto pow(const complex<T>& base, const U& exponent) {
  using R = common_type_t<T, conditional_t<is_integral_v<U>, double, U>>;
  complex<R> z = base;
  if (z.imag() == 0 && z.real() > 0) return complex<R>(::pow(z.real(), R(exponent)));
  z = std::log(z);
  return std::polar<R>(::exp(exponent * z.real()), exponent * z.imag());
}

template <class T>
complex<T> pow(const complex<T>& base, const complex<T>& exponent) {
  return base == T() ? base : std::exp(exponent * std::log(base));
}

template <class T>
complex<T> pow(const typename complex<T>::value_type& base, const complex<T>& exponent) {
  return base > 0 ? std::polar<T>(::pow(base, exponent.real()), exponent.imag() * ::log(base))
                  : std::pow(complex<T>(base), exponent);
}

template <class C, class T>
basic_ostream<C>& operator<<(basic_ostream<C>& out, const complex<T>& z) {
  ostringstream text;
  text.flags(out.flags());
  text.precision(out.precision());
  text << '(' << z.real() << ',' << z.imag() << ')';
  return out << text.str();
}

template <class C, class T>
basic_istream<C>& operator>>(basic_istream<C>& in, complex<T>& z) {
  T re = T(), im = T();
  char c;
  if (!(in >> c)) return in;
  if (c != '(')
    in.putback(c) >> re;
  else {
    if (in >> re >> c && c == ',') in >> im >> c;
    if (in && c != ')') in.putback(c).setstate(ios::failbit);
  }
  if (in) z = complex<T>(re, im);
  return in;
}

inline namespace literals {
inline namespace complex_literals {
constexpr complex<double> operator""i(long double value) { return {0, double(value)}; }

constexpr complex<double> operator""i(unsigned long long value) { return {0, double(value)}; }
} // namespace complex_literals
} // namespace literals

} // namespace std
