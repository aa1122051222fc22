// The function objects of <functional> that stand for operators.

namespace std {

#define BINARY_OPERATOR(name, Result, op)                                        \
  template <class T = void>                                                      \
  struct name {                                                                  \
    constexpr Result operator()(const T& a, const T& b) const { return a op b; } \
  };                                                                             \
  template <>                                                                    \
  struct name<void> {                                                            \
    using is_transparent = void;                                                 \
    template <class A, class B>                                                  \
    constexpr auto operator()(A&& a, B&& b) const                                \
        -> decltype(std::forward<A>(a) op std::forward<B>(b)) {                  \
      return std::forward<A>(a) op std::forward<B>(b);                           \
    }                                                                            \
  }
#define UNARY_OPERATOR(name, Result, op)                                        \
  template <class T = void>                                                     \
  struct name {                                                                 \
    constexpr Result operator()(const T& a) const { return op a; }              \
  };                                                                            \
  template <>                                                                   \
  struct name<void> {                                                           \
    using is_transparent = void;                                                \
    template <class A>                                                          \
    constexpr auto operator()(A&& a) const -> decltype(op std::forward<A>(a)) { \
      return op std::forward<A>(a);                                             \
    }                                                                           \
  }
BINARY_OPERATOR(plus, T, +);
BINARY_OPERATOR(minus, T, -);
BINARY_OPERATOR(multiplies, T, *);
BINARY_OPERATOR(divides, T, /);
BINARY_OPERATOR(modulus, T, %);
BINARY_OPERATOR(bit_and, T, &);
BINARY_OPERATOR(bit_or, T, |);
BINARY_OPERATOR(bit_xor, T, ^);
BINARY_OPERATOR(equal_to, bool, ==);
BINARY_OPERATOR(not_equal_to, bool, !=);
BINARY_OPERATOR(less, bool, <);
BINARY_OPERATOR(greater, bool, >);
BINARY_OPERATOR(less_equal, bool, <=);
BINARY_OPERATOR(greater_equal, bool, >=);
BINARY_OPERATOR(logical_and, bool, &&);
BINARY_OPERATOR(logical_or, bool, ||);
UNARY_OPERATOR(negate, T, -);
UNARY_OPERATOR(bit_not, T, ~);
UNARY_OPERATOR(logical_not, bool, !);

template <class A, class R>
struct unary_function {
  using argument_type = A;
  using result_type = R;
};

template <class A, class B, class R>
struct binary_function {
  using first_argument_type = A;
  using second_argument_type = B;
  using result_type = R;
};

} // namespace std
