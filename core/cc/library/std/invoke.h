// Calling anything that can be called, and passing references where values are expected.
#include <utility>

namespace std {

// The object that a pointer to a member of C is applied to.
template <class C, class T, __when<__is_base_of(C, __bare<T>) || __is_same(C, __bare<T>)> = 0>
constexpr T&& __object_of(T&& object) noexcept {
  return std::forward<T>(object);
}

template <class C, class T>
constexpr T& __object_of(reference_wrapper<T> object) noexcept {
  return object.get();
}

template <class C, class T, __when<!__is_base_of(C, __bare<T>)> = 0>
constexpr auto __object_of(T&& pointer) -> decltype(*std::forward<T>(pointer)) {
  return *std::forward<T>(pointer);
}

template <class F, class... A>
constexpr auto invoke(F&& f, A&&... arguments)
    -> decltype(std::forward<F>(f)(std::forward<A>(arguments)...)) {
  return std::forward<F>(f)(std::forward<A>(arguments)...);
}

template <class M, class C, class T, class... A, __when<is_function_v<M>> = 0>
constexpr auto invoke(M C::* method, T&& object, A&&... arguments)
    -> decltype((std::__object_of<C>(std::forward<T>(object)).*
                 method)(std::forward<A>(arguments)...)) {
  return (std::__object_of<C>(std::forward<T>(object)).*method)(std::forward<A>(arguments)...);
}

template <class M, class C, class T, __when<!is_function_v<M>> = 0>
constexpr auto invoke(M C::* member, T&& object)
    -> decltype(std::__object_of<C>(std::forward<T>(object)).*member) {
  return std::__object_of<C>(std::forward<T>(object)).*member;
}

template <class Void, class F, class... A>
struct __call {
  static constexpr bool __is_valid = false;
  template <class R>
  static constexpr bool __gives = false;
};

template <class F, class... A>
struct __call<void_t<decltype(std::invoke(std::declval<F>(), std::declval<A>()...))>, F, A...> {
  using type = decltype(std::invoke(std::declval<F>(), std::declval<A>()...));
  static constexpr bool __is_valid = true;
  template <class R>
  static constexpr bool __gives = is_void_v<R> || __is_same(type, R) || is_convertible_v<type, R>;
};

template <class F, class... A>
struct invoke_result : __call<void, F, A...> {};

template <class F, class... A>
struct is_invocable : bool_constant<__call<void, F, A...>::__is_valid> {};

template <class R, class F, class... A>
struct is_invocable_r : bool_constant<__call<void, F, A...>::template __gives<R>> {};

template <class Call>
struct result_of;

template <class F, class... A>
struct result_of<F(A...)> : __call<void, F, A...> {};

template <class F, class... A>
using invoke_result_t = typename invoke_result<F, A...>::type;
template <class Call>
using result_of_t = typename result_of<Call>::type;
template <class F, class... A>
constexpr bool is_invocable_v = is_invocable<F, A...>::value;
template <class R, class F, class... A>
constexpr bool is_invocable_r_v = is_invocable_r<R, F, A...>::value;

template <class T>
class reference_wrapper {
  T* target;

public:
  using type = T;

  constexpr reference_wrapper(T& object) noexcept : target(__builtin_addressof(object)) {}

  constexpr operator T&() const noexcept { return *target; }

  constexpr T& get() const noexcept { return *target; }

  template <class... A>
  invoke_result_t<T&, A...> operator()(A&&... arguments) const {
    return std::invoke(*target, std::forward<A>(arguments)...);
  }
};

template <class T>
constexpr reference_wrapper<T> ref(T& object) noexcept {
  return object;
}

template <class T>
constexpr reference_wrapper<const T> cref(const T& object) noexcept {
  return object;
}

template <class T>
constexpr reference_wrapper<T> ref(reference_wrapper<T> object) noexcept {
  return object;
}

template <class T>
constexpr reference_wrapper<const T> cref(reference_wrapper<T> object) noexcept {
  return object.get();
}

template <class T>
void ref(const T&&) = delete;
template <class T>
void cref(const T&&) = delete;

} // namespace std
