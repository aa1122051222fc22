// <variant>.
#include <stdexcept>
#include <tuple>

namespace std {

class bad_variant_access : public exception {
  const char* reason;

public:
  bad_variant_access(const char* reason = "bad variant access") noexcept : reason(reason) {}

  const char* what() const noexcept override { return reason; }
};

struct monostate {};

#define COMPARES_MONOSTATES(op) \
  constexpr bool operator op(monostate, monostate) noexcept { return 0 op 0; }
EACH_COMPARISON(COMPARES_MONOSTATES)

constexpr size_t variant_npos = -1;

template <class... T>
class variant;
template <class V>
struct variant_size;
template <size_t I, class V>
struct variant_alternative;

template <class... T>
struct variant_size<variant<T...>> : integral_constant<size_t, sizeof...(T)> {};

template <class V>
struct variant_size<const V> : variant_size<V> {};

template <size_t I, class... T>
struct variant_alternative<I, variant<T...>> : tuple_element<I, tuple<T...>> {};

template <class V>
constexpr size_t variant_size_v = variant_size<V>::value;
template <size_t I, class V>
using variant_alternative_t = typename variant_alternative<I, V>::type;

template <class Wanted, class... T>
constexpr size_t __index_of() {
  static_assert((__is_same(Wanted, T) + ...) == 1,
                "the type must be among the alternatives exactly once");
  constexpr bool is_it[] = {__is_same(Wanted, T)...};
  size_t index = 0;
  while (!is_it[index])
    index++;
  return index;
}

// Overload resolution picks the alternative for a value. Those that would narrow it take no part.
template <class T>
struct __one_of {
  T items[1];
};

template <size_t I, class T, class From, class = void>
struct __candidate {
  static void pick();
};

template <size_t I, class T, class From>
struct __candidate<I, T, From,
                   void_t<decltype(__one_of<T>{{std::declval<From>()}}),
                          enable_if_t<!__is_same(T, bool) || __is_same(__bare<From>, bool)>>> {
  static integral_constant<size_t, I> pick(T);
};

template <class From, class Indices, class... T>
struct __candidates;

template <class From, size_t... I, class... T>
struct __candidates<From, index_sequence<I...>, T...> : __candidate<I, T, From>... {
  using __candidate<I, T, From>::pick...;
};

// Calls `f` with the index as a constant.
template <size_t Count, size_t I = 0, class F>
decltype(auto) __with_index(size_t index, F&& f) {
  if constexpr (I + 1 < Count) {
    if (index != I) return std::__with_index<Count, I + 1>(index, f);
  }
  return f(integral_constant<size_t, I>());
}

template <class... T>
class variant {
  template <size_t I>
  using Type = tuple_element_t<I, tuple<T...>>;
  template <class U>
  using Picked = decltype(__candidates<U, index_sequence_for<T...>, T...>::pick(std::declval<U>()));
  using Copied =
      conditional_t<(__is_constructible(T, const T&) && ...), const variant&, const __nothing&>;
  static constexpr unsigned char __valueless = 255;
  alignas(std::max({alignof(T)...})) unsigned char __bytes[std::max({sizeof(T)...})];
  unsigned char __index = __valueless;

  void __reset() {
    __if_held([&](auto i) {
      using Held = Type<decltype(i)::value>;
      this->template __at<decltype(i)::value>().~Held();
    });
    __index = __valueless;
  }

public:
  variant() { emplace<0>(); }

  variant(Copied other) {
    other.__if_held([&](auto i) {
      this->template emplace<decltype(i)::value>(other.template __at<decltype(i)::value>());
    });
  }

  variant(variant&& other) noexcept((__is_nothrow_constructible(T, T&&) && ...)) {
    other.__if_held([&](auto i) {
      this->template emplace<decltype(i)::value>(
          std::move(other.template __at<decltype(i)::value>()));
    });
  }

  template <class U, __when<!__is_same(__bare<U>, variant)> = 0, size_t I = Picked<U>::value>
  variant(U&& value) {
    emplace<I>(std::forward<U>(value));
  }

  template <class U, class... A>
  explicit variant(in_place_type_t<U>, A&&... arguments) {
    emplace<U>(std::forward<A>(arguments)...);
  }

  template <size_t I, class... A>
  explicit variant(in_place_index_t<I>, A&&... arguments) {
    emplace<I>(std::forward<A>(arguments)...);
  }

  ~variant() { __reset(); }

  variant& operator=(Copied other) {
    if (other.__index == __valueless) __reset();
    other.__if_held([&](auto i) {
      this->template __assign<decltype(i)::value>(other.template __at<decltype(i)::value>());
    });
    return *this;
  }

  variant& operator=(variant&& other) {
    if (other.__index == __valueless) __reset();
    other.__if_held([&](auto i) {
      this->template __assign<decltype(i)::value>(
          std::move(other.template __at<decltype(i)::value>()));
    });
    return *this;
  }

