// <semaphore>, of C++20.

#include <bits/waiting.h>

namespace std {

template <ptrdiff_t Most = INT_MAX>
class counting_semaphore {
public:
  explicit counting_semaphore(ptrdiff_t count) { sem_init(&__native, 0, count); }

  counting_semaphore(const counting_semaphore&) = delete;
  counting_semaphore& operator=(const counting_semaphore&) = delete;

  static constexpr ptrdiff_t max() noexcept { return Most; }

  void release(ptrdiff_t count = 1) {
    for (; count > 0; count--)
      sem_post(&__native);
  }

  void acquire() { sem_wait(&__native); }

  bool try_acquire() noexcept { return __runtime_try_down(&__native) == 0; }

  template <class Rep, class Period>
  bool try_acquire_for(const chrono::duration<Rep, Period>& length) {
    return __acquire_by(__deadline_after(length));
  }

  template <class Clock, class Duration>
  bool try_acquire_until(const chrono::time_point<Clock, Duration>& time) {
    return __acquire_by(__deadline_at(time));
  }

private:
  sem_t __native;

  bool __acquire_by(long deadline) {
    __runtime_until(deadline);
    return __runtime_down(&__native) == 0;
  }
};

using binary_semaphore = counting_semaphore<1>;

} // namespace std
