// <valarray>, with slices. Each operation makes its whole result at once.
#include <bits/searching.h>

namespace std {

class slice {
  size_t first = 0, count = 0, step = 0;

public:
  slice() {}

  slice(size_t first, size_t count, size_t step) : first(first), count(count), step(step) {}

  size_t start() const { return first; }

  size_t size() const { return count; }

  size_t stride() const { return step; }
};

template <class T>
class valarray;

// The result of an operation. gcc's library sums one from its end, which shows in the rounding.
template <class T>
struct __computed : valarray<T> {
  __computed(valarray<T>&& all) : valarray<T>(std::move(all)) {}

  T sum() const {
    size_t i = this->size() - 1;
    T total = (*this)[i];
    while (i > 0)
      total += (*this)[--i];
    return total;
  }
};

#define EACH_ASSIGNMENT(X) \
  X(+=)                    \
  X(-=)                    \
  X(*=)                    \
  X(/=)                    \
  X(%=)                    \
  X(&=)                    \
  X(|=)                    \
  X(^=)                    \
  X(<<=)                   \
  X(>>=)

template <class T>
struct slice_array {
  T* __items;
  slice __part;

  T& __at(size_t index) const { return __items[__part.start() + index * __part.stride()]; }

  void operator=(const T& value) const {
    for (size_t i = 0; i < __part.size(); i++)
      __at(i) = value;
  }

  void operator=(const slice_array& other) const {
    for (size_t i = 0; i < __part.size(); i++)
      __at(i) = other.__at(i);
  }

#define UPDATES_SLICE(op)                            \
  void operator op(const valarray<T>& other) const { \
    for (size_t i = 0; i < __part.size(); i++)       \
      __at(i) op other[i];                           \
  }
  UPDATES_SLICE(=)
  EACH_ASSIGNMENT(UPDATES_SLICE)
};

template <class T>
class valarray {
  T* __items = nullptr;
  size_t __count = 0;

public:
  using value_type = T;

  // Makes `n` elements, each from its index.
  template <class F>
  static valarray __of(size_t n, F element) {
    valarray made(n);
    for (size_t i = 0; i < n; i++)
      made.__items[i] = element(i);
    return made;
  }

  valarray() noexcept {}

  explicit valarray(size_t n) : __items(new T[n]()), __count(n) {}

  valarray(const T& value, size_t n) : valarray(n) { *this = value; }

  template <class P, __when<__is_among<P, T, const T>> = 0>
  valarray(P* values, size_t n) : valarray(n) {
    std::copy(values, values + n, __items);
  }

  valarray(initializer_list<T> all) : valarray(all.begin(), all.size()) {}

  valarray(const valarray& other) : valarray(other.__items, other.__count) {}

  valarray(valarray&& other) noexcept { swap(other); }

  valarray(const slice_array<T>& part)
      : valarray(__of(part.__part.size(), [&](size_t i) { return part.__at(i); })) {}

  ~valarray() { delete[] __items; }

  // An array of the same size keeps its memory, to which the program may point.
  valarray& operator=(const valarray& other) {
    if (__count != other.__count) resize(other.__count);
    std::copy(other.__items, other.__items + __count, __items);
    return *this;
  }

  valarray& operator=(initializer_list<T> all) { return *this = valarray(all); }

  valarray& operator=(const T& value) {
    std::fill_n(__items, __count, value);
    return *this;
  }

  void swap(valarray& other) noexcept {
    std::swap(__items, other.__items);
    std::swap(__count, other.__count);
  }

  void resize(size_t n, T value = T()) { valarray(value, n).swap(*this); }

  size_t size() const { return __count; }

  T& operator[](size_t index) { return __items[index]; }

  const T& operator[](size_t index) const { return __items[index]; }

  slice_array<T> operator[](slice part) { return {__items, part}; }

  __computed<T> operator[](slice part) const { return valarray(slice_array<T>{__items, part}); }

  T sum() const {
    T total = __items[0];
    for (size_t i = 1; i < __count; i++)
      total += __items[i];
    return total;
  }

  T min() const { return *std::min_element(__items, __items + __count); }

  T max() const { return *std::max_element(__items, __items + __count); }

  valarray shift(int by) const {
    return __of(__count, [&](size_t i) { return i + by < __count ? __items[i + by] : T(); });
  }

  valarray cshift(int by) const {
    long n = __count;
    return __of(n, [&](long i) { return __items[(i + by % n + n) % n]; });
  }

  __computed<T> apply(T f(T)) const {
    return __of(__count, [&](size_t i) { return f(__items[i]); });
  }

  __computed<T> apply(T f(const T&)) const {
    return __of(__count, [&](size_t i) { return f(__items[i]); });
  }

  __computed<T> operator+() const { return valarray(*this); }

  __computed<T> operator-() const {
    return __of(__count, [&](size_t i) { return -__items[i]; });
  }

#define UPDATES_ARRAY(op)                         \
  valarray& operator op(const valarray & other) { \
    for (size_t i = 0; i < __count; i++)          \
      __items[i] op other.__items[i];             \
    return *this;                                 \
  }                                               \
  valarray& operator op(const T & value) {        \
    for (size_t i = 0; i < __count; i++)          \
      __items[i] op value;                        \
    return *this;                                 \
  }
  EACH_ASSIGNMENT(UPDATES_ARRAY)
};

template <class T>
T* begin(valarray<T>& all) {
  return &all[0];
}

template <class T>
const T* begin(const valarray<T>& all) {
  return &all[0];
}

template <class T>
T* end(valarray<T>& all) {
  return &all[0] + all.size();
}

template <class T>
const T* end(const valarray<T>& all) {
  return &all[0] + all.size();
}

// `value` is made of `x` and `y`, either of which may be one number for all elements.
#define ELEMENTWISE(name, Result, value)                                                     \
  template <class T>                                                                         \
  __computed<Result> name(const valarray<T>& a, const valarray<T>& b) {                      \
    return valarray<Result>::__of(a.size(), [&](size_t i) {                                  \
      const T &x = a[i], &y = b[i];                                                          \
      return value;                                                                          \
    });                                                                                      \
  }                                                                                          \
  template <class T>                                                                         \
  __computed<Result> name(const valarray<T>& a, const typename valarray<T>::value_type& y) { \
    return name(a, valarray<T>(y, a.size()));                                                \
  }                                                                                          \
  template <class T>                                                                         \
  __computed<Result> name(const typename valarray<T>::value_type& x, const valarray<T>& b) { \
    return name(valarray<T>(x, b.size()), b);                                                \
  }
#define COMBINES_ARRAYS(op) ELEMENTWISE(operator op, T, x op y)
#define COMPARES_EACH(op) ELEMENTWISE(operator op, bool, x op y)
#define MAPS_ARRAY(name)                                                      \
  using ::name;                                                               \
  template <class T>                                                          \
  __computed<T> name(const valarray<T>& a) {                                  \
    return valarray<T>::__of(a.size(), [&](size_t i) { return name(a[i]); }); \
  }
using ::pow;
COMBINES_ARRAYS(+)
COMBINES_ARRAYS(-)
COMBINES_ARRAYS(*)
COMBINES_ARRAYS(/)
COMBINES_ARRAYS(%)
EACH_COMPARISON(COMPARES_EACH)
ELEMENTWISE(pow, T, pow(x, y))
MAPS_ARRAY(abs)
MAPS_ARRAY(sqrt)
MAPS_ARRAY(exp)
MAPS_ARRAY(log)
MAPS_ARRAY(sin)
MAPS_ARRAY(cos)
MAPS_ARRAY(tanh)
SWAPS(valarray)

} // namespace std
