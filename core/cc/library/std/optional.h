// <optional>.
#include <bits/hash.h>
#include <stdexcept>
#include <utility>

namespace std {

struct nullopt_t {
  constexpr explicit nullopt_t(int) {}
};

constexpr nullopt_t nullopt(0);

PLAIN_ERROR(bad_optional_access, "bad optional access");

// A constant can hold only what has no destructor.
template <class T, bool = __has_trivial_destructor(T)>
struct __maybe {
  union {
    char __none;
    T stored;
  };

  bool engaged = false;

  constexpr __maybe() : __none() {}

  template <class... A>
  constexpr __maybe(in_place_t, A&&... arguments)
      : stored(std::forward<A>(arguments)...), engaged(true) {}
};

template <class T>
struct __maybe<T, false> {
  union {
    char __none;
    T stored;
  };

  bool engaged = false;

  constexpr __maybe() : __none() {}

  template <class... A>
  __maybe(in_place_t, A&&... arguments) : stored(std::forward<A>(arguments)...), engaged(true) {}

  ~__maybe() {
    if (engaged) stored.~T();
  }
};

template <class T>
class optional;

template <class T>
constexpr bool __is_optional = false;
template <class T>
constexpr bool __is_optional<optional<T>> = true;

template <class T>
class optional {
  __maybe<T> held;
  template <class U>
  static constexpr bool __takes =
      !__is_same(__bare<U>, optional) && !__is_same(__bare<U>, in_place_t) &&
      !__is_same(__bare<U>, nullopt_t) && __is_constructible(T, U&&);
  template <class U>
  using __if_other = __when<!__is_same(T, U) && __is_constructible(T, U&&) &&
                            !__is_constructible(T, optional<U>&)>;
  using Copied = conditional_t<__is_constructible(T, const T&), const optional&, const __nothing&>;

  template <class Other>
  optional& __assign(Other&& other) {
    if (other)
      *this = *std::forward<Other>(other);
    else
      reset();
    return *this;
  }

  constexpr void __check() const {
    if (!held.engaged) throw bad_optional_access();
  }

public:
  using value_type = T;

  constexpr optional() noexcept {}

  constexpr optional(nullopt_t) noexcept {}

  optional(Copied other) {
    if (other) emplace(*other);
  }

  optional(optional&& other) noexcept(__is_nothrow_constructible(T, T&&)) {
    if (other) emplace(std::move(*other));
  }

  template <class U = T, __when<!__is_same(__bare<U>, optional)> = 0,
            __when<__takes<U> && is_convertible_v<U&&, T>> = 0>
  constexpr optional(U&& value) : held(in_place, std::forward<U>(value)) {}

  template <class U = T, __when<!__is_same(__bare<U>, optional)> = 0,
            __when<__takes<U> && !is_convertible_v<U&&, T>> = 0>
  constexpr explicit optional(U&& value) : held(in_place, std::forward<U>(value)) {}

  template <class U, __if_other<U> = 0>
  optional(const optional<U>& other) {
    if (other) emplace(*other);
  }

  template <class U, __if_other<U> = 0>
  optional(optional<U>&& other) {
    if (other) emplace(std::move(*other));
  }

  template <class... A>
  constexpr explicit optional(in_place_t, A&&... arguments)
      : held(in_place, std::forward<A>(arguments)...) {}

  optional& operator=(nullopt_t) noexcept {
    reset();
    return *this;
  }

  optional& operator=(Copied other) { return __assign(other); }

  optional& operator=(optional&& other) noexcept(__is_nothrow_constructible(T, T&&) &&
                                                 __is_nothrow_assignable(T&, T&&)) {
    return __assign(std::move(other));
  }

  // `= {}` must empty an optional number, and not make it 0.
  template <class U = __nothing*,
            __when<!__is_same(U, __nothing*) && __takes<U> && __is_assignable(T&, U&&)> = 0>
  optional& operator=(U&& value) {
    if (held.engaged)
      held.stored = std::forward<U>(value);
    else
      emplace(std::forward<U>(value));
    return *this;
  }

  template <class... A>
  T& emplace(A&&... arguments) {
    reset();
    ::new ((void*)__builtin_addressof(held.stored)) T(std::forward<A>(arguments)...);
    held.engaged = true;
    return held.stored;
  }

  void reset() noexcept {
    if (std::exchange(held.engaged, false)) held.stored.~T();
  }

  void swap(optional& other) {
    using std::swap;
    if (*this && other)
      swap(**this, *other);
    else if (other) {
      emplace(std::move(*other));
      other.reset();
    } else if (*this)
      other.swap(*this);
  }

  constexpr bool has_value() const noexcept { return held.engaged; }

  constexpr explicit operator bool() const noexcept { return held.engaged; }

  constexpr T* operator->() { return __builtin_addressof(held.stored); }

  constexpr const T* operator->() const { return __builtin_addressof(held.stored); }

  constexpr T& operator*() & { return held.stored; }

  constexpr const T& operator*() const& { return held.stored; }

  constexpr T&& operator*() && { return std::move(held.stored); }

  constexpr T& value() & {
    __check();
    return held.stored;
  }

  constexpr const T& value() const& {
    __check();
    return held.stored;
  }

  constexpr T&& value() && {
    __check();
    return std::move(held.stored);
  }

  template <class U>
  constexpr T value_or(U&& other) const& {
    if (held.engaged) return held.stored;
    return static_cast<T>(std::forward<U>(other));
  }

  template <class U>
  constexpr T value_or(U&& other) && {
    if (held.engaged) return std::move(held.stored);
    return static_cast<T>(std::forward<U>(other));
  }
};

template <class T>
optional(T) -> optional<T>;

template <class U>
using __if_value = __when<!__is_optional<U> && !__is_same(U, nullopt_t)>;

// An empty optional is less than any other.
#define COMPARES_OPTIONALS(op)                                             \
  template <class T, class U>                                              \
  constexpr bool operator op(const optional<T>& a, const optional<U>& b) { \
    return a && b ? bool(*a op * b) : bool(a) op bool(b);                  \
  }                                                                        \
  template <class T>                                                       \
  constexpr bool operator op(const optional<T>& a, nullopt_t) {            \
    return bool(a) op false;                                               \
  }                                                                        \
  template <class T>                                                       \
  constexpr bool operator op(nullopt_t, const optional<T>& b) {            \
    return false op bool(b);                                               \
  }                                                                        \
  template <class T, class U, __if_value<U> = 0>                           \
  constexpr bool operator op(const optional<T>& a, const U& b) {           \
    return a ? bool(*a op b) : false op true;                              \
  }                                                                        \
  template <class T, class U, __if_value<U> = 0>                           \
  constexpr bool operator op(const U& a, const optional<T>& b) {           \
    return b ? bool(a op * b) : true op false;                             \
  }
EACH_COMPARISON(COMPARES_OPTIONALS)
SWAPS(optional)

template <int = 0, class T>
constexpr optional<decay_t<T>> make_optional(T&& value) {
  return optional<decay_t<T>>(std::forward<T>(value));
}

template <class T, class... A>
constexpr optional<T> make_optional(A&&... arguments) {
  return optional<T>(in_place, std::forward<A>(arguments)...);
}

template <class T>
struct hash<optional<T>> {
  size_t operator()(const optional<T>& value) const {
    return value ? hash<remove_const_t<T>>()(*value) : -3333;
  }
};

} // namespace std
