// Declared reductions, and loops over ranges and iterators.
#include <algorithm>
#include <cstdio>
#include <vector>

struct Best {
  int value = -1, index = -1;
};

struct Sum {
  double x, y;
  Sum& operator+=(const Sum& other) {
    x += other.x;
    y += other.y;
    return *this;
  }
};

void zero(std::vector<int>& own, const std::vector<int>& original) { own.assign(original.size(), 0); }

#pragma omp declare reduction(best : Best : omp_out = omp_in.value > omp_out.value ? omp_in : omp_out)
#pragma omp declare reduction(+ : Sum : omp_out += omp_in) initializer(omp_priv = Sum{0, 0})
#pragma omp declare reduction(merge : std::vector<int> : omp_out.insert(omp_out.end(), omp_in.begin(), omp_in.end()))
#pragma omp declare reduction(each : std::vector<int> : std::transform(omp_in.begin(), omp_in.end(), omp_out.begin(), omp_out.begin(), [](int a, int b) { return a + b; })) initializer(zero(omp_priv, omp_orig))

template <class T>
T total(const std::vector<T>& values) {
  T sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (auto it = values.begin(); it != values.end(); ++it)
    sum += *it;
  return sum;
}

int main() {
  std::vector<int> values(20), even, bins(3, 100);
  Best best;
  Sum sum = {1, 1};
#pragma omp parallel for reduction(best : best) reduction(+ : sum) reduction(merge : even)
  for (int i = 0; i < 20; i++) {
    values[i] = i * 7 % 20;
    if (values[i] > best.value) best = {values[i], i};
    if (values[i] % 2 == 0) even.push_back(values[i]);
    sum += Sum{1, 0.5};
  }
  std::sort(even.begin(), even.end());
  printf("%d at %d, %g %g, %zu up to %d\n", best.value, best.index, sum.x, sum.y, even.size(), even.back());

#pragma omp declare reduction(gap : int, long : omp_out = std::max(omp_out, omp_in)) initializer(omp_priv(-5))
  int largest = 0;
#pragma omp parallel for reduction(gap : largest) schedule(dynamic, 3)
  for (int& value : values) {
    value *= 2;
    largest = std::max(largest, value);
  }
#pragma omp parallel for reduction(each : bins)
  for (auto it = values.end(); it > values.begin(); it -= 2)
    bins[it[-1] % 3]++;
  printf("%d %d, %d %d %d\n", largest, total(values), bins[0], bins[1], bins[2]);
}
