// <future>.

#include <atomic>
#include <condition_variable>
#include <exception>
#include <thread>

int __runtime_await_result(const void* gate);
void __runtime_set_result(const void* gate);

namespace std {

enum class future_errc {
  future_already_retrieved = 1,
  promise_already_satisfied,
  no_state,
  broken_promise
};

enum class future_status { ready, timeout, deferred };

enum class launch { async = 1, deferred = 2 };

constexpr launch operator|(launch a, launch b) { return launch((int)a | (int)b); }

constexpr launch operator&(launch a, launch b) { return launch((int)a & (int)b); }

template <>
struct is_error_code_enum<future_errc> : true_type {};

struct __future_category : error_category {
  const char* name() const noexcept override { return "future"; }

  string message(int code) const override {
    const char* messages[] = {"Unknown error", "Future already retrieved",
                              "Promise already satisfied", "No associated state", "Broken promise"};
    return messages[code >= 1 && code <= 4 ? code : 0];
  }
};

const error_category& future_category() noexcept {
  static const __future_category category;
  return category;
}

error_code make_error_code(future_errc code) noexcept {
  return error_code((int)code, future_category());
}

class future_error : public logic_error {
  error_code __code;

public:
  explicit future_error(future_errc code)
      : logic_error("std::future_error: " + make_error_code(code).message()),
        __code(make_error_code(code)) {}

  const error_code& code() const noexcept { return __code; }
};

// Where a result is kept. A future takes it, and a shared future looks at it.
template <class T>
struct __result_box {
  unique_ptr<T> __value;

  template <class F>
  void fill(F& source) {
    __value.reset(new T(source()));
  }

  T take() { return std::move(*__value); }

  const T& look() { return *__value; }
};

template <class T>
struct __result_box<T&> {
  T* __value;

  template <class F>
  void fill(F& source) {
    __value = std::addressof(source());
  }

  T& take() { return *__value; }

  T& look() { return *__value; }
};

template <>
struct __result_box<void> {
  template <class F>
  void fill(F& source) {
    source();
  }

  void take() {}

  void look() {}
};

// What a promise shares with its futures. The machine knows by its address whether it is ready.
struct __shared_state {
  exception_ptr __error;
  bool __is_claimed = false;
  bool __is_retrieved = false;

  virtual ~__shared_state() { __runtime_reset(this, 0); }

  virtual bool is_deferred() { return false; }

  virtual void wait() { __runtime_await_result(this); }

  future_status wait_until(long deadline) {
    if (is_deferred()) return future_status::deferred;
    __runtime_until(deadline);
    if (__runtime_await_result(this)) return future_status::timeout;
    wait();
    return future_status::ready;
  }

  // Only the first caller may give the result.
  bool try_claim() { return !__atomic_test_and_set(&__is_claimed, __ATOMIC_RELAXED); }

  void claim() {
    if (!try_claim()) throw future_error(future_errc::promise_already_satisfied);
  }

  void fail(exception_ptr error) {
    __error = error;
    __runtime_set_result(this);
  }
};

template <class T>
struct __state_of : __shared_state {
  __result_box<T> __box;

  template <class F>
  void run(F&& source) {
    try {
      __box.fill(source);
    } catch (...) {
      __error = current_exception();
    }
    __runtime_set_result(this);
  }

  __result_box<T>& result() {
    wait();
    if (__error) rethrow_exception(__error);
    return __box;
  }
};

// What refers to a state, if it has not been moved from.
template <class T>
struct __state_holder {
  shared_ptr<__state_of<T>> __state;

  __state_of<T>& __checked() const {
    if (!__state) throw future_error(future_errc::no_state);
    return *__state;
  }
};

template <class T>
struct __basic_future : __state_holder<T> {
  bool valid() const noexcept { return (bool)this->__state; }

  void wait() const { this->__checked().wait(); }

  template <class Rep, class Period>
  future_status wait_for(const chrono::duration<Rep, Period>& length) const {
    return this->__checked().wait_until(__deadline_after(length));
  }

  template <class Clock, class Duration>
  future_status wait_until(const chrono::time_point<Clock, Duration>& time) const {
    return this->__checked().wait_until(__deadline_at(time));
  }
};

template <class T>
struct shared_future;

template <class T>
struct future : __basic_future<T> {
  future() noexcept {}

  explicit future(shared_ptr<__state_of<T>> state) { this->__state = std::move(state); }

  future(future&&) = default;
  future& operator=(future&&) = default;

  T get() {
    future taken(std::move(*this));
    return taken.__checked().result().take();
  }

  shared_future<T> share() noexcept { return std::move(*this); }
};

template <class T>
struct shared_future : __basic_future<T> {
  shared_future() noexcept {}

  shared_future(future<T>&& unique) noexcept { this->__state = std::move(unique.__state); }

  decltype(auto) get() const { return this->__checked().result().look(); }
};

// What promise and packaged_task share. If it goes before it has given a result, that is an error.
template <class T>
struct __provider : __state_holder<T> {
  __provider() noexcept {}

  __provider(__provider&&) = default;

