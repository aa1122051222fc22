// <tuple>. As in gcc's library, the last element is stored and constructed first.
#include <array>
#include <bits/invoke.h>

namespace std {

struct __elementwise {};

template <size_t I, class... T>
struct __cells {
  constexpr __cells() {}

  constexpr __cells(__elementwise) {}
};

template <size_t I, class T, class... Rest>
struct __cells<I, T, Rest...> : __cells<I + 1, Rest...> {
  T value;

  constexpr __cells() : value() {}

  template <class U, class... Others>
  constexpr __cells(__elementwise tag, U&& first, Others&&... others)
      : __cells<I + 1, Rest...>(tag, std::forward<Others>(others)...),
        value(std::forward<U>(first)) {}
};

template <class... T>
struct tuple_size<tuple<T...>> : integral_constant<size_t, sizeof...(T)> {};

template <size_t I, class T, class... Rest>
struct tuple_element<I, tuple<T, Rest...>> : tuple_element<I - 1, tuple<Rest...>> {};

template <class T, class... Rest>
struct tuple_element<0, tuple<T, Rest...>> {
  using type = T;
};

template <size_t I, class T, class... Rest>
constexpr T& get(__cells<I, T, Rest...>& cells) noexcept {
  return cells.value;
}

template <size_t I, class T, class... Rest>
constexpr const T& get(const __cells<I, T, Rest...>& cells) noexcept {
  return cells.value;
}

template <size_t I, class T, class... Rest>
constexpr T&& get(__cells<I, T, Rest...>&& cells) noexcept {
  return std::forward<T>(cells.value);
}

template <class T, size_t I, class... Rest>
constexpr T& get(__cells<I, T, Rest...>& cells) noexcept {
  return cells.value;
}

template <class T, size_t I, class... Rest>
constexpr const T& get(const __cells<I, T, Rest...>& cells) noexcept {
  return cells.value;
}

template <class T, size_t I, class... Rest>
constexpr T&& get(__cells<I, T, Rest...>&& cells) noexcept {
  return std::forward<T>(cells.value);
}

// Whether each element of the first tuple can be made from that of the second.
template <class To, class From, class = void>
struct __fits : false_type {};

template <class... T, class... U>
struct __fits<tuple<T...>, tuple<U...>, enable_if_t<sizeof...(T) == sizeof...(U)>>
    : bool_constant<(__is_constructible(T, U) && ...)> {};

template <class... T>
class tuple : public __cells<0, T...> {
  using Cells = __cells<0, T...>;
  using Indices = index_sequence_for<T...>;

  template <class Other, size_t... I>
  constexpr tuple(__elementwise tag, index_sequence<I...>, Other&& other)
      : Cells(tag, std::get<I>(std::forward<Other>(other))...) {}

  template <class Other, size_t... I>
  constexpr tuple& __assign(Other&& other, index_sequence<I...>) {
    ((void)(std::get<I>(*this) = std::get<I>(std::forward<Other>(other))), ...);
    return *this;
  }

  template <size_t... I>
  BOTH void __swap(tuple& other, index_sequence<I...>) {
    using std::swap;
    (swap(std::get<I>(*this), std::get<I>(other)), ...);
  }

  template <class R, size_t... I>
  R __make(index_sequence<I...>) {
    return R(std::get<I>(std::move(*this))...);
  }

public:
  constexpr tuple() {}

  template <bool Some = (sizeof...(T) > 0),
            __when<Some && __fits<tuple, tuple<const T&...>>::value> = 0>
  constexpr tuple(const T&... values) : Cells(__elementwise(), values...) {}

  template <class... U, __when<(sizeof...(U) > 0) && !(__is_same(__bare<U>, tuple) && ...)> = 0,
            __when<__fits<tuple, tuple<U&&...>>::value> = 0>
  constexpr tuple(U&&... values) : Cells(__elementwise(), std::forward<U>(values)...) {}

  template <class... U, __when<__fits<tuple, tuple<const U&...>>::value> = 0>
  constexpr tuple(const tuple<U...>& other) : tuple(__elementwise(), Indices(), other) {}

  template <class... U, __when<__fits<tuple, tuple<U&&...>>::value> = 0>
  constexpr tuple(tuple<U...>&& other) : tuple(__elementwise(), Indices(), std::move(other)) {}

  template <class A, class B, __when<__fits<tuple, tuple<const A&, const B&>>::value> = 0>
  constexpr tuple(const pair<A, B>& other) : tuple(__elementwise(), Indices(), other) {}

  template <class A, class B, __when<__fits<tuple, tuple<A&&, B&&>>::value> = 0>
  constexpr tuple(pair<A, B>&& other) : tuple(__elementwise(), Indices(), std::move(other)) {}

  tuple(const tuple&) = default;
  tuple(tuple&&) = default;

  constexpr tuple& operator=(const tuple& other) { return __assign(other, Indices()); }

  constexpr tuple& operator=(tuple&& other) noexcept((__is_nothrow_assignable(T&, T&&) && ...)) {
    return __assign(std::move(other), Indices());
  }

  template <class... U, __when<sizeof...(U) == sizeof...(T)> = 0>
  constexpr tuple& operator=(const tuple<U...>& other) {
    return __assign(other, Indices());
  }