  template <class U, __when<!__is_same(__bare<U>, variant)> = 0, size_t I = Picked<U>::value>
  variant& operator=(U&& value) {
    __assign<I>(std::forward<U>(value));
    return *this;
  }

  template <size_t I, class... A>
  Type<I>& emplace(A&&... arguments) {
    __reset();
    ::new ((void*)__bytes) Type<I>(std::forward<A>(arguments)...);
    __index = I;
    return __at<I>();
  }

  template <class U, class... A>
  U& emplace(A&&... arguments) {
    return emplace<__index_of<U, T...>()>(std::forward<A>(arguments)...);
  }

  size_t index() const noexcept { return __index == __valueless ? variant_npos : __index; }

  bool valueless_by_exception() const noexcept { return __index == __valueless; }

  void swap(variant& other) {
    variant old(std::move(other));
    other = std::move(*this);
    *this = std::move(old);
  }

  template <size_t I>
  Type<I>& __at() {
    return *(Type<I>*)__bytes;
  }

  template <size_t I>
  const Type<I>& __at() const {
    return *(const Type<I>*)__bytes;
  }

  template <class F>
  void __if_held(F f) const {
    if (__index != __valueless) std::__with_index<sizeof...(T)>(__index, f);
  }

  void __check(size_t wanted) const {
    if (__index != wanted)
      throw bad_variant_access(__index == __valueless ? "std::get: variant is valueless"
                                                      : "std::get: wrong index for variant");
  }

private:
  // What might throw is done before the old value goes.
  template <size_t I, class U>
  void __assign(U&& value) {
    if (__index == I)
      __at<I>() = std::forward<U>(value);
    else if constexpr (__is_nothrow_constructible(Type<I>, U&&) ||
                       !__is_nothrow_constructible(Type<I>, Type<I>&&))
      emplace<I>(std::forward<U>(value));
    else
      emplace<I>(Type<I>(std::forward<U>(value)));
  }
};

#define GETS_ALTERNATIVE(constness)                                                           \
  template <size_t I, class... T>                                                             \
  constness auto& get(constness variant<T...>& all) {                                         \
    all.__check(I);                                                                           \
    return all.template __at<I>();                                                            \
  }                                                                                           \
  template <class U, class... T>                                                              \
  constness U& get(constness variant<T...>& all) {                                            \
    return std::get<__index_of<U, T...>()>(all);                                              \
  }                                                                                           \
  template <size_t I, class... T>                                                             \
  constness auto* get_if(constness variant<T...>* all) noexcept {                             \
    return all && all->index() == I ? __builtin_addressof(all->template __at<I>()) : nullptr; \
  }                                                                                           \
  template <class U, class... T>                                                              \
  constness U* get_if(constness variant<T...>* all) noexcept {                                \
    return std::get_if<__index_of<U, T...>()>(all);                                           \
  }
GETS_ALTERNATIVE()
GETS_ALTERNATIVE(const)

template <size_t I, class... T>
auto&& get(variant<T...>&& all) {
  return std::move(std::get<I>(all));
}

template <class U, class... T>
U&& get(variant<T...>&& all) {
  return std::move(std::get<U>(all));
}

template <class U, class... T>
bool holds_alternative(const variant<T...>& all) noexcept {
  return all.index() == __index_of<U, T...>();
}

template <class... T>
integral_constant<size_t, sizeof...(T)> __alternatives(const variant<T...>&);

template <class F>
decltype(auto) visit(F&& f) {
  return f();
}

template <class F, class V, class... Rest>
decltype(auto) visit(F&& f, V&& first, Rest&&... rest) {
  if (first.valueless_by_exception()) throw bad_variant_access("std::visit: variant is valueless");
  return std::__with_index<decltype(std::__alternatives(first))::value>(
      first.index(), [&](auto i) -> decltype(auto) {
        auto&& value = std::get<decltype(i)::value>(std::forward<V>(first));
        using Value = decltype(value);
        if constexpr (sizeof...(Rest) == 0)
          return std::invoke(f, static_cast<Value>(value));
        else
          return std::visit(
              [&](auto&&... others) -> decltype(auto) {
                return std::invoke(f, static_cast<Value>(value),
                                   std::forward<decltype(others)>(others)...);
              },
              std::forward<Rest>(rest)...);
      });
}

// Adding 1 puts a variant with no value first.
#define COMPARES_VARIANTS(op)                                                                    \
  template <class... T>                                                                          \
  bool operator op(const variant<T...>& a, const variant<T...>& b) {                             \
    bool result = a.index() + 1 op b.index() + 1;                                                \
    if (a.index() == b.index())                                                                  \
      a.__if_held([&](auto i) {                                                                  \
        result = a.template __at<decltype(i)::value>() op b.template __at<decltype(i)::value>(); \
      });                                                                                        \
    return result;                                                                               \
  }
EACH_COMPARISON(COMPARES_VARIANTS)
SWAPS(variant)

} // namespace std