  __provider& operator=(__provider&& other) noexcept {
    __provider taken(std::move(other));
    this->__state.swap(taken.__state);
    return *this;
  }

  ~__provider() {
    if (this->__state && this->__state->try_claim())
      this->__state->fail(make_exception_ptr(future_error(future_errc::broken_promise)));
  }

  future<T> get_future() {
    if (__atomic_test_and_set(&this->__checked().__is_retrieved, __ATOMIC_RELAXED))
      throw future_error(future_errc::future_already_retrieved);
    return future<T>(this->__state);
  }

  void __renew() { this->__state = make_shared<__state_of<T>>(); }

  template <class F>
  void __give(F source) {
    this->__checked().claim();
    this->__state->run(source);
  }
};

template <class T>
struct __basic_promise : __provider<T> {
  __basic_promise() { this->__renew(); }

  void swap(__basic_promise& other) noexcept { this->__state.swap(other.__state); }

  void set_exception(exception_ptr error) {
    this->__checked().claim();
    this->__state->fail(error);
  }
};

template <class T>
struct promise : __basic_promise<T> {
  promise() {}

  promise(promise&&) = default;
  promise& operator=(promise&&) = default;

  void set_value(const T& value) {
    this->__give([&]() -> const T& { return value; });
  }

  void set_value(T&& value) {
    this->__give([&]() -> T&& { return std::move(value); });
  }
};

template <class T>
struct promise<T&> : __basic_promise<T&> {
  void set_value(T& value) {
    this->__give([&]() -> T& { return value; });
  }
};

template <>
struct promise<void> : __basic_promise<void> {
  void set_value() {
    __give([] {});
  }
};

template <class Signature>
class packaged_task;

// Unlike std::function, it takes a function that cannot be copied.
template <class R, class... Parameters>
class packaged_task<R(Parameters...)> : public __provider<R> {
  shared_ptr<void> __function;
  R (*__call)(void*, Parameters&&...) = nullptr;

  template <class F>
  static R __call_as(void* function, Parameters&&... arguments) {
    return (R)std::invoke(*(F*)function, std::forward<Parameters>(arguments)...);
  }

public:
  packaged_task() noexcept {}

  packaged_task(packaged_task&&) = default;
  packaged_task& operator=(packaged_task&&) = default;

  template <class F, class = enable_if_t<!__is_same(decay_t<F>, packaged_task)>>
  explicit packaged_task(F&& function)
      : __function(make_shared<decay_t<F>>(std::forward<F>(function))),
        __call(__call_as<decay_t<F>>) {
    this->__renew();
  }

  bool valid() const noexcept { return (bool)this->__state; }

  void swap(packaged_task& other) noexcept { std::swap(*this, other); }

  void operator()(Parameters... arguments) {
    this->__give(
        [&]() -> R { return __call(__function.get(), std::forward<Parameters>(arguments)...); });
  }

  void reset() {
    this->__checked();
    __provider<R> abandoned(std::move(*this));
    this->__renew();
  }
};

// The first thread to wait for it makes the call.
template <class T, class Call>
struct __deferred_state : __state_of<T> {
  Call __call;

  explicit __deferred_state(Call&& call) : __call(std::move(call)) {}

  bool is_deferred() override { return !__atomic_load_n(&this->__is_claimed, __ATOMIC_RELAXED); }

  void wait() override {
    if (this->try_claim()) this->run(__call);
    __shared_state::wait();
  }
};

// The first thread to wait for it joins its thread, or else the last to let go of it.
template <class T, class Call>
struct __async_state : __state_of<T> {
  Call __call;
  once_flag __joined;
  pthread_t __worker;

  explicit __async_state(Call&& call) : __call(std::move(call)) {}

  ~__async_state() { __async_state::wait(); }

  static void* start(void* state) {
    __async_state* own = (__async_state*)state;
    own->run(own->__call);
    return nullptr;
  }

  void wait() override {
    __shared_state::wait();
    std::call_once(__joined, pthread_join, __worker, nullptr);
  }
};

template <class F, class... Arguments>
using __async_result = invoke_result_t<decay_t<F>, decay_t<Arguments>...>;

template <class F, class... Arguments>
future<__async_result<F, Arguments...>> async(launch policy, F&& function,
                                              Arguments&&... arguments) {
  typedef __async_result<F, Arguments...> T;
  auto call = std::__bind_call(std::forward<F>(function), std::forward<Arguments>(arguments)...);
  typedef decltype(call) Call;
  if ((policy & launch::async) != launch::async)
    return future<T>(make_shared<__deferred_state<T, Call>>(std::move(call)));
  auto state = make_shared<__async_state<T, Call>>(std::move(call));
  __runtime_create(&state->__worker, (void*)&__async_state<T, Call>::start, state.get(), 0);
  return future<T>(std::move(state));
}

// As with gcc, the call gets a thread of its own.
template <class F, class... Arguments>
future<__async_result<F, Arguments...>> async(F&& function, Arguments&&... arguments) {
  return std::async(launch::async, std::forward<F>(function),
                    std::forward<Arguments>(arguments)...);
}

} // namespace std
