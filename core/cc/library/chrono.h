// Durations and clocks. Every clock reads simulated time.

namespace std {

template <long N, long D = 1>
struct ratio {
  static const long num = N, den = D;
};

typedef ratio<1, 1000> milli;
typedef ratio<1, 1000000> micro;
typedef ratio<1, 1000000000> nano;

namespace chrono {

template <class R, class P = ratio<1>>
struct duration {
  typedef R rep;
  typedef P period;
  // Nanoseconds in one tick.
  static const long __tick = 1000000000 * P::num / P::den;
  R ticks = 0;

  duration() {}

  explicit duration(R ticks) : ticks(ticks) {}

  template <class S, class Q>
  duration(const duration<S, Q>& other) {
    auto exact = other.ticks + R();
    ticks =
        other.__tick < __tick ? exact / (__tick / other.__tick) : exact * (other.__tick / __tick);
  }

  static duration zero() { return duration(); }

  R count() const { return ticks; }

  duration& operator+=(const duration& other) {
    ticks += other.ticks;
    return *this;
  }

  duration& operator-=(const duration& other) {
    ticks -= other.ticks;
    return *this;
  }

  template <class T>
  auto operator*(T factor) const {
    return duration<decltype(ticks * factor), P>(ticks * factor);
  }

  template <class T>
  auto operator/(T divisor) const {
    return duration<decltype(ticks / divisor), P>(ticks / divisor);
  }

  template <class S, class Q>
  auto operator/(const duration<S, Q>& other) const {
    return ticks * __tick / (other.ticks * other.__tick);
  }

#define COMBINE(op)                                                                      \
  template <class S, class Q>                                                            \
  auto operator op(const duration<S, Q>& other) const {                                  \
    const long tick = __tick < duration<S, Q>::__tick ? __tick : duration<S, Q>::__tick; \
    auto total = ticks * (__tick / tick) op other.ticks * (other.__tick / tick);         \
    return duration<decltype(total), ratio<tick, 1000000000>>(total);                    \
  }
#define COMPARE(op)                                     \
  template <class S, class Q>                           \
  bool operator op(const duration<S, Q>& other) const { \
    return (*this - other).ticks op 0;                  \
  }
  COMBINE(+)
  COMBINE(-)
  COMPARE(==)
  COMPARE(!=)
  COMPARE(<)
  COMPARE(>)
  COMPARE(<=)
  COMPARE(>=)
};

typedef duration<long, nano> nanoseconds;
typedef duration<long, micro> microseconds;
typedef duration<long, milli> milliseconds;
typedef duration<long> seconds;
typedef duration<long, ratio<60>> minutes;
typedef duration<long, ratio<3600>> hours;

template <class D, class R, class P>
D duration_cast(const duration<R, P>& from) {
  return D(from);
}

struct __instant {
  nanoseconds since;

  nanoseconds time_since_epoch() const { return since; }

  nanoseconds operator-(const __instant& other) const {
    return nanoseconds(since.ticks - other.since.ticks);
  }

  __instant operator+(nanoseconds more) const { return {nanoseconds(since.ticks + more.ticks)}; }

#define ORDER(op) \
  bool operator op(const __instant& other) const { return since.ticks op other.since.ticks; }
  ORDER(==)
  ORDER(!=)
  ORDER(<)
  ORDER(>)
  ORDER(<=)
  ORDER(>=)
};
template <class C, class D = nanoseconds>
using time_point = __instant;

struct system_clock {
  typedef nanoseconds duration;
  typedef __instant time_point;

  static time_point now() { return {nanoseconds(__epoch * 1000000000 + __wall_time())}; }
};

typedef system_clock steady_clock, high_resolution_clock;

} // namespace chrono

namespace this_thread {
void sleep_for(chrono::nanoseconds time) { __wait(time.count()); }
} // namespace this_thread

} // namespace std
