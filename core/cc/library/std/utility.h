// <utility>: pair, sequences of indices, and small helpers.
#include <bits/traits.h>

// The other four comparisons of a class template, from its == and <.
#define RELATIONS(Name)                                                 \
  template <class... P>                                                 \
  constexpr bool operator!=(const Name<P...>& a, const Name<P...>& b) { \
    return !(a == b);                                                   \
  }                                                                     \
  template <class... P>                                                 \
  constexpr bool operator>(const Name<P...>& a, const Name<P...>& b) {  \
    return b < a;                                                       \
  }                                                                     \
  template <class... P>                                                 \
  constexpr bool operator<=(const Name<P...>& a, const Name<P...>& b) { \
    return !(b < a);                                                    \
  }                                                                     \
  template <class... P>                                                 \
  constexpr bool operator>=(const Name<P...>& a, const Name<P...>& b) { \
    return !(a < b);                                                    \
  }
#define SWAPS(Name)                                                            \
  template <class... P>                                                        \
  BOTH void swap(Name<P...>& a, Name<P...>& b) noexcept(noexcept(a.swap(b))) { \
    a.swap(b);                                                                 \
  }
#define EACH_COMPARISON(X) \
  X(==)                    \
  X(!=)                    \
  X(<)                     \
  X(>)                     \
  X(<=)                    \
  X(>=)

namespace std {

template <class T>
constexpr T* addressof(T& object) noexcept {
  return __builtin_addressof(object);
}

template <class T>
constexpr const T& as_const(T& object) noexcept {
  return object;
}

template <class T, class U = T>
BOTH T exchange(T& object, U&& value) {
  T old = std::move(object);
  object = std::forward<U>(value);
  return old;
}

// A move that may throw would lose the original, so a copy is made if one can be.
template <class T>
using __safely_moved =
    conditional_t<!__is_nothrow_constructible(T, T&&) && __is_constructible(T, const T&), const T&,
                  T&&>;

template <class T>
constexpr __safely_moved<T> move_if_noexcept(T& value) noexcept {
  return std::move(value);
}

template <class T, T... I>
struct integer_sequence {
  using value_type = T;

  static constexpr size_t size() noexcept { return sizeof...(I); }
};

template <size_t... I>
using index_sequence = integer_sequence<size_t, I...>;
template <class T, T N>
using make_integer_sequence = integer_sequence<T, __integer_pack(N)...>;
template <size_t N>
using make_index_sequence = make_integer_sequence<size_t, N>;
template <class... T>
using index_sequence_for = make_index_sequence<sizeof...(T)>;

struct piecewise_construct_t {
  explicit piecewise_construct_t() = default;
};

struct in_place_t {
  explicit in_place_t() = default;
};

template <class T>
struct in_place_type_t {
  explicit in_place_type_t() = default;
};

template <size_t I>
struct in_place_index_t {
  explicit in_place_index_t() = default;
};

constexpr piecewise_construct_t piecewise_construct{};
constexpr in_place_t in_place{};
template <class T>
constexpr in_place_type_t<T> in_place_type{};
template <size_t I>
constexpr in_place_index_t<I> in_place_index{};

template <class T>
class reference_wrapper;
template <class... T>
class tuple;
template <class T>
struct tuple_size;
template <size_t I, class T>
struct tuple_element;

template <class T>
struct tuple_size<const T> : tuple_size<T> {};

template <size_t I, class T>
struct tuple_element<I, const T> {
  using type = const typename tuple_element<I, T>::type;
};

template <class T>
constexpr size_t tuple_size_v = tuple_size<T>::value;
template <size_t I, class T>
using tuple_element_t = typename tuple_element<I, T>::type;

template <class T>
struct __unwrap {
  using type = T;
};

template <class T>
struct __unwrap<reference_wrapper<T>> {
  using type = T&;
};

template <class T>
using __unwrapped = typename __unwrap<decay_t<T>>::type;

// No argument has this type, so a function that takes it is as good as absent.
struct __nothing;

// Asks for a pair from a key, and from any number of arguments for its value.
struct __keyed {
  explicit __keyed() = default;
};

template <class A, class B>
struct pair {
  using first_type = A;
  using second_type = B;
  A first;
  B second;

  template <class C = A, class D = B, __when<__is_constructible(C) && __is_constructible(D)> = 0>
  constexpr pair() : first(), second() {}

  template <class C = A, class D = B,
            __when<__is_constructible(C, const C&) && __is_constructible(D, const D&)> = 0>
  constexpr pair(const A& a, const B& b) : first(a), second(b) {}

