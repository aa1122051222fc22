// <limits>.

namespace std {

enum float_round_style {
  round_indeterminate = -1,
  round_toward_zero,
  round_to_nearest,
  round_toward_infinity,
  round_toward_neg_infinity
};

// What is said of a type that is not a number. The others change what differs.
template <class T>
struct __no_limits {
  static constexpr bool is_specialized = false, is_signed = false, is_integer = false,
                        is_exact = false, is_bounded = false, is_modulo = false, is_iec559 = false,
                        has_infinity = false, has_quiet_NaN = false, has_signaling_NaN = false;
  static constexpr int radix = 0, digits = 0, digits10 = 0, max_digits10 = 0, min_exponent = 0,
                       min_exponent10 = 0, max_exponent = 0, max_exponent10 = 0;
  static constexpr float_round_style round_style = round_toward_zero;

  static constexpr T min() noexcept { return T(); }

  static constexpr T max() noexcept { return T(); }

  static constexpr T lowest() noexcept { return T(); }

  static constexpr T epsilon() noexcept { return T(); }

  static constexpr T round_error() noexcept { return T(); }

  static constexpr T infinity() noexcept { return T(); }

  static constexpr T quiet_NaN() noexcept { return T(); }

  static constexpr T denorm_min() noexcept { return T(); }
};

template <class T>
struct numeric_limits : __no_limits<T> {};

template <class T>
struct numeric_limits<const T> : numeric_limits<T> {};

template <class T>
struct numeric_limits<volatile T> : numeric_limits<T> {};

template <class T>
struct numeric_limits<const volatile T> : numeric_limits<T> {};

template <class T>
struct __integer_limits : __no_limits<T> {
  static constexpr bool is_specialized = true, is_signed = T(-1) < T(0), is_integer = true,
                        is_exact = true, is_bounded = true,
                        is_modulo = !is_signed && !__is_same(T, bool);
  static constexpr int radix = 2, digits = __is_same(T, bool) ? 1 : 8 * sizeof(T) - is_signed,
                       digits10 = digits * 3 / 10;

  static constexpr T __max = T(~__uint128_t(0) >> (128 - digits));
  static constexpr T __min = is_signed ? T(-1 - __max) : T(0);

  static constexpr T max() noexcept { return __max; }

  static constexpr T min() noexcept { return __min; }

  static constexpr T lowest() noexcept { return min(); }
};

#define INTEGER_LIMITS(T) \
  template <>             \
  struct numeric_limits<T> : __integer_limits<T> {}
INTEGER_LIMITS(bool);
INTEGER_LIMITS(char);
INTEGER_LIMITS(signed char);
INTEGER_LIMITS(unsigned char);
INTEGER_LIMITS(short);
INTEGER_LIMITS(unsigned short);
INTEGER_LIMITS(int);
INTEGER_LIMITS(unsigned);
INTEGER_LIMITS(long);
INTEGER_LIMITS(unsigned long);
INTEGER_LIMITS(long long);
INTEGER_LIMITS(unsigned long long);
INTEGER_LIMITS(__int128_t);
INTEGER_LIMITS(__uint128_t);

template <class T, int Digits, int Exponent>
struct __float_limits : __no_limits<T> {
  static constexpr bool is_specialized = true, is_signed = true, is_bounded = true,
                        is_iec559 = true, has_infinity = true, has_quiet_NaN = true,
                        has_signaling_NaN = true;
  // 30103 / 100000 is the logarithm of 2.
  static constexpr int radix = 2, digits = Digits, digits10 = (Digits - 1) * 30103 / 100000,
                       max_digits10 = 2 + Digits * 30103 / 100000, min_exponent = 3 - Exponent,
                       max_exponent = Exponent, min_exponent10 = (2 - Exponent) * 30103 / 100000,
                       max_exponent10 = Exponent * 30103 / 100000;
  static constexpr float_round_style round_style = round_to_nearest;

  static constexpr T round_error() noexcept { return 0.5; }

  static constexpr T infinity() noexcept { return INFINITY; }

  static constexpr T quiet_NaN() noexcept { return NAN; }
};

#define FLOAT_LIMITS(T, digits, exponent, least, most, step)          \
  template <>                                                         \
  struct numeric_limits<T> : __float_limits<T, digits, exponent> {    \
    static constexpr T min() noexcept { return least; }               \
    static constexpr T max() noexcept { return most; }                \
    static constexpr T lowest() noexcept { return -most; }            \
    static constexpr T epsilon() noexcept { return step; }            \
    static constexpr T denorm_min() noexcept { return least * step; } \
  }
FLOAT_LIMITS(float, 24, 128, FLT_MIN, FLT_MAX, FLT_EPSILON);
FLOAT_LIMITS(double, 53, 1024, DBL_MIN, DBL_MAX, DBL_EPSILON);
FLOAT_LIMITS(long double, 64, 16384, 3.36210314311209350626e-4932L, 1.18973149535723176502e4932L,
             1.08420217248550443401e-19L);

} // namespace std
