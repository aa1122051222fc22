// <chrono>. Every clock reads simulated time.
#include <limits>
#include <ratio>
#include <utility>

namespace std {
namespace chrono {
template <class R, class P = ratio<1>>
class duration;
template <class Clock, class D = typename Clock::duration>
class time_point;
} // namespace chrono

template <class R, class P, class S, class Q>
struct common_type<chrono::duration<R, P>, chrono::duration<S, Q>> {
  using type =
      chrono::duration<common_type_t<R, S>, ratio<__divisor(P::num, Q::num),
                                                  P::den / __divisor(P::den, Q::den) * Q::den>>;
};

namespace chrono {

TRAIT(treat_as_floating_point, is_floating_point_v<T>);

template <class To, class R, class P>
constexpr To duration_cast(const duration<R, P>& from) {
  using Factor = ratio_divide<P, typename To::period>;
  using Wide = common_type_t<typename To::rep, R, long>;
  Wide ticks = from.count();
  if constexpr (Factor::num != 1) ticks *= Wide(Factor::num);
  if constexpr (Factor::den != 1) ticks /= Wide(Factor::den);
  return To(typename To::rep(ticks));
}

template <class R, class P>
class duration {
  R ticks;

public:
  using rep = R;
  using period = typename P::type;
  duration() = default;

  template <class S, __when<is_convertible_v<const S&, R> &&
                            (is_floating_point_v<R> || !is_floating_point_v<S>)> = 0>
  constexpr explicit duration(const S& count) : ticks(R(count)) {}

  // Only a conversion that loses nothing is made without a cast.
  template <class S, class Q,
            __when<is_floating_point_v<R> ||
                   (ratio_divide<Q, P>::den == 1 && !is_floating_point_v<S>)> = 0>
  constexpr duration(const duration<S, Q>& other)
      : ticks(chrono::duration_cast<duration>(other).ticks) {}

  constexpr R count() const { return ticks; }

  static constexpr duration zero() { return duration(R(0)); }

  static constexpr duration min() { return duration(numeric_limits<R>::lowest()); }

  static constexpr duration max() { return duration(numeric_limits<R>::max()); }

  constexpr duration operator+() const { return *this; }

  constexpr duration operator-() const { return duration(-ticks); }

  constexpr duration& operator++() {
    ++ticks;
    return *this;
  }

  constexpr duration& operator--() {
    --ticks;
    return *this;
  }

  constexpr duration operator++(int) { return duration(ticks++); }

  constexpr duration operator--(int) { return duration(ticks--); }

  constexpr duration& operator+=(const duration& other) {
    ticks += other.ticks;
    return *this;
  }

  constexpr duration& operator-=(const duration& other) {
    ticks -= other.ticks;
    return *this;
  }

  constexpr duration& operator%=(const duration& other) {
    ticks %= other.ticks;
    return *this;
  }

  constexpr duration& operator*=(const R& factor) {
    ticks *= factor;
    return *this;
  }

  constexpr duration& operator/=(const R& divisor) {
    ticks /= divisor;
    return *this;
  }

  constexpr duration& operator%=(const R& divisor) {
    ticks %= divisor;
    return *this;
  }
};

#define ON_DURATIONS(op, Result)                                                 \
  template <class R, class P, class S, class Q>                                  \
  constexpr auto operator op(const duration<R, P>& a, const duration<S, Q>& b) { \
    using Common = common_type_t<duration<R, P>, duration<S, Q>>;                \
    return Result(Common(a).count() op Common(b).count());                       \
  }
#define COMPARES_DURATIONS(op) ON_DURATIONS(op, bool)
#define SCALES_DURATION(op)                                                            \
  template <class R, class P, class S, __when<is_arithmetic_v<S> || __is_enum(S)> = 0> \
  constexpr auto operator op(const duration<R, P>& a, const S& b) {                    \
    return duration<common_type_t<R, S>, P>(common_type_t<R, S>(a.count()) op b);      \
  }
ON_DURATIONS(+, Common)
ON_DURATIONS(-, Common)
ON_DURATIONS(%, Common)
ON_DURATIONS(/, typename Common::rep)
EACH_COMPARISON(COMPARES_DURATIONS)
SCALES_DURATION(*)
SCALES_DURATION(/)
SCALES_DURATION(%)

template <class R, class P, class S, __when<is_arithmetic_v<S>> = 0>
constexpr auto operator*(const S& a, const duration<R, P>& b) {
  return b * a;
}

template <class To, class R, class P>
constexpr To floor(const duration<R, P>& from) {
  To near = chrono::duration_cast<To>(from);
  return near > from ? near - To(1) : near;
}

template <class To, class R, class P>
constexpr To ceil(const duration<R, P>& from) {
  To near = chrono::duration_cast<To>(from);
  return near < from ? near + To(1) : near;
}

template <class To, class R, class P>
constexpr To round(const duration<R, P>& from) {
  To low = chrono::floor<To>(from), high = low + To(1);
  if (from - low == high - from) return low.count() & 1 ? high : low;
  return from - low < high - from ? low : high;
}

template <class R, class P>
constexpr duration<R, P> abs(duration<R, P> span) {
  return span.count() < 0 ? -span : span;
}

using nanoseconds = duration<long, nano>;
using microseconds = duration<long, micro>;
using milliseconds = duration<long, milli>;
using seconds = duration<long>;
using minutes = duration<long, ratio<60>>;
using hours = duration<long, ratio<3600>>;

template <class Clock, class D>
class time_point {
  D since;

public:
  using clock = Clock;
  using duration = D;
  using rep = typename D::rep;
  using period = typename D::period;

