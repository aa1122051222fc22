// The distributions of <random>. They draw the numbers that gcc's library does.
#include <bits/searching.h>
#include <bits/shuffle.h>
#include <limits>
#include <vector>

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

template <class T = int>
struct geometric_distribution : __chance<double> {
  DISTRIBUTION(geometric_distribution, T, __chance<double>, 0, LARGEST)

  template <class G>
  T operator()(G& engine) {
    double failures;
    do
      failures = ::floor(::log(1 - std::generate_canonical<double>(engine)) / ::log(1 - __p));
    while (failures >= LARGEST + 0.5);
    return failures;
  }
};

// A large mean uses the rejection method of Devroye's "Non-Uniform Random Variate Generation", X.3.
template <class G>
double __poisson(G& engine, __standard_normal<double>& normal, double mean) {
  auto uniform = [&] { return std::generate_canonical<double>(engine); };
  if (mean < 12) {
    double count = 0, least = ::exp(-mean);
    for (double product = uniform(); product > least; product *= uniform())
      count++;
    return count;
  }
  double m = ::floor(mean), root = ::sqrt(m);
  double d = ::round(std::max(6.0, std::min(m, ::sqrt(2 * m * ::log(32 * m / M_PI_4))))),
         wide = 2 * m + d;
  // The areas under the hat function, summed from the left.
  double left = root * ::sqrt(M_PI_2), right = left + ::sqrt(M_PI_4 * wide) * ::exp(1 / wide),
         flat = right + 1 + 1 + ::exp(1.0 / 78);
  double all = flat + 2 * wide * ::exp(-d / wide * (1 + d / 2)) / d;
  for (;;) {
    double u = all * uniform(), e = -::log(1 - uniform()), x, w = 0;
    if (u <= left) {
      double n = normal(engine);
      x = ::floor(-::fabs(n) * root - 1);
      w = -n * n / 2;
      if (x < -m) continue;
    } else if (u <= right) {
      double y = 1 + ::fabs(normal(engine)) * ::sqrt(wide / 2);
      x = ::ceil(y);
      w = y * (2 - y) / wide;
      if (x > d) continue;
    } else if (u <= right + 1)
      x = -1;
    else if (u <= right + 2)
      x = 0;
    else if (u <= flat) {
      x = 1;
      w = 1.0 / 78;
    } else {
      double y = d - ::log(1 - uniform()) * 2 * wide / d;
      x = ::ceil(y);
      w = -d / wide * (1 + y / 2);
    }
    if (w - e - x * ::log(mean) <= ::lgamma(m + 1) - ::lgamma(x + m + 1)) return x + m;
  }
}

template <class T = int>
struct poisson_distribution : __average<double> {
  __standard_normal<double> __normal;
  DISTRIBUTION(poisson_distribution, T, __average<double>, 0, LARGEST)

  template <class G>
  T operator()(G& engine) {
    return std::__poisson(engine, __normal, __mean);
  }
};

// Counts successes by the waiting times between them. `rate` is -log(1 - p).
template <class G>
double __binomial_by_waiting(G& engine, double t, double rate) {
  for (double count = 0, sum = 0;; count++) {
    if (count == t) return count;
    sum += -::log(1 - std::generate_canonical<double>(engine)) / (t - count);
    if (sum > rate) return count;
  }
}

// Devroye's rejection method, X.4, for the nearest chance with a whole mean. Waiting does the rest.
template <class G>
double __binomial(G& engine, __standard_normal<double>& normal, double t, double p) {
  if (t * p < 8) return std::__binomial_by_waiting(engine, t, -::log(1 - p));
  auto uniform = [&] { return std::generate_canonical<double>(engine); };
  double m = ::floor(t * p), near = m / t, q = 1 - near, variance = m * q;
  double d1 = ::round(std::max(1.0, ::sqrt(variance * ::log(32 * m / (81 * M_PI_4 * q)))));
  double d2 = ::round(std::max(1.0, ::sqrt(variance * ::log(32 * t * q / (M_PI_4 * near)))));
  double s1 = ::sqrt(variance) * (1 + d1 / (4 * m)), s2 = ::sqrt(variance) * (1 + d2 / (4 * t * q)),
         c = 2 * d1 / m;
  // The areas under the hat function: its two halves, and then its two tails.
  double right = ::exp(c) * s1 * ::sqrt(M_PI_2), middle = right + s2 * ::sqrt(M_PI_2);
  double right_tail =
      middle + ::exp(d1 / (t * q)) * 2 * s1 * s1 / d1 * ::exp(-d1 * d1 / (2 * s1 * s1));
  double all = right_tail + 2 * s2 * s2 / d2 * ::exp(-d2 * d2 / (2 * s2 * s2));
  for (;;) {
    double u = all * uniform(), x, v;
    if (u <= middle) {
      bool is_right = u <= right;
      double n = normal(engine), y = (is_right ? s1 : s2) * ::fabs(n);
      if (y >= (is_right ? d1 : d2)) continue;
      x = ::floor(is_right ? y : -y);
      v = ::log(1 - uniform()) - n * n / 2 + (is_right ? c : 0);
    } else {
      double e1 = -::log(1 - uniform()), e2 = -::log(1 - uniform());
      if (u <= right_tail) {
        double y = d1 + 2 * s1 * s1 * e1 / d1;
        x = ::floor(y);
        v = -e2 + d1 * (1 / (t - m) - y / (2 * s1 * s1));
      } else {
        double y = d2 + 2 * s2 * s2 * e1 / d2;
        x = ::floor(-y);
        v = -e2 - d2 * y / (2 * s2 * s2);
      }
    }
    if (x < -m || x > t - m) continue;
    double odds = ::lgamma(m + 1) + ::lgamma(t - m + 1) - ::lgamma(m + x + 1) -
                  ::lgamma(t - m - x + 1) + x * ::log(near / q);
    if (v <= odds)
      return m + x + std::__binomial_by_waiting(engine, t - m - x, -::log(1 - (p - near) / q));
  }
}

template <class T = int>
struct binomial_distribution : __trials<T> {
  __standard_normal<double> __normal;
  DISTRIBUTION(binomial_distribution, T, __trials<T>, 0, this->__t)

  template <class G>
  T operator()(G& engine) {
    if (this->__p <= 0.5) return std::__binomial(engine, __normal, this->__t, this->__p);
    return this->__t - std::__binomial(engine, __normal, this->__t, 1 - this->__p);
  }
};

template <class T>
struct __weights {
  vector<double> __shares, __sums;

  __weights() : __weights({1.0}) {}

  __weights(initializer_list<double> all) : __weights(all.begin(), all.end()) {}

  template <class I>
  __weights(I first, I last) : __shares(first, last) {
    if (__shares.size() < 2) __shares = {1};
    double total = 0, sum = 0;
    for (double weight : __shares)
      total += weight;
    for (double& share : __shares)
      __sums.push_back(sum += share /= total);
    __sums.back() = 1;
  }

  vector<double> probabilities() const { return __shares; }
};

template <class T = int>
struct discrete_distribution : __weights<T> {
  DISTRIBUTION(discrete_distribution, T, __weights<T>, 0, this->__sums.size() - 1)

  discrete_distribution(initializer_list<double> all) : param_type(all) {}

  template <class G>
  T operator()(G& engine) {
    const vector<double>& sums = this->__sums;
    return sums.size() < 2 ? 0
                           : std::lower_bound(sums.begin(), sums.end(),
                                              std::generate_canonical<double>(engine)) -
                                 sums.begin();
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
