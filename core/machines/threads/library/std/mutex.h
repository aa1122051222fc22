// <mutex>. The machine knows a mutex by its address; reading its one member checks the pointer.

#include <bits/waiting.h>
#include <functional>
#include <tuple>

namespace std {

// The members for the timed waits, in terms of one that takes a deadline.
#define __TIMED(name, until)                                           \
  template <class Rep, class Period>                                   \
  bool name##_for(const chrono::duration<Rep, Period>& length) {       \
    return until(__deadline_after(length));                            \
  }                                                                    \
  template <class Clock, class Duration>                               \
  bool name##_until(const chrono::time_point<Clock, Duration>& time) { \
    return until(__deadline_at(time));                                 \
  }

class __basic_mutex {
public:
  typedef pthread_mutex_t* native_handle_type;

  __basic_mutex(const __basic_mutex&) = delete;
  __basic_mutex& operator=(const __basic_mutex&) = delete;

  void lock() { __runtime_lock(this, __native.__kind); }

  bool try_lock() noexcept { return __runtime_try_lock(this, __native.__kind); }

  void unlock() { __runtime_unlock(this); }

  pthread_mutex_t* native_handle() noexcept { return &__native; }

protected:
  pthread_mutex_t __native;

  constexpr __basic_mutex(int kind) noexcept : __native{kind} {}

  bool __lock_until(long deadline, int as_reader = 0) {
    int kind = __native.__kind | as_reader;
    __runtime_until(deadline);
    return __runtime_lock(this, kind) == 0;
  }
};

struct mutex : __basic_mutex {
  constexpr mutex() noexcept : __basic_mutex(PTHREAD_MUTEX_NORMAL) {}
};

struct recursive_mutex : __basic_mutex {
  constexpr recursive_mutex() noexcept : __basic_mutex(PTHREAD_MUTEX_RECURSIVE) {}
};

struct timed_mutex : __basic_mutex {
  constexpr timed_mutex() noexcept : __basic_mutex(PTHREAD_MUTEX_NORMAL) {}

  __TIMED(try_lock, __lock_until)
};

struct recursive_timed_mutex : __basic_mutex {
  constexpr recursive_timed_mutex() noexcept : __basic_mutex(PTHREAD_MUTEX_RECURSIVE) {}

  __TIMED(try_lock, __lock_until)
};

struct defer_lock_t {
  explicit defer_lock_t() = default;
};

struct try_to_lock_t {
  explicit try_to_lock_t() = default;
};

struct adopt_lock_t {
  explicit adopt_lock_t() = default;
};

constexpr defer_lock_t defer_lock{};
constexpr try_to_lock_t try_to_lock{};
constexpr adopt_lock_t adopt_lock{};

template <class Mutex>
class lock_guard {
  Mutex& __mutex;

public:
  typedef Mutex mutex_type;

  lock_guard(const lock_guard&) = delete;
  lock_guard& operator=(const lock_guard&) = delete;

  explicit lock_guard(Mutex& mutex) : __mutex(mutex) { mutex.lock(); }

  lock_guard(Mutex& mutex, adopt_lock_t) noexcept : __mutex(mutex) {}

  ~lock_guard() { __mutex.unlock(); }
};