  constexpr time_point() : since(0) {}

  constexpr explicit time_point(const D& since) : since(since) {}

  template <class E, __when<is_convertible_v<E, D>> = 0>
  constexpr time_point(const time_point<Clock, E>& other) : since(other.time_since_epoch()) {}

  constexpr D time_since_epoch() const { return since; }

  constexpr time_point& operator+=(const D& span) {
    since += span;
    return *this;
  }

  constexpr time_point& operator-=(const D& span) {
    since -= span;
    return *this;
  }

  static constexpr time_point min() { return time_point(D::min()); }

  static constexpr time_point max() { return time_point(D::max()); }
};

#define ON_TIME_POINTS(op)                                                           \
  template <class C, class D, class E>                                               \
  constexpr auto operator op(const time_point<C, D>& a, const time_point<C, E>& b) { \
    return a.time_since_epoch() op b.time_since_epoch();                             \
  }
#define SHIFTS_TIME_POINT(op)                                                          \
  template <class C, class D, class R, class P>                                        \
  constexpr auto operator op(const time_point<C, D>& a, const duration<R, P>& b) {     \
    return time_point<C, common_type_t<D, duration<R, P>>>(a.time_since_epoch() op b); \
  }
#define CONVERTS_TIME_POINT(name, convert)                                  \
  template <class To, class C, class D>                                     \
  constexpr time_point<C, To> name(const time_point<C, D>& from) {          \
    return time_point<C, To>(chrono::convert<To>(from.time_since_epoch())); \
  }
EACH_COMPARISON(ON_TIME_POINTS)
ON_TIME_POINTS(-)
SHIFTS_TIME_POINT(+)
SHIFTS_TIME_POINT(-)
CONVERTS_TIME_POINT(time_point_cast, duration_cast)
CONVERTS_TIME_POINT(floor, floor)
CONVERTS_TIME_POINT(ceil, ceil)
CONVERTS_TIME_POINT(round, round)

template <class C, class D, class R, class P>
constexpr auto operator+(const duration<R, P>& a, const time_point<C, D>& b) {
  return b + a;
}

#define CLOCK(Name, steady)                                               \
  using duration = nanoseconds;                                           \
  using rep = long;                                                       \
  using period = nano;                                                    \
  using time_point = chrono::time_point<Name, nanoseconds>;               \
  static constexpr bool is_steady = steady;                               \
  static time_point now() noexcept {                                      \
    return time_point(nanoseconds(__epoch * 1000000000 + __wall_time())); \
  }

struct steady_clock {
  CLOCK(steady_clock, true)
};

struct system_clock {
  CLOCK(system_clock, false)

  static time_t to_time_t(const time_point& when) noexcept {
    return when.time_since_epoch().count() / 1000000000;
  }

  static time_point from_time_t(time_t when) noexcept { return time_point(seconds(when)); }
};

using high_resolution_clock = system_clock;

} // namespace chrono

inline namespace literals {
inline namespace chrono_literals {
#define DURATION_LITERAL(literal, Unit)                                                      \
  constexpr chrono::Unit literal(unsigned long long count) { return chrono::Unit(count); }   \
  constexpr chrono::duration<long double, chrono::Unit::period> literal(long double count) { \
    return chrono::duration<long double, chrono::Unit::period>(count);                       \
  }
DURATION_LITERAL(operator""h, hours)
DURATION_LITERAL(operator""min, minutes)
DURATION_LITERAL(operator""s, seconds)
DURATION_LITERAL(operator""ms, milliseconds)
DURATION_LITERAL(operator""us, microseconds)
DURATION_LITERAL(operator""ns, nanoseconds)
} // namespace chrono_literals
} // namespace literals

namespace chrono {
using namespace chrono_literals;
}

} // namespace std