  template <class... U, __when<sizeof...(U) == sizeof...(T)> = 0>
  constexpr tuple& operator=(tuple<U...>&& other) {
    return __assign(std::move(other), Indices());
  }

  template <class A, class B>
  constexpr tuple& operator=(const pair<A, B>& other) {
    return __assign(other, Indices());
  }

  template <class A, class B>
  constexpr tuple& operator=(pair<A, B>&& other) {
    return __assign(std::move(other), Indices());
  }

  BOTH void swap(tuple& other) { __swap(other, Indices()); }

  // Makes an R from the elements, for pair's piecewise constructor.
  template <class R>
  R __make() {
    return __make<R>(Indices());
  }
};

template <class... T>
tuple(T...) -> tuple<T...>;
template <class A, class B>
tuple(pair<A, B>) -> tuple<A, B>;

SWAPS(tuple)

template <size_t I, class A, class B>
constexpr bool __equal_from(const A& a, const B& b) {
  static_assert(tuple_size_v<A> == tuple_size_v<B>, "only tuples of one size can be compared");
  if constexpr (I == tuple_size_v<A>)
    return true;
  else
    return std::get<I>(a) == std::get<I>(b) && std::__equal_from<I + 1>(a, b);
}

template <size_t I, class A, class B>
constexpr bool __less_from(const A& a, const B& b) {
  static_assert(tuple_size_v<A> == tuple_size_v<B>, "only tuples of one size can be compared");
  if constexpr (I == tuple_size_v<A>)
    return false;
  else {
    const auto& left = std::get<I>(a);
    const auto& right = std::get<I>(b);
    return left < right || (!(right < left) && std::__less_from<I + 1>(a, b));
  }
}

#define COMPARES_TUPLES(op, result)                                        \
  template <class... T, class... U>                                        \
  constexpr bool operator op(const tuple<T...>& a, const tuple<U...>& b) { \
    return result;                                                         \
  }
COMPARES_TUPLES(==, std::__equal_from<0>(a, b))
COMPARES_TUPLES(!=, !std::__equal_from<0>(a, b))
COMPARES_TUPLES(<, std::__less_from<0>(a, b))
COMPARES_TUPLES(>, std::__less_from<0>(b, a))
COMPARES_TUPLES(<=, !std::__less_from<0>(b, a))
COMPARES_TUPLES(>=, !std::__less_from<0>(a, b))

struct __ignored {
  template <class T>
  constexpr const __ignored& operator=(const T&) const {
    return *this;
  }
};

constexpr __ignored ignore{};

template <class... T>
constexpr tuple<__unwrapped<T>...> make_tuple(T&&... values) {
  return tuple<__unwrapped<T>...>(std::forward<T>(values)...);
}

template <class... T>
constexpr tuple<T&...> tie(T&... objects) noexcept {
  return tuple<T&...>(objects...);
}

template <class... T>
constexpr tuple<T&&...> forward_as_tuple(T&&... values) noexcept {
  return tuple<T&&...>(std::forward<T>(values)...);
}

template <class T>
using __indices_of = make_index_sequence<tuple_size_v<__bare<T>>>;

template <class F, class T, size_t... I>
constexpr decltype(auto) __apply(F&& f, T&& all, index_sequence<I...>) {
  return std::invoke(std::forward<F>(f), std::get<I>(std::forward<T>(all))...);
}

template <class F, class T>
constexpr decltype(auto) apply(F&& f, T&& all) {
  return std::__apply(std::forward<F>(f), std::forward<T>(all), __indices_of<T>());
}

template <class R, class T, size_t... I>
constexpr R __make_from(T&& all, index_sequence<I...>) {
  return R(std::get<I>(std::forward<T>(all))...);
}

template <class R, class T>
constexpr R make_from_tuple(T&& all) {
  return std::__make_from<R>(std::forward<T>(all), __indices_of<T>());
}

// Gathers references to the elements of one tuple after another, so that each is copied only once.
// `Kept` are the types of the result's elements so far.
template <class... Kept>
struct __joiner {
  template <class Held>
  static constexpr tuple<Kept...> join(Held&& held) {
    return std::make_from_tuple<tuple<Kept...>>(std::move(held));
  }

  template <class Held, class Next, class... Rest>
  static constexpr auto join(Held&& held, Next&& next, Rest&&... rest) {
    return add(__indices_of<Held>(), __indices_of<Next>(), held, std::forward<Next>(next),
               std::forward<Rest>(rest)...);
  }

  template <size_t... I, size_t... J, class Held, class Next, class... Rest>
  static constexpr auto add(index_sequence<I...>, index_sequence<J...>, Held& held, Next&& next,
                            Rest&&... rest) {
    using Longer = __joiner<Kept..., tuple_element_t<J, __bare<Next>>...>;
    return Longer::join(std::forward_as_tuple(std::get<I>(std::move(held))...,
                                              std::get<J>(std::forward<Next>(next))...),
                        std::forward<Rest>(rest)...);
  }
};

template <class... T>
constexpr auto tuple_cat(T&&... all) {
  return __joiner<>::join(tuple<>(), std::forward<T>(all)...);
}

} // namespace std
