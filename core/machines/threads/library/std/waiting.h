// What the headers of C++'s threads share.

#include <chrono>
#include <system_error>
#include <utility>

namespace std {

// The simulated time at which a wait of this length ends. A longer one is as good as endless.
template <class Rep, class Period>
long __deadline_after(const chrono::duration<Rep, Period>& length) {
  const double longest = 1e18;
  double wanted = (double)length.count() * 1e9 * Period::num / Period::den;
  if (wanted <= 0) return __now();
  return __now() + (long)(wanted < longest ? wanted + 0.5 : longest);
}

template <class Clock, class Duration>
long __deadline_at(const chrono::time_point<Clock, Duration>& time) {
  if (time == chrono::time_point<Clock, Duration>::max())
    return __deadline_after(chrono::hours::max());
  return __deadline_after(time - Clock::now());
}

[[noreturn]] void __throw_errno(int error) { throw system_error(error, generic_category()); }

} // namespace std
