// <stop_token> and std::jthread, of C++20.

#include <atomic>
#include <thread>

namespace std {

class stop_token {
public:
  shared_ptr<atomic<bool>> __is_requested;

  bool stop_requested() const noexcept { return __is_requested && __is_requested->load(); }
};

class stop_source {
  stop_token __token{make_shared<atomic<bool>>(false)};

public:
  stop_token get_token() const noexcept { return __token; }

  bool stop_requested() const noexcept { return __token.stop_requested(); }

  bool request_stop() noexcept {
    return __token.__is_requested && !__token.__is_requested->exchange(true);
  }
};

class jthread {
public:
  using id = thread::id;
  using native_handle_type = thread::native_handle_type;

  jthread() = default;
  jthread(jthread&&) noexcept = default;

  template <class F, class... Arguments, class = enable_if_t<!__is_same(decay_t<F>, jthread)>>
  explicit jthread(F&& function, Arguments&&... arguments) {
    if constexpr (is_invocable<decay_t<F>, stop_token, decay_t<Arguments>...>::value)
      __running = thread(std::forward<F>(function), get_stop_token(),
                         std::forward<Arguments>(arguments)...);
    else
      __running = thread(std::forward<F>(function), std::forward<Arguments>(arguments)...);
  }

  ~jthread() { __finish(); }

  jthread& operator=(jthread&& other) noexcept {
    if (this == &other) return *this;
    __finish();
    swap(other);
    return *this;
  }

  void swap(jthread& other) noexcept {
    std::swap(__source, other.__source);
    __running.swap(other.__running);
  }

  bool joinable() const noexcept { return __running.joinable(); }

  void join() { __running.join(); }

  void detach() { __running.detach(); }

  id get_id() const noexcept { return __running.get_id(); }

  native_handle_type native_handle() { return __running.native_handle(); }

  stop_source get_stop_source() noexcept { return __source; }

  stop_token get_stop_token() const noexcept { return __source.get_token(); }

  bool request_stop() noexcept { return __source.request_stop(); }

  static unsigned hardware_concurrency() noexcept { return thread::hardware_concurrency(); }

private:
  stop_source __source;
  thread __running;

  void __finish() {
    if (!joinable()) return;
    request_stop();
    join();
  }
};

} // namespace std
