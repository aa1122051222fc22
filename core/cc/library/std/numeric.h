// <numeric>.
#include <bits/iterator_base.h>
#include <bits/operators.h>

namespace std {

template <class I, class T>
void iota(I first, I last, T value) {
  for (; first != last; ++first, (void)++value)
    *first = value;
}

template <class I, class T>
T accumulate(I first, I last, T total) {
  for (; first != last; ++first)
    total = total + *first;
  return total;
}

template <class I, class T, class Add>
T accumulate(I first, I last, T total, Add add) {
  for (; first != last; ++first)
    total = add(total, *first);
  return total;
}

template <class I, class J, class T>
T inner_product(I first, I last, J other, T total) {
  for (; first != last; ++first, (void)++other)
    total = total + *first * *other;
  return total;
}

template <class I, class J, class T, class Add, class Multiply>
T inner_product(I first, I last, J other, T total, Add add, Multiply multiply) {
  for (; first != last; ++first, (void)++other)
    total = add(total, multiply(*first, *other));
  return total;
}

template <class I, class O, class Add = plus<>>
O partial_sum(I first, I last, O out, Add add = Add()) {
  if (first == last) return out;
  __value_of<I> total = *first;
  for (*out = total; ++first != last; *++out = total)
    total = add(total, *first);
  return ++out;
}

template <class I, class O, class Subtract = minus<>>
O adjacent_difference(I first, I last, O out, Subtract subtract = Subtract()) {
  if (first == last) return out;
  __value_of<I> previous = *first;
  for (*out = previous; ++first != last;) {
    __value_of<I> value = *first;
    *++out = subtract(value, previous);
    previous = std::move(value);
  }
  return ++out;
}

// The reductions add four terms at a time, in the order of gcc's library. It shows in their
// rounding.
template <class I, class T, class Add>
T reduce(I first, I last, T total, Add add) {
  if constexpr (__is_random_access<I>) {
    for (; last - first >= 4; first += 4) {
      T low = add(first[0], first[1]), high = add(first[2], first[3]), all = add(low, high);
      total = add(total, all);
    }
  }
  return std::accumulate(first, last, std::move(total), add);
}

template <class I, class T>
T reduce(I first, I last, T total) {
  return std::reduce(first, last, std::move(total), plus<>());
}

template <class I>
__value_of<I> reduce(I first, I last) {
  return std::reduce(first, last, __value_of<I>(), plus<>());
}

template <class I, class T, class Add, class F>
T transform_reduce(I first, I last, T total, Add add, F f) {
  if constexpr (__is_random_access<I>) {
    for (; last - first >= 4; first += 4) {
      T low = add(f(first[0]), f(first[1])), high = add(f(first[2]), f(first[3])),
        all = add(low, high);
      total = add(total, all);
    }
  }
  for (; first != last; ++first)
    total = add(total, f(*first));
  return total;
}

template <class I, class J, class T, class Add, class F>
T transform_reduce(I first, I last, J other, T total, Add add, F f) {
  if constexpr (__is_random_access<I> && __is_random_access<J>) {
    for (; last - first >= 4; first += 4, other += 4) {
      T low = add(f(first[0], other[0]), f(first[1], other[1])),
        high = add(f(first[2], other[2]), f(first[3], other[3])), all = add(low, high);
      total = add(total, all);
    }
  }
  return std::inner_product(first, last, other, std::move(total), add, f);
}

template <class I, class J, class T>
T transform_reduce(I first, I last, J other, T total) {
  return std::transform_reduce(first, last, other, std::move(total), plus<>(), multiplies<>());
}

struct __unchanged {
  template <class T>
  T&& operator()(T&& value) const {
    return std::forward<T>(value);
  }
};

template <class I, class O, class T, class Add, class F>
O transform_exclusive_scan(I first, I last, O out, T total, Add add, F f) {
  for (; first != last; ++first, (void)++out) {
    T before = total;
    total = add(total, f(*first));
    *out = std::move(before);
  }
  return out;
}

template <class I, class O, class Add, class F, class T>
O transform_inclusive_scan(I first, I last, O out, Add add, F f, T total) {
  for (; first != last; ++first, (void)++out)
    *out = total = add(total, f(*first));
  return out;
}

template <class I, class O, class Add, class F>
O transform_inclusive_scan(I first, I last, O out, Add add, F f) {
  if (first == last) return out;
  auto total = f(*first);
  *out = total;
  return std::transform_inclusive_scan(++first, last, ++out, add, f, std::move(total));
}

template <class I, class O, class T, class Add = plus<>>
O exclusive_scan(I first, I last, O out, T total, Add add = Add()) {
  return std::transform_exclusive_scan(first, last, out, std::move(total), add, __unchanged());
}

template <class I, class O, class Add = plus<>>
O inclusive_scan(I first, I last, O out, Add add = Add()) {
  return std::partial_sum(first, last, out, add);
}

template <class I, class O, class Add, class T>
O inclusive_scan(I first, I last, O out, Add add, T total) {
  return std::transform_inclusive_scan(first, last, out, add, __unchanged(), std::move(total));
}

// This is gcc's own, and transforms use it for their depth.
template <class T>
constexpr T __lg(T x) {
  return 63 - __builtin_clzl(x);
}

template <class T>
constexpr T __gcd(T a, T b) {
  while (b != 0) {
    T rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

template <class T>
constexpr unsigned long __magnitude(T value) {
  return value < 0 ? -(unsigned long)value : value;
}

template <class A, class B>
constexpr common_type_t<A, B> gcd(A a, B b) {
  static_assert(is_integral_v<A> && is_integral_v<B>, "gcd takes integers");
  return std::__gcd(__magnitude(a), __magnitude(b));
}

template <class A, class B>
constexpr common_type_t<A, B> lcm(A a, B b) {
  return a == 0 || b == 0 ? 0 : __magnitude(a) / std::gcd(a, b) * __magnitude(b);
}

} // namespace std
