// The type traits that the rest of the library is built on. The others are in type_traits.h.

namespace std {

template <class T, T V>
struct integral_constant {
  using value_type = T;
  using type = integral_constant;
  static constexpr T value = V;

  constexpr operator T() const noexcept { return V; }

  constexpr T operator()() const noexcept { return V; }
};

template <bool V>
using bool_constant = integral_constant<bool, V>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;
template <class...>
using void_t = void;

template <bool, class T = void>
struct enable_if {};

template <class T>
struct enable_if<true, T> {
  using type = T;
};
template <bool V, class T = void>
using enable_if_t = typename enable_if<V, T>::type;
// A template parameter of this type, with the default 0, constrains its template.
template <bool V>
using __when = typename enable_if<V, int>::type;

template <bool, class A, class B>
struct conditional {
  using type = A;
};

template <class A, class B>
struct conditional<false, A, B> {
  using type = B;
};
template <bool V, class A, class B>
using conditional_t = typename conditional<V, A, B>::type;

template <class T>
struct __identity {
  using type = T;
};

template <class T>
T&& __declval(int);
template <class T>
T __declval(long);
template <class T>
decltype(std::__declval<T>(0)) declval() noexcept;

// A transformation that takes `pattern` to T, and leaves every other type alone.
#define STRIPS(name, pattern) \
  template <class T>          \
  struct name {               \
    using type = T;           \
  };                          \
  template <class T>          \
  struct name<pattern> {      \
    using type = T;           \
  };                          \
  template <class T>          \
  using name##_t = typename name<T>::type
#define TRANSFORMATION(name, ...) \
  template <class T>              \
  struct name {                   \
    using type = __VA_ARGS__;     \
  };                              \
  template <class T>              \
  using name##_t = typename name<T>::type
#define TRAIT(name, ...)                         \
  template <class T>                             \
  struct name : bool_constant<(__VA_ARGS__)> {}; \
  template <class T>                             \
  constexpr bool name##_v = (__VA_ARGS__)
#define BINARY_TRAIT(name, ...)                  \
  template <class T, class U>                    \
  struct name : bool_constant<(__VA_ARGS__)> {}; \
  template <class T, class U>                    \
  constexpr bool name##_v = (__VA_ARGS__)

STRIPS(remove_const, const T);
STRIPS(remove_volatile, volatile T);
STRIPS(remove_extent, T[]);
STRIPS(__pointee, T*);

template <class T, size_t N>
struct remove_extent<T[N]> {
  using type = T;
};

TRANSFORMATION(remove_cv, remove_const_t<remove_volatile_t<T>>);
template <class T>
using __bare = remove_cv_t<remove_reference_t<T>>;
template <class T, class... Choices>
constexpr bool __is_among = (__is_same(T, Choices) || ...);

BINARY_TRAIT(is_same, __is_same(T, U));
TRAIT(is_const, !__is_same(T, remove_const_t<T>));
TRAIT(is_void, __is_same(const volatile T, const volatile void));
TRAIT(is_reference, !__is_same(T, remove_reference_t<T>));
TRAIT(is_array, !__is_same(T, remove_extent_t<T>));
TRAIT(is_pointer, !__is_same(remove_cv_t<T>, __pointee_t<remove_cv_t<T>>));
// Only functions and references ignore a const.
TRAIT(is_function, !is_const_v<const T> && !is_reference_v<T>);
TRAIT(is_integral, __is_among<remove_cv_t<T>, bool, char, signed char, unsigned char, short,
                              unsigned short, int, unsigned, long, unsigned long, long long,
                              unsigned long long, __int128_t, __uint128_t>);
TRAIT(is_floating_point, __is_among<remove_cv_t<T>, float, double, long double>);
TRAIT(is_arithmetic, is_integral_v<T> || is_floating_point_v<T>);

template <class T, class = void>
struct __referable {
  using lvalue = T;
  using rvalue = T;
  using pointer = T;
};

template <class T>
struct __referable<T, void_t<T&>> {
  using lvalue = T&;
  using rvalue = T&&;
  using pointer = remove_reference_t<T>*;
};

TRANSFORMATION(add_lvalue_reference, typename __referable<T>::lvalue);
TRAIT(is_lvalue_reference, is_reference_v<T>&& __is_same(T, add_lvalue_reference_t<T>));

template <class T>
struct __decayed {
  using type = conditional_t<is_function_v<T>, typename __referable<T>::pointer, remove_cv_t<T>>;
};

template <class T>
struct __decayed<T[]> {
  using type = T*;
};

template <class T, size_t N>
struct __decayed<T[N]> {
  using type = T*;
};

TRANSFORMATION(decay, typename __decayed<remove_reference_t<T>>::type);

template <class T>
void __accept(T) noexcept;

template <class From, class To, class = void>
struct __converts : bool_constant<is_void_v<From> && is_void_v<To>> {};

template <class From, class To>
struct __converts<From, To, decltype(std::__accept<To>(std::declval<From>()))>
    : bool_constant<!is_array_v<To> && !is_function_v<To>> {};

BINARY_TRAIT(is_convertible, __converts<T, U>::value);

template <class... T>
struct common_type {};
template <class... T>
using common_type_t = typename common_type<T...>::type;

template <class A, class B, class = void>
struct __common {};

template <class A, class B>
struct __common<A, B, void_t<decltype(true ? std::declval<A>() : std::declval<B>())>> {
  using type = decay_t<decltype(true ? std::declval<A>() : std::declval<B>())>;
};

template <class T>
struct common_type<T> : common_type<T, T> {};

// A program's specialisation for two types also serves for references to them.
template <class A, class B>
struct common_type<A, B> : conditional_t<__is_same(A, decay_t<A>) && __is_same(B, decay_t<B>),
                                         __common<A, B>, common_type<decay_t<A>, decay_t<B>>> {};

template <class A, class B, class C, class... Rest>
struct common_type<A, B, C, Rest...> : common_type<common_type_t<A, B>, C, Rest...> {};

} // namespace std
