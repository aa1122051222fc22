// The rest of <type_traits>.
#include <bits/invoke.h>

namespace std {

TRANSFORMATION(add_const, const T);
TRANSFORMATION(add_volatile, volatile T);
TRANSFORMATION(add_cv, const volatile T);
TRANSFORMATION(add_rvalue_reference, typename __referable<T>::rvalue);
TRANSFORMATION(add_pointer,
               typename conditional_t<is_void_v<T>, __identity<remove_reference_t<T>*>,
                                      __identity<typename __referable<T>::pointer>>::type);
TRANSFORMATION(remove_pointer, conditional_t<is_pointer_v<T>, __pointee_t<remove_cv_t<T>>, T>);
TRANSFORMATION(remove_all_extents, T);

template <class T>
struct remove_all_extents<T[]> : remove_all_extents<T> {};

template <class T, size_t N>
struct remove_all_extents<T[N]> : remove_all_extents<T> {};

template <class T>
struct rank : integral_constant<size_t, 0> {};

template <class T>
struct rank<T[]> : integral_constant<size_t, rank<T>::value + 1> {};

template <class T, size_t N>
struct rank<T[N]> : rank<T[]> {};

template <class T, unsigned I = 0>
struct extent : integral_constant<size_t, 0> {};

template <class T, unsigned I>
struct extent<T[], I> : integral_constant<size_t, I ? extent<T, I - 1>::value : 0> {};

template <class T, size_t N, unsigned I>
struct extent<T[N], I> : integral_constant<size_t, I ? extent<T, I - 1>::value : N> {};

template <class T>
struct alignment_of : integral_constant<size_t, alignof(T)> {};

template <class T>
constexpr size_t rank_v = rank<T>::value;
template <class T, unsigned I = 0>
constexpr size_t extent_v = extent<T, I>::value;
template <class T>
constexpr size_t alignment_of_v = alignof(T);

template <class T>
struct __member_pointer {
  static constexpr bool object = false, function = false;
};

template <class T, class C>
struct __member_pointer<T C::*> {
  static constexpr bool function = is_function_v<T>, object = !function;
};

template <class T, bool = is_arithmetic_v<T>>
struct __has_sign : false_type {};

template <class T>
struct __has_sign<T, true> : bool_constant<(T(-1) < T(0))> {};

template <class T, class = void>
struct __destructor {
  static constexpr bool exists = is_reference_v<T>, is_quiet = exists;
};

template <class T>
struct __destructor<T, decltype(std::declval<T&>().~T())> {
  static constexpr bool exists = true, is_quiet = noexcept(std::declval<T&>().~T());
};

TRAIT(is_volatile, !__is_same(T, remove_volatile_t<T>));
TRAIT(is_null_pointer, __is_same(remove_cv_t<T>, nullptr_t));
TRAIT(is_rvalue_reference, is_reference_v<T> && !is_lvalue_reference_v<T>);
TRAIT(is_member_object_pointer, __member_pointer<remove_cv_t<T>>::object);
TRAIT(is_member_function_pointer, __member_pointer<remove_cv_t<T>>::function);
TRAIT(is_member_pointer, is_member_object_pointer_v<T> || is_member_function_pointer_v<T>);
TRAIT(is_enum, __is_enum(T));
TRAIT(is_union, __is_union(T));
TRAIT(is_class, __is_class(T));
TRAIT(is_fundamental, is_arithmetic_v<T> || is_void_v<T> || is_null_pointer_v<T>);
TRAIT(is_compound, !is_fundamental_v<T>);
TRAIT(is_object, !is_function_v<T> && !is_reference_v<T> && !is_void_v<T>);
TRAIT(is_scalar, is_object_v<T> && !is_array_v<T> && !__is_class(T) && !__is_union(T));
TRAIT(is_signed, __has_sign<T>::value);
TRAIT(is_unsigned, is_arithmetic_v<T> && !__has_sign<T>::value);
TRAIT(is_empty, __is_empty(T));
TRAIT(is_polymorphic, __is_polymorphic(T));
TRAIT(is_abstract, __is_abstract(T));
TRAIT(is_final, __is_final(T));
TRAIT(is_aggregate, __is_aggregate(T));
TRAIT(is_trivial, __is_trivial(T));
TRAIT(is_trivially_copyable, __is_trivially_copyable(T));
TRAIT(is_standard_layout, __is_standard_layout(T));
TRAIT(is_pod, __is_trivial(T) && __is_standard_layout(T));
TRAIT(has_virtual_destructor, __has_virtual_destructor(T));
TRAIT(is_destructible, __destructor<remove_all_extents_t<T>>::exists);
TRAIT(is_nothrow_destructible, __destructor<remove_all_extents_t<T>>::is_quiet);
TRAIT(is_trivially_destructible, is_destructible_v<T>&& __has_trivial_destructor(T));
BINARY_TRAIT(is_base_of, __is_base_of(T, U));

// The traits of construction and assignment, each plain and as `nothrow`.
#define OPERATION_TRAITS(is, constructs, assigns)                                                  \
  template <class T, class... A>                                                                   \
  struct is##constructible : bool_constant<constructs(T, A...)> {};                                \
  template <class T, class... A>                                                                   \
  constexpr bool is##constructible_v = constructs(T, A...);                                        \
  TRAIT(is##default_constructible, constructs(T));                                                 \
  TRAIT(is##copy_constructible, constructs(T, add_lvalue_reference_t<const T>));                   \
  TRAIT(is##move_constructible, constructs(T, add_rvalue_reference_t<T>));                         \
  TRAIT(is##copy_assignable, assigns(add_lvalue_reference_t<T>, add_lvalue_reference_t<const T>)); \
  TRAIT(is##move_assignable, assigns(add_lvalue_reference_t<T>, add_rvalue_reference_t<T>));       \
  BINARY_TRAIT(is##assignable, assigns(T, U))
OPERATION_TRAITS(is_, __is_constructible, __is_assignable);
OPERATION_TRAITS(is_nothrow_, __is_nothrow_constructible, __is_nothrow_assignable);

template <class T, bool = __is_enum(T)>
struct underlying_type {};

template <class T>
struct underlying_type<T, true> {
  using type = __underlying_type(T);
};

template <class T>
using underlying_type_t = typename underlying_type<T>::type;

// The first of the choices that is as large as T, with T's constness.
template <class T, class First, class... Rest>
struct __as_large
    : conditional_t<sizeof(T) == sizeof(First), __as_large<T, First>, __as_large<T, Rest...>> {};

template <class T, class Last>
struct __as_large<T, Last> {
  using type = conditional_t<is_const_v<T>, const Last, Last>;
};

template <class T>
constexpr bool __is_long_long = __is_among<remove_cv_t<T>, long long, unsigned long long>;
TRANSFORMATION(
    make_signed,
    typename __as_large<T, signed char, short, int,
                        conditional_t<__is_long_long<T>, long long, long>, __int128_t>::type);
TRANSFORMATION(
    make_unsigned,
    typename __as_large<T, unsigned char, unsigned short, unsigned,
                        conditional_t<__is_long_long<T>, unsigned long long, unsigned long>,
                        __uint128_t>::type);

template <size_t Size, size_t Alignment = 16>
struct aligned_storage {
  struct type {
    alignas(Alignment) unsigned char __bytes[Size];
  };
};

template <size_t Size, size_t Alignment = 16>
using aligned_storage_t = typename aligned_storage<Size, Alignment>::type;

template <class... B>
struct conjunction : true_type {};

template <class B>
struct conjunction<B> : B {};

template <class B, class C, class... Rest>
struct conjunction<B, C, Rest...> : conditional_t<bool(B::value), conjunction<C, Rest...>, B> {};

template <class... B>
struct disjunction : false_type {};

template <class B>
struct disjunction<B> : B {};

template <class B, class C, class... Rest>
struct disjunction<B, C, Rest...> : conditional_t<bool(B::value), B, disjunction<C, Rest...>> {};

template <class... B>
constexpr bool conjunction_v = conjunction<B...>::value;
template <class... B>
constexpr bool disjunction_v = disjunction<B...>::value;
TRAIT(negation, !bool(T::value));

} // namespace std
