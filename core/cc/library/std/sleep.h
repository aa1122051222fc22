// All of <thread> that a machine with no threads has.
#include <chrono>

namespace std {
namespace this_thread {

template <class R, class P>
void sleep_for(const chrono::duration<R, P>& span) {
  if (span.count() > 0) __wait(chrono::duration_cast<chrono::nanoseconds>(span).count());
}

template <class Clock, class D>
void sleep_until(const chrono::time_point<Clock, D>& when) {
  sleep_for(when - Clock::now());
}

void yield() noexcept {}

} // namespace this_thread
} // namespace std
