// <barrier> and <latch>, of C++20.

#include <condition_variable>

namespace std {

struct __no_completion {
  void operator()() noexcept {}
};

template <class Completion = __no_completion>
class barrier {
public:
  struct arrival_token {
    long __phase;
  };

  explicit barrier(ptrdiff_t expected, Completion completion = Completion())
      : __expected(expected), __missing(expected), __completion(std::move(completion)) {}

  arrival_token arrive(ptrdiff_t count = 1) { return __arrive(count, 0); }

  void wait(arrival_token&& token) const {
    unique_lock<mutex> lock(__mutex);
    while (__phase == token.__phase)
      __next_phase.wait(lock);
  }

  void arrive_and_wait() { wait(arrive()); }

  void arrive_and_drop() { __arrive(1, 1); }

private:
  ptrdiff_t __expected, __missing;
  long __phase = 0;
  Completion __completion;
  mutable mutex __mutex;
  mutable condition_variable __next_phase;

  arrival_token __arrive(ptrdiff_t count, ptrdiff_t leaving) {
    lock_guard<mutex> guard(__mutex);
    __expected -= leaving;
    __missing -= count;
    if (__missing > 0) return {__phase};
    __completion();
    __missing = __expected;
    __next_phase.notify_all();
    return {__phase++};
  }
};

class latch {
public:
  explicit latch(ptrdiff_t expected) : __missing(expected) {}

  void count_down(ptrdiff_t count = 1) {
    lock_guard<mutex> guard(__mutex);
    __missing -= count;
    if (__missing == 0) __opened.notify_all();
  }

  bool try_wait() const noexcept {
    lock_guard<mutex> guard(__mutex);
    return __missing == 0;
  }

  void wait() const {
    unique_lock<mutex> lock(__mutex);
    while (__missing != 0)
      __opened.wait(lock);
  }

  void arrive_and_wait(ptrdiff_t count = 1) {
    count_down(count);
    wait();
  }

private:
  ptrdiff_t __missing;
  mutable mutex __mutex;
  mutable condition_variable __opened;
};

} // namespace std
