// The distributions of <random>. They draw the numbers that gcc's library does.
#include <bits/shuffle.h>
#include <limits>

// A distribution's parameters are a class of their own, from which it derives.
#define DISTRIBUTION(Self, Result, Parameters, least, most)                        \
  using result_type = Result;                                                      \
  using param_type = Parameters;                                                   \
  using param_type::param_type;                                                    \
  Self() {}                                                                        \
  explicit Self(const param_type& given) : param_type(given) {}                    \
  param_type param() const { return *this; }                                       \
  void param(const param_type& given) { static_cast<param_type&>(*this) = given; } \
  void reset() { *this = Self(param()); }                                          \
  Result min() const { return least; }                                             \
  Result max() const { return most; }                                              \
  template <class G>                                                               \
  Result operator()(G& engine, const param_type& given) {                          \
    param_type own = param();                                                      \
    param(given);                                                                  \
    Result value = (*this)(engine);                                                \
    param(own);                                                                    \
    return value;                                                                  \
  }
#define ONE_PARAMETER(Name, name, start)              \
  template <class T>                                  \
  struct Name {                                       \
    T __##name;                                       \
    explicit Name(T name = start) : __##name(name) {} \
    T name() const { return __##name; }               \
  }
#define TWO_PARAMETERS(Name, A, a, a_start, B, b, b_start)              \
  template <class T>                                                    \
  struct Name {                                                         \
    A __##a;                                                            \
    B __##b;                                                            \
    explicit Name(A a = a_start, B b = b_start) : __##a(a), __##b(b) {} \
    A a() const { return __##a; }                                       \
    B b() const { return __##b; }                                       \
  }
#define LARGEST numeric_limits<T>::max()

namespace std {

constexpr int __whole_bits(unsigned long range) {
  int bits = 0;
  for (; range > 0; range = (range - 1) / 2)
    bits++;
  return bits;
}

// Draws from 0 up to but not including 1.
template <class T, size_t Bits = numeric_limits<T>::digits, class G>
T generate_canonical(G& engine) {
  constexpr unsigned long least = G::min(), range = G::max() - least;
  constexpr int bits = __whole_bits(range),
                wanted = std::min<size_t>(Bits, numeric_limits<T>::digits);
  constexpr conditional_t<(sizeof(T) > 8), T, double> count =
      range + conditional_t<(sizeof(T) > 8), T, double>(1);
  T sum = T(engine() - least), scale = T(count);
  for (int drawn = bits; drawn < wanted; drawn += bits) {
    sum += T(engine() - least) * scale;
    scale *= count;
  }
  return sum < scale ? sum / scale : 1 - numeric_limits<T>::epsilon() / 2;
}

TWO_PARAMETERS(__integer_range, T, a, 0, T, b, LARGEST);
TWO_PARAMETERS(__real_range, T, a, 0, T, b, 1);
TWO_PARAMETERS(__shape_and_scale, T, a, 1, T, b, 1);
TWO_PARAMETERS(__normal_shape, T, mean, 0, T, stddev, 1);
TWO_PARAMETERS(__lognormal_shape, T, m, 0, T, s, 1);
TWO_PARAMETERS(__gamma_shape, T, alpha, 1, T, beta, 1);
TWO_PARAMETERS(__trials, T, t, 1, double, p, 0.5);
ONE_PARAMETER(__chance, p, 0.5);
ONE_PARAMETER(__rate, lambda, 1);
ONE_PARAMETER(__average, mean, 1);
ONE_PARAMETER(__freedom, n, 1);

template <class T = int>
struct uniform_int_distribution : __integer_range<T> {
  static_assert(is_integral_v<T>, "uniform_int_distribution needs an integer type");
  DISTRIBUTION(uniform_int_distribution, T, __integer_range<T>, this->__a, this->__b)

  template <class G>
  T operator()(G& engine) {
    return std::__up_to(engine, (unsigned long)this->__b - (unsigned long)this->__a) + this->__a;
  }
};

template <class T = double>
struct uniform_real_distribution : __real_range<T> {
  static_assert(is_floating_point_v<T>, "uniform_real_distribution needs a floating-point type");
  DISTRIBUTION(uniform_real_distribution, T, __real_range<T>, this->__a, this->__b)

  template <class G>
  T operator()(G& engine) {
    return std::generate_canonical<T>(engine) * (this->__b - this->__a) + this->__a;
  }
};

struct bernoulli_distribution : __chance<double> {
  DISTRIBUTION(bernoulli_distribution, bool, __chance<double>, false, true)

  template <class G>
  bool operator()(G& engine) {
    return std::generate_canonical<double>(engine) < __p;
  }
};

template <class T = double>
struct exponential_distribution : __rate<T> {
  DISTRIBUTION(exponential_distribution, T, __rate<T>, 0, LARGEST)

  template <class G>
  T operator()(G& engine) {
    return -::log(1 - std::generate_canonical<T>(engine)) / this->__lambda;
  }
};

// Marsaglia's polar method, which makes two values at a time.
template <class T>
struct __standard_normal {
  T spare = 0;
  bool has_spare = false;

  template <class G>
  T operator()(G& engine) {
    has_spare = !has_spare;
    if (!has_spare) return spare;
    T x, y, square;
    do {
      x = 2 * std::generate_canonical<T>(engine) - 1.0;
      y = 2 * std::generate_canonical<T>(engine) - 1.0;
      square = x * x + y * y;
    } while (square > 1 || square == 0);
    T factor = ::sqrt(-2 * ::log(square) / square);
    spare = x * factor;
    return y * factor;
  }
};

// Marsaglia and Tsang's method.
template <class T, class G>
T __gamma(G& engine, __standard_normal<T>& normal, T alpha, T beta) {
  T raised = alpha < 1 ? alpha + 1 : alpha, d = raised - T(1) / T(3), c = 1 / ::sqrt(9 * d), x, v,
    u;
  do {
    do {
      x = normal(engine);
      v = 1 + c * x;
    } while (v <= 0);
    v = v * v * v;
    u = std::generate_canonical<T>(engine);
  } while (u > T(1) - 0.0331 * x * x * x * x && ::log(u) > 0.5 * x * x + d * (1.0 - v + ::log(v)));
  if (alpha == raised) return d * v * beta;
  do
    u = std::generate_canonical<T>(engine);
  while (u == 0);
  return ::pow(u, 1 / alpha) * d * v * beta;
}

template <class T = double>
struct normal_distribution : __normal_shape<T> {
  __standard_normal<T> __normal;
  DISTRIBUTION(normal_distribution, T, __normal_shape<T>, -LARGEST, LARGEST)

  template <class G>
  T operator()(G& engine) {
    return __normal(engine) * this->__stddev + this->__mean;
  }
};

template <class T = double>
struct lognormal_distribution : __lognormal_shape<T> {
  __standard_normal<T> __normal;
  DISTRIBUTION(lognormal_distribution, T, __lognormal_shape<T>, 0, LARGEST)

  template <class G>
  T operator()(G& engine) {
    return ::exp(this->__s * __normal(engine) + this->__m);
  }
};

template <class T = double>
struct gamma_distribution : __gamma_shape<T> {
  __standard_normal<T> __normal;
  DISTRIBUTION(gamma_distribution, T, __gamma_shape<T>, 0, LARGEST)

  template <class G>
  T operator()(G& engine) {
    return std::__gamma(engine, __normal, this->__alpha, this->__beta);
  }
};

template <class T = double>
struct chi_squared_distribution : __freedom<T> {
  __standard_normal<T> __normal;
  DISTRIBUTION(chi_squared_distribution, T, __freedom<T>, 0, LARGEST)

  template <class G>
  T operator()(G& engine) {
    return 2 * std::__gamma<T>(engine, __normal, this->__n / 2, 1);
  }
};

template <class T = double>
struct student_t_distribution : __freedom<T> {
  __standard_normal<T> __normal, __for_gamma;
  DISTRIBUTION(student_t_distribution, T, __freedom<T>, -LARGEST, LARGEST)

  template <class G>
  T operator()(G& engine) {
    T x = __normal(engine);
    return x * ::sqrt(this->__n / std::__gamma<T>(engine, __for_gamma, this->__n / 2, 2));
  }
};

template <class T = double>
struct cauchy_distribution : __real_range<T> {
  DISTRIBUTION(cauchy_distribution, T, __real_range<T>, -LARGEST, LARGEST)

  template <class G>
  T operator()(G& engine) {
    T u;
    do
      u = std::generate_canonical<T>(engine);
    while (u == T(0.5));
    return this->__a + this->__b * ::tan(T(M_PI) * u);
  }
};

template <class T = double>
struct extreme_value_distribution : __real_range<T> {
  DISTRIBUTION(extreme_value_distribution, T, __real_range<T>, -LARGEST, LARGEST)

  template <class G>
  T operator()(G& engine) {
    return this->__a - this->__b * ::log(-::log(1 - std::generate_canonical<T>(engine)));
  }
};

template <class T = double>
struct weibull_distribution : __shape_and_scale<T> {
  DISTRIBUTION(weibull_distribution, T, __shape_and_scale<T>, 0, LARGEST)

  template <class G>
  T operator()(G& engine) {
    return this->__b * ::pow(-::log(1 - std::generate_canonical<T>(engine)), 1 / this->__a);
  }
};

template <class T>
uniform_int_distribution(T, T) -> uniform_int_distribution<T>;
template <class T>
uniform_real_distribution(T, T) -> uniform_real_distribution<T>;
template <class T>
normal_distribution(T, T) -> normal_distribution<T>;
template <class T>
exponential_distribution(T) -> exponential_distribution<T>;

} // namespace std
