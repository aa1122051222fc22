// <array>.
#include <bits/copying.h>
#include <stdexcept>

namespace std {

template <class T, size_t N>
struct array {
  T __items[N ? N : 1];

  ELEMENT_TYPES(T);
  using iterator = T*;
  using const_iterator = const T*;

  constexpr size_t size() const noexcept { return N; }

  constexpr size_t max_size() const noexcept { return N; }

  constexpr bool empty() const noexcept { return N == 0; }

  constexpr T* data() noexcept { return __items; }

  constexpr const T* data() const noexcept { return __items; }

  constexpr T* begin() noexcept { return __items; }

  constexpr const T* begin() const noexcept { return __items; }

  constexpr T* end() noexcept { return __items + N; }

  constexpr const T* end() const noexcept { return __items + N; }
  REVERSIBLE(constexpr)

  constexpr T& operator[](size_t index) noexcept { return __items[index]; }

  constexpr const T& operator[](size_t index) const noexcept { return __items[index]; }

  constexpr T& at(size_t index) { return __items[__checked(index)]; }

  constexpr const T& at(size_t index) const { return __items[__checked(index)]; }

  constexpr T& front() noexcept { return __items[0]; }

  constexpr const T& front() const noexcept { return __items[0]; }

  constexpr T& back() noexcept { return __items[N - 1]; }

  constexpr const T& back() const noexcept { return __items[N - 1]; }

  BOTH void fill(const T& value) {
    for (size_t i = 0; i < N; i++)
      __items[i] = value;
  }

  BOTH void swap(array& other) {
    using std::swap;
    for (size_t i = 0; i < N; i++)
      swap(__items[i], other.__items[i]);
  }

  static constexpr size_t __checked(size_t index) {
    if (index >= N) __out_of_range("array::at: __n", index, " >= _Nm", N);
    return index;
  }
};

template <class T, class... Rest>
array(T, Rest...) -> array<T, 1 + sizeof...(Rest)>;

#define COMPARES_ARRAYS(op, result)                              \
  template <class T, size_t N>                                   \
  bool operator op(const array<T, N>& a, const array<T, N>& b) { \
    return result;                                               \
  }
COMPARES_ARRAYS(==, std::equal(a.begin(), a.end(), b.begin()))
COMPARES_ARRAYS(<, std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end()))
COMPARES_ARRAYS(!=, !(a == b))
COMPARES_ARRAYS(>, b < a)
COMPARES_ARRAYS(<=, !(b < a))
COMPARES_ARRAYS(>=, !(a < b))

template <class T, size_t N>
BOTH void swap(array<T, N>& a, array<T, N>& b) {
  a.swap(b);
}

template <class T, size_t N>
struct tuple_size<array<T, N>> : integral_constant<size_t, N> {};

template <size_t I, class T, size_t N>
struct tuple_element<I, array<T, N>> {
  static_assert(I < N, "the index is outside the array");
  using type = T;
};

template <size_t I, class T, size_t N>
constexpr tuple_element_t<I, array<T, N>>& get(array<T, N>& all) noexcept {
  return all.__items[I];
}

template <size_t I, class T, size_t N>
constexpr const tuple_element_t<I, array<T, N>>& get(const array<T, N>& all) noexcept {
  return all.__items[I];
}

template <size_t I, class T, size_t N>
constexpr tuple_element_t<I, array<T, N>>&& get(array<T, N>&& all) noexcept {
  return std::move(all.__items[I]);
}

} // namespace std
