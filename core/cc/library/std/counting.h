// The distributions of <random> that count events, or choose among them.
#include <bits/distributions.h>
#include <bits/searching.h>
#include <vector>

namespace std {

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

TWO_PARAMETERS(__successes, T, k, 1, double, p, 0.5);

template <class T = int>
struct negative_binomial_distribution : __successes<T> {
  __standard_normal<double> __normal;
  DISTRIBUTION(negative_binomial_distribution, T, __successes<T>, 0, LARGEST)

  template <class G>
  T operator()(G& engine) {
    __standard_normal<double> fresh;
    return std::__poisson(
        engine, fresh,
        std::__gamma<double>(engine, __normal, this->__k, (1 - this->__p) / this->__p));
  }
};

} // namespace std
