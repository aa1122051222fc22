// <thread>.

#include <bits/waiting.h>
#include <functional>
#include <memory>
#include <tuple>

void __runtime_not_joined();

namespace std {

// A call that is kept for later, with copies of its arguments.
template <class F, class... Arguments>
struct __bound_call {
  F __function;
  tuple<Arguments...> __arguments;

  decltype(auto) operator()() { return std::apply(std::move(__function), std::move(__arguments)); }
};

template <class F, class... Arguments>
__bound_call<decay_t<F>, decay_t<Arguments>...> __bind_call(F&& function,
                                                            Arguments&&... arguments) {
  return {std::forward<F>(function),
          tuple<decay_t<Arguments>...>(std::forward<Arguments>(arguments)...)};
}

class thread {
public:
  typedef pthread_t native_handle_type;

  struct id {
    pthread_t __handle = 0;

    id() = default;

    explicit id(pthread_t handle) : __handle(handle) {}

#define __COMPARE(op) \
  friend bool operator op(id a, id b) noexcept { return a.__handle op b.__handle; }
    __COMPARE(==)
    __COMPARE(!=)
    __COMPARE(<)
    __COMPARE(>)
    __COMPARE(<=)
    __COMPARE(>=)
#undef __COMPARE
  };

  thread() = default;
  thread(const thread&) = delete;
  thread& operator=(const thread&) = delete;

  thread(thread&& other) noexcept { swap(other); }

  template <class F, class... Arguments, class = enable_if_t<!__is_same(decay_t<F>, thread)>>
  explicit thread(F&& function, Arguments&&... arguments) {
    static_assert(is_invocable<decay_t<F>, decay_t<Arguments>...>::value,
                  "std::thread arguments must be invocable after conversion to rvalues");
    typedef __bound_call<decay_t<F>, decay_t<Arguments>...> Call;
    Call* call = new Call(
        std::__bind_call(std::forward<F>(function), std::forward<Arguments>(arguments)...));
    void* (*start)(void*) = __start<Call>;
    pthread_t created;
    __runtime_create(&created, (void*)start, call, 0);
    __handle = created;
  }

  ~thread() {
    if (joinable()) __runtime_not_joined();
  }

  thread& operator=(thread&& other) noexcept {
    if (joinable()) __runtime_not_joined();
    swap(other);
    return *this;
  }

  void swap(thread& other) noexcept { std::swap(__handle, other.__handle); }

  bool joinable() const noexcept { return __handle != 0; }

  id get_id() const noexcept { return id(__handle); }

  pthread_t native_handle() { return __handle; }

  void join() {
    if (__handle == __runtime_self()) __throw_errno(EDEADLK);
    __let_go(joinable() ? __runtime_join(__handle, nullptr) : EINVAL);
  }

  void detach() { __let_go(joinable() ? __runtime_detach(__handle) : EINVAL); }

  static unsigned hardware_concurrency() noexcept { return omp_get_num_procs(); }

private:
  pthread_t __handle = 0;

  template <class Call>
  static void* __start(void* argument) noexcept {
    Call* call = (Call*)argument;
    (*call)();
    delete call;
    return nullptr;
  }

  void __let_go(int error) {
    if (error) __throw_errno(error);
    __handle = 0;
  }
};

void swap(thread& a, thread& b) noexcept { a.swap(b); }

template <>
struct hash<thread::id> {
  size_t operator()(thread::id id) const noexcept { return id.__handle; }
};

template <class Traits>
basic_ostream<char, Traits>& operator<<(basic_ostream<char, Traits>& out, thread::id id) {
  if (!id.__handle) return out << "thread::id of a non-executing thread";
  return out << id.__handle;
}

namespace this_thread {

thread::id get_id() noexcept { return thread::id(__runtime_self()); }

void yield() noexcept { sched_yield(); }

template <class Rep, class Period>
void sleep_for(const chrono::duration<Rep, Period>& length) {
  long deadline = __deadline_after(length);
  __wait(deadline - __now());
}

template <class Clock, class Duration>
void sleep_until(const chrono::time_point<Clock, Duration>& time) {
  long deadline = __deadline_at(time);
  __wait(deadline - __now());
}

} // namespace this_thread

} // namespace std
