// Engines and distributions give the numbers of libstdc++.
#include <cstdio>
#include <random>
using namespace std;

template <class E>
void engine() {
  E plain, seeded(42);
  plain.discard(700);
  printf("%lu %lu", (unsigned long)plain(), (unsigned long)seeded());
  printf(" %d", uniform_int_distribution<>(-5, 1000)(seeded));
  printf(" %ld", uniform_int_distribution<long>(0, 1L << 50)(seeded));
  printf(" %.17g", uniform_real_distribution<>(-1, 1)(seeded));
  printf(" %.9g\n", uniform_real_distribution<float>()(seeded));
}

template <class D>
void draw(D distribution) {
  mt19937 source(1);
  double sum = 0;
  for (int i = 0; i < 100; i++)
    sum += distribution(source) * (i + 1.0);
  printf("%.6g %lu\n", sum, source());
}

int main() {
  engine<mt19937>();
  engine<mt19937_64>();
  engine<default_random_engine>();
  engine<minstd_rand>();
  engine<ranlux24>();
  engine<ranlux48>();
  engine<knuth_b>();
  seed_seq seeds{1, 2, 3};
  printf("%lu %lu\n", mt19937(seeds)(), minstd_rand(seeds)());
  draw(bernoulli_distribution(0.3));
  draw(normal_distribution<>(5, 2));
  draw(normal_distribution<float>{});
  draw(lognormal_distribution<>(0, 0.5));
  draw(exponential_distribution<>(2));
  draw(gamma_distribution<>(2, 3));
  draw(gamma_distribution<>(0.5));
  draw(chi_squared_distribution<>(3));
  draw(student_t_distribution<>(5));
  draw(cauchy_distribution<>(1, 2));
  draw(weibull_distribution<>(2, 3));
  draw(extreme_value_distribution<>());
  draw(geometric_distribution<>(0.2));
  draw(poisson_distribution<>(4));
  draw(poisson_distribution<>(12.5));
  draw(poisson_distribution<long>(300));
  draw(binomial_distribution<>(10, 0.7));
  draw(binomial_distribution<>(100, 0.333));
  draw(binomial_distribution<>(20, 0.5));
  draw(negative_binomial_distribution<>(5, 0.3));
  draw(discrete_distribution<>{1, 2, 7});
  draw(uniform_int_distribution(1, 6));
  mt19937 source;
  uniform_int_distribution<int> die(1, 6);
  printf("%d %d\n", die(source, decltype(die)::param_type(10, 20)), die.max());
}
