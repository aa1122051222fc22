// <condition_variable>.

#include <memory>
#include <mutex>

namespace std {

enum class cv_status { no_timeout, timeout };

// The waits, in terms of __sleep. That takes a deadline or __NEVER, and says if it was woken in
// time.
#define __NEVER (-1L)
#define __WAITS(Lock, ...)                                                                         \
  template <__VA_ARGS__ class Predicate>                                                           \
  void wait(Lock& lock, Predicate is_met) {                                                        \
    while (!is_met())                                                                              \
      __sleep(lock, __NEVER);                                                                      \
  }                                                                                                \
  template <__VA_ARGS__ class Rep, class Period>                                                   \
  cv_status wait_for(Lock& lock, const chrono::duration<Rep, Period>& length) {                    \
    return cv_status(!__sleep(lock, __deadline_after(length)));                                    \
  }                                                                                                \
  template <__VA_ARGS__ class Clock, class Duration>                                               \
  cv_status wait_until(Lock& lock, const chrono::time_point<Clock, Duration>& time) {              \
    return cv_status(!__sleep(lock, __deadline_at(time)));                                         \
  }                                                                                                \
  template <__VA_ARGS__ class Rep, class Period, class Predicate>                                  \
  bool wait_for(Lock& lock, const chrono::duration<Rep, Period>& length, Predicate is_met) {       \
    return __sleep_until_met(lock, __deadline_after(length), is_met);                              \
  }                                                                                                \
  template <__VA_ARGS__ class Clock, class Duration, class Predicate>                              \
  bool wait_until(Lock& lock, const chrono::time_point<Clock, Duration>& time, Predicate is_met) { \
    return __sleep_until_met(lock, __deadline_at(time), is_met);                                   \
  }                                                                                                \
  template <__VA_ARGS__ class Predicate>                                                           \
  bool __sleep_until_met(Lock& lock, long deadline, Predicate& is_met) {                           \
    while (!is_met())                                                                              \
      if (!__sleep(lock, deadline)) return is_met();                                               \
    return true;                                                                                   \
  }

// Lets go of a mutex, and sleeps.
bool __sleep_on(pthread_cond_t* condition, const void* mutex, long deadline) {
  condition += condition->__zero;
  if (deadline != __NEVER) __runtime_until(deadline);
  return __runtime_sleep_on(condition, mutex) == 0;
}

class condition_variable {
  pthread_cond_t __native = {0};

  bool __sleep(unique_lock<mutex>& lock, long deadline) {
    bool is_in_time = __sleep_on(&__native, lock.mutex(), deadline);
    lock.mutex()->lock();
    return is_in_time;
  }

public:
  typedef pthread_cond_t* native_handle_type;

  constexpr condition_variable() noexcept {}

  condition_variable(const condition_variable&) = delete;
  condition_variable& operator=(const condition_variable&) = delete;

  void notify_one() noexcept { pthread_cond_signal(&__native); }

  void notify_all() noexcept { pthread_cond_broadcast(&__native); }

  pthread_cond_t* native_handle() { return &__native; }

  void wait(unique_lock<mutex>& lock) { __sleep(lock, __NEVER); }

  __WAITS(unique_lock<mutex>, )
};

// A mutex of its own keeps a signal from coming between the user's unlock and the sleep.
class condition_variable_any {
  pthread_cond_t __native = {0};
  mutex __gap;

  template <class Lock>
  bool __sleep(Lock& lock, long deadline) {
    __gap.lock();
    lock.unlock();
    bool is_in_time = __sleep_on(&__native, &__gap, deadline);
    lock.lock();
    return is_in_time;
  }

public:
  constexpr condition_variable_any() noexcept {}

  void notify_one() noexcept {
    lock_guard<mutex> guard(__gap);
    pthread_cond_signal(&__native);
  }

  void notify_all() noexcept {
    lock_guard<mutex> guard(__gap);
    pthread_cond_broadcast(&__native);
  }

  template <class Lock>
  void wait(Lock& lock) {
    __sleep(lock, __NEVER);
  }

  __WAITS(Lock, class Lock, )
};

#undef __WAITS
#undef __NEVER

} // namespace std
