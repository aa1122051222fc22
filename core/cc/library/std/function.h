// std::function.
#include <bits/invoke.h>
#include <stdexcept>

namespace std {

PLAIN_ERROR(bad_function_call, "bad_function_call");

template <class Signature>
class function;

template <class F>
constexpr bool __may_be_null = !__is_class(F);
template <class Signature>
constexpr bool __may_be_null<function<Signature>> = true;

template <class R, class... A>
class function<R(A...)> {
  struct Target {
    virtual ~Target() {}

    virtual R call(A&&... arguments) = 0;
    virtual Target* clone() const = 0;
    virtual const type_info& type() const = 0;
  };

  template <class F>
  struct Holder final : Target {
    F callable;

    template <class G>
    Holder(in_place_t, G&& from) : callable(std::forward<G>(from)) {}

    R call(A&&... arguments) override {
      if constexpr (__is_class(F) || is_pointer_v<F>)
        return static_cast<R>(callable(std::forward<A>(arguments)...));
      else
        return static_cast<R>(std::invoke(callable, std::forward<A>(arguments)...));
    }

    Target* clone() const override { return new Holder(in_place, callable); }

    const type_info& type() const override { return typeid(F); }
  };

  Target* __target = nullptr;

public:
  using result_type = R;

  function() noexcept {}

  function(nullptr_t) noexcept {}

  function(const function& other) : __target(other.__target ? other.__target->clone() : nullptr) {}

  function(function&& other) noexcept : __target(other.__target) { other.__target = nullptr; }

  template <class F, __when<!__is_same(decay_t<F>, function)> = 0,
            __when<is_invocable_r_v<R, decay_t<F>&, A...>> = 0>
  function(F&& callable) {
    if constexpr (__may_be_null<__bare<F>> && !is_function_v<__bare<F>>) {
      if (!callable) return;
    }
    __target = new Holder<decay_t<F>>(in_place, std::forward<F>(callable));
  }

  ~function() { delete __target; }

  function& operator=(function other) noexcept {
    swap(other);
    return *this;
  }

  void swap(function& other) noexcept { std::swap(__target, other.__target); }

  explicit operator bool() const noexcept { return __target; }

  R operator()(A... arguments) const {
    if (!__target) throw bad_function_call();
    return __target->call(std::forward<A>(arguments)...);
  }

  const type_info& target_type() const noexcept {
    return __target ? __target->type() : typeid(void);
  }

  template <class F>
  F* target() const noexcept {
    return target_type() == typeid(F) ? &static_cast<Holder<F>*>(__target)->callable : nullptr;
  }

  friend bool operator==(const function& f, nullptr_t) noexcept { return !f; }

  friend bool operator==(nullptr_t, const function& f) noexcept { return !f; }

  friend bool operator!=(const function& f, nullptr_t) noexcept { return bool(f); }

  friend bool operator!=(nullptr_t, const function& f) noexcept { return bool(f); }
};

template <class Method>
struct __signature {};

template <class R, class C, class... A>
struct __signature<R (C::*)(A...)> {
  using type = R(A...);
};

template <class R, class C, class... A>
struct __signature<R (C::*)(A...) const> {
  using type = R(A...);
};

template <class R, class... A>
function(R (*)(A...)) -> function<R(A...)>;
template <class F>
function(F) -> function<typename __signature<decltype(&F::operator())>::type>;

SWAPS(function)

} // namespace std
