// <ratio>.
#include <bits/traits.h>

namespace std {

constexpr long __divisor(long a, long b) { return b == 0 ? (a < 0 ? -a : a) : __divisor(b, a % b); }

template <long N, long D = 1>
struct ratio {
  static_assert(D != 0, "a denominator cannot be zero");
  static constexpr long num = (D < 0 ? -N : N) / __divisor(N, D),
                        den = (D < 0 ? -D : D) / __divisor(N, D);
  using type = ratio<num, den>;
};

// Common factors go first, so that the products do not overflow.
template <class A, class B>
struct __ratio_arithmetic {
  static constexpr long up = __divisor(A::num, B::den), down = __divisor(B::num, A::den),
                        shared = __divisor(A::den, B::den);
};

template <class A, class B, class F = __ratio_arithmetic<A, B>>
using ratio_multiply = ratio<A::num / F::up*(B::num / F::down), A::den / F::down*(B::den / F::up)>;
template <class A, class B>
using ratio_divide = ratio_multiply<A, ratio<B::den, B::num>>;
template <class A, class B, class F = __ratio_arithmetic<A, B>>
using ratio_add = typename ratio<A::num*(B::den / F::shared) + B::num*(A::den / F::shared),
                                 A::den / F::shared * B::den>::type;
template <class A, class B>
using ratio_subtract = ratio_add<A, ratio<-B::num, B::den>>;

BINARY_TRAIT(ratio_equal, T::num == U::num && T::den == U::den);
BINARY_TRAIT(ratio_not_equal, !ratio_equal_v<T, U>);
BINARY_TRAIT(ratio_less, ratio_subtract<T, U>::num < 0);
BINARY_TRAIT(ratio_less_equal, ratio_subtract<T, U>::num <= 0);
BINARY_TRAIT(ratio_greater, ratio_subtract<T, U>::num > 0);
BINARY_TRAIT(ratio_greater_equal, ratio_subtract<T, U>::num >= 0);

using atto = ratio<1, 1000000000000000000>;
using femto = ratio<1, 1000000000000000>;
using pico = ratio<1, 1000000000000>;
using nano = ratio<1, 1000000000>;
using micro = ratio<1, 1000000>;
using milli = ratio<1, 1000>;
using centi = ratio<1, 100>;
using deci = ratio<1, 10>;
using deca = ratio<10>;
using hecto = ratio<100>;
using kilo = ratio<1000>;
using mega = ratio<1000000>;
using giga = ratio<1000000000>;
using tera = ratio<1000000000000>;
using peta = ratio<1000000000000000>;
using exa = ratio<1000000000000000000>;

} // namespace std