// unique_lock and shared_lock differ only in the names of the mutex's members.
#define __MOVABLE_LOCK(Lock, take, try_take, give)                                   \
  template <class Mutex>                                                             \
  class Lock {                                                                       \
    Mutex* __mutex = nullptr;                                                        \
    bool __owns = false;                                                             \
    Mutex* __to_take() const {                                                       \
      if (!__mutex || __owns) __throw_errno(__mutex ? EDEADLK : EPERM);              \
      return __mutex;                                                                \
    }                                                                                \
                                                                                     \
  public:                                                                            \
    typedef Mutex mutex_type;                                                        \
    Lock() = default;                                                                \
    Lock(const Lock&) = delete;                                                      \
    Lock& operator=(const Lock&) = delete;                                           \
    Lock(Lock&& other) noexcept { swap(other); }                                     \
    explicit Lock(Mutex& mutex) : __mutex(&mutex), __owns(true) { mutex.take(); }    \
    Lock(Mutex& mutex, defer_lock_t) noexcept : __mutex(&mutex) {}                   \
    Lock(Mutex& mutex, try_to_lock_t) : __mutex(&mutex), __owns(mutex.try_take()) {} \
    Lock(Mutex& mutex, adopt_lock_t) noexcept : __mutex(&mutex), __owns(true) {}     \
    template <class Rep, class Period>                                               \
    Lock(Mutex& mutex, const chrono::duration<Rep, Period>& length)                  \
        : __mutex(&mutex), __owns(mutex.try_take##_for(length)) {}                   \
    template <class Clock, class Duration>                                           \
    Lock(Mutex& mutex, const chrono::time_point<Clock, Duration>& time)              \
        : __mutex(&mutex), __owns(mutex.try_take##_until(time)) {}                   \
    ~Lock() {                                                                        \
      if (__owns) __mutex->give();                                                   \
    }                                                                                \
    Lock& operator=(Lock&& other) noexcept {                                         \
      Lock(std::move(other)).swap(*this);                                            \
      return *this;                                                                  \
    }                                                                                \
    void lock() {                                                                    \
      __to_take()->take();                                                           \
      __owns = true;                                                                 \
    }                                                                                \
    bool try_lock() { return __owns = __to_take()->try_take(); }                     \
    template <class Rep, class Period>                                               \
    bool try_lock_for(const chrono::duration<Rep, Period>& length) {                 \
      return __owns = __to_take()->try_take##_for(length);                           \
    }                                                                                \
    template <class Clock, class Duration>                                           \
    bool try_lock_until(const chrono::time_point<Clock, Duration>& time) {           \
      return __owns = __to_take()->try_take##_until(time);                           \
    }                                                                                \
    void unlock() {                                                                  \
      if (!__owns) __throw_errno(EPERM);                                             \
      __mutex->give();                                                               \
      __owns = false;                                                                \
    }                                                                                \
    void swap(Lock& other) noexcept {                                                \
      std::swap(__mutex, other.__mutex);                                             \
      std::swap(__owns, other.__owns);                                               \
    }                                                                                \
    Mutex* release() noexcept {                                                      \
      __owns = false;                                                                \
      return std::exchange(__mutex, nullptr);                                        \
    }                                                                                \
    bool owns_lock() const noexcept { return __owns; }                               \
    explicit operator bool() const noexcept { return __owns; }                       \
    Mutex* mutex() const noexcept { return __mutex; }                                \
  };

__MOVABLE_LOCK(unique_lock, lock, try_lock, unlock)

// Returns the index of the first lock that is busy, with none held; or -1, with all held.
template <class First, class... Rest>
int try_lock(First& first, Rest&... rest) {
  if (!first.try_lock()) return 0;
  if constexpr (sizeof...(Rest) > 0) {
    int busy = std::try_lock(rest...);
    if (busy >= 0) {
      first.unlock();
      return busy + 1;
    }
  }
  return -1;
}

// A lock of any type.
struct __any_lock {
  void* object;
  void (*take)(void*);
  bool (*try_take)(void*);
  void (*give)(void*);

  template <class Lock>
  static __any_lock of(Lock& lock) {
    return {&lock, [](void* own) { ((Lock*)own)->lock(); },
            [](void* own) -> bool { return ((Lock*)own)->try_lock(); },
            [](void* own) { ((Lock*)own)->unlock(); }};
  }
};

// Waits only while it holds none of the locks, and then for the one that it last found busy.
void __lock_all(const __any_lock* locks, int count) {
  int first = 0;
  auto at = [&](int place) { return locks + (first + place) % count; };
  while (true) {
    at(0)->take(at(0)->object);
    int held = 1;
    while (held < count && at(held)->try_take(at(held)->object))
      held++;
    if (held == count) return;
    for (int place = 0; place < held; place++)
      at(place)->give(at(place)->object);
    first = (first + held) % count;
  }
}

template <class First, class Second, class... Rest>
void lock(First& first, Second& second, Rest&... rest) {
  __any_lock locks[] = {__any_lock::of(first), __any_lock::of(second), __any_lock::of(rest)...};
  __lock_all(locks, 2 + sizeof...(Rest));
}

template <class... Mutexes>
class scoped_lock {
  tuple<Mutexes&...> __mutexes;

public:
  scoped_lock(const scoped_lock&) = delete;
  scoped_lock& operator=(const scoped_lock&) = delete;

  explicit scoped_lock(Mutexes&... mutexes) : __mutexes(mutexes...) {
    if constexpr (sizeof...(Mutexes) > 1)
      std::lock(mutexes...);
    else
      (mutexes.lock(), ...);
  }

  explicit scoped_lock(adopt_lock_t, Mutexes&... mutexes) : __mutexes(mutexes...) {}

  ~scoped_lock() {
    std::apply([](Mutexes&... mutexes) { (mutexes.unlock(), ...); }, __mutexes);
  }
};

struct once_flag {
  int __is_done = 0;

  constexpr once_flag() noexcept {}

  once_flag(const once_flag&) = delete;
  once_flag& operator=(const once_flag&) = delete;
};

// If the function throws, the next caller tries again.
template <class F, class... Arguments>
void call_once(once_flag& flag, F&& function, Arguments&&... arguments) {
  if (!__static_begin((long)&flag)) return;

  struct Turn {
    once_flag& flag;

    ~Turn() { __static_end((long)&flag); }
  } turn{flag};

  std::invoke(std::forward<F>(function), std::forward<Arguments>(arguments)...);
  flag.__is_done = 1;
}

} // namespace std
