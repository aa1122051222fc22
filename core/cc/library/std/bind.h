// std::bind, mem_fn and not_fn.
#include <tuple>

namespace std {

template <int N>
struct __placeholder {};

template <class T>
struct is_placeholder : integral_constant<int, 0> {};

template <int N>
struct is_placeholder<__placeholder<N>> : integral_constant<int, N> {};

template <int N>
struct is_placeholder<const __placeholder<N>> : integral_constant<int, N> {};

template <class T>
struct is_bind_expression : false_type {};

template <class T>
constexpr int is_placeholder_v = is_placeholder<T>::value;
template <class T>
constexpr bool is_bind_expression_v = is_bind_expression<T>::value;

namespace placeholders {
constexpr __placeholder<1> _1{};
constexpr __placeholder<2> _2{};
constexpr __placeholder<3> _3{};
constexpr __placeholder<4> _4{};
constexpr __placeholder<5> _5{};
constexpr __placeholder<6> _6{};
constexpr __placeholder<7> _7{};
constexpr __placeholder<8> _8{};
constexpr __placeholder<9> _9{};
} // namespace placeholders

// What a stored argument stands for in a call with the arguments `given`.
template <class T, class... A>
decltype(auto) __resolve(T& stored, tuple<A...>& given) {
  using Plain = remove_const_t<T>;
  if constexpr (is_placeholder_v<Plain> > 0)
    return std::get<is_placeholder_v<Plain> - 1>(std::move(given));
  else if constexpr (is_bind_expression_v<Plain>)
    return std::apply(stored, std::move(given));
  else if constexpr (!__is_same(__unwrapped<Plain>, Plain))
    return stored.get();
  else
    return (stored);
}

// R is `__nothing` unless the program names a result.
template <class R, class F, class... Stored>
class __bound {
  F callable;
  tuple<Stored...> stored;

  template <class Self, class Given, size_t... I>
  static decltype(auto) __call(Self& self, Given given, index_sequence<I...>) {
    if constexpr (__is_same(R, __nothing))
      return std::invoke(self.callable, std::__resolve(std::get<I>(self.stored), given)...);
    else
      return static_cast<R>(
          std::invoke(self.callable, std::__resolve(std::get<I>(self.stored), given)...));
  }
  // A call with too few arguments must not be tried, since its error would not be a quiet one.
  template <class... A>
  static constexpr bool __has_enough = ((is_placeholder_v<Stored> <= int(sizeof...(A))) && ...);

public:
  template <class G, class... A>
  __bound(in_place_t, G&& f, A&&... arguments)
      : callable(std::forward<G>(f)), stored(std::forward<A>(arguments)...) {}

  template <class... A, __when<__has_enough<A...>> = 0>
  decltype(auto) operator()(A&&... given) {
    return __call(*this, tuple<A&&...>(std::forward<A>(given)...), index_sequence_for<Stored...>());
  }

  template <class... A, __when<__has_enough<A...>> = 0>
  decltype(auto) operator()(A&&... given) const {
    return __call(*this, tuple<A&&...>(std::forward<A>(given)...), index_sequence_for<Stored...>());
  }
};

template <class... P>
struct is_bind_expression<__bound<P...>> : true_type {};

template <class R = __nothing, class F, class... A>
__bound<R, decay_t<F>, decay_t<A>...> bind(F&& f, A&&... arguments) {
  return {in_place, std::forward<F>(f), std::forward<A>(arguments)...};
}

template <class M>
struct __member_caller {
  M member;

  template <class... A>
  invoke_result_t<M, A...> operator()(A&&... arguments) const {
    return std::invoke(member, std::forward<A>(arguments)...);
  }
};

template <class M, class C>
__member_caller<M C::*> mem_fn(M C::* member) noexcept {
  return {member};
}

template <class F>
struct __negated {
  F callable;

  template <class... A>
  auto operator()(A&&... arguments) {
    return !std::invoke(callable, std::forward<A>(arguments)...);
  }

  template <class... A>
  auto operator()(A&&... arguments) const {
    return !std::invoke(callable, std::forward<A>(arguments)...);
  }
};

template <class F>
__negated<decay_t<F>> not_fn(F&& f) {
  return {std::forward<F>(f)};
}

} // namespace std