  template <class C = A, class D = B,
            __when<!__is_same(C, __keyed) && __is_constructible(A, C&&) &&
                   __is_constructible(B, D&&)> = 0>
  constexpr pair(C&& a, D&& b) : first(std::forward<C>(a)), second(std::forward<D>(b)) {}

  template <class C, class D,
            __when<__is_constructible(A, const C&) && __is_constructible(B, const D&)> = 0>
  constexpr pair(const pair<C, D>& other) : first(other.first), second(other.second) {}

  template <class C, class D, __when<__is_constructible(A, C&&) && __is_constructible(B, D&&)> = 0>
  constexpr pair(pair<C, D>&& other)
      : first(std::forward<C>(other.first)), second(std::forward<D>(other.second)) {}

  template <class... C, class... D>
  pair(piecewise_construct_t, tuple<C...> a, tuple<D...> b)
      : first(a.template __make<A>()), second(b.template __make<B>()) {}

  template <class Tag, class C, class... D, __when<__is_same(Tag, __keyed)> = 0>
  pair(Tag, C&& key, D&&... rest) : first(std::forward<C>(key)), second(std::forward<D>(rest)...) {}

  pair(const pair&) = default;
  pair(pair&&) = default;

  // These two assign through references, which the defaults would not.
  constexpr pair&
  operator=(conditional_t<__is_assignable(A&, const A&) && __is_assignable(B&, const B&),
                          const pair&, const __nothing&>
                other) {
    first = other.first;
    second = other.second;
    return *this;
  }

  constexpr pair& operator=(
      conditional_t<__is_assignable(A&, A&&) && __is_assignable(B&, B&&), pair&&, __nothing&&>
          other) noexcept(__is_nothrow_assignable(A&, A&&) && __is_nothrow_assignable(B&, B&&)) {
    first = std::forward<A>(other.first);
    second = std::forward<B>(other.second);
    return *this;
  }

  template <class C, class D,
            __when<__is_assignable(A&, const C&) && __is_assignable(B&, const D&)> = 0>
  constexpr pair& operator=(const pair<C, D>& other) {
    first = other.first;
    second = other.second;
    return *this;
  }

  template <class C, class D, __when<__is_assignable(A&, C&&) && __is_assignable(B&, D&&)> = 0>
  constexpr pair& operator=(pair<C, D>&& other) {
    first = std::forward<C>(other.first);
    second = std::forward<D>(other.second);
    return *this;
  }

  BOTH void swap(pair& other) {
    using std::swap;
    swap(first, other.first);
    swap(second, other.second);
  }
};

template <class A, class B>
pair(A, B) -> pair<A, B>;

template <class A, class B>
constexpr bool operator==(const pair<A, B>& a, const pair<A, B>& b) {
  return a.first == b.first && a.second == b.second;
}

template <class A, class B>
constexpr bool operator<(const pair<A, B>& a, const pair<A, B>& b) {
  return a.first < b.first || (!(b.first < a.first) && a.second < b.second);
}

RELATIONS(pair)
SWAPS(pair)

template <class A, class B>
constexpr pair<__unwrapped<A>, __unwrapped<B>> make_pair(A&& a, B&& b) {
  return pair<__unwrapped<A>, __unwrapped<B>>(std::forward<A>(a), std::forward<B>(b));
}

template <class A, class B>
struct tuple_size<pair<A, B>> : integral_constant<size_t, 2> {};

template <size_t I, class A, class B>
struct tuple_element<I, pair<A, B>> {
  static_assert(I < 2, "a pair has two elements");
  using type = conditional_t<I == 0, A, B>;
};

template <size_t I, class A, class B>
constexpr tuple_element_t<I, pair<A, B>>& get(pair<A, B>& both) noexcept {
  if constexpr (I == 0)
    return both.first;
  else
    return both.second;
}

template <size_t I, class A, class B>
constexpr const tuple_element_t<I, pair<A, B>>& get(const pair<A, B>& both) noexcept {
  if constexpr (I == 0)
    return both.first;
  else
    return both.second;
}

template <size_t I, class A, class B>
constexpr tuple_element_t<I, pair<A, B>>&& get(pair<A, B>&& both) noexcept {
  if constexpr (I == 0)
    return std::forward<A>(both.first);
  else
    return std::forward<B>(both.second);
}

template <class T, class B>
constexpr T& get(pair<T, B>& both) noexcept {
  return both.first;
}

template <class T, class B>
constexpr const T& get(const pair<T, B>& both) noexcept {
  return both.first;
}

template <class T, class A>
constexpr T& get(pair<A, T>& both) noexcept {
  return both.second;
}

template <class T, class A>
constexpr const T& get(const pair<A, T>& both) noexcept {
  return both.second;
}

} // namespace std
