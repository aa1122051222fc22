// std::unique_ptr.
#include <bits/hash.h>
#include <stdexcept>
#include <utility>

// Smart pointers compare, hash and print as the addresses that they hold.
#define COMPARES_POINTER(Name, op)                             \
  template <class... P, class... Q>                            \
  bool operator op(const Name<P...>& a, const Name<Q...>& b) { \
    return a.get() op b.get();                                 \
  }
#define LIKE_AN_ADDRESS(Name)                                                         \
  COMPARES_POINTER(Name, ==)                                                          \
  COMPARES_POINTER(Name, !=)                                                          \
  COMPARES_POINTER(Name, <)                                                           \
  COMPARES_POINTER(Name, >)                                                           \
  COMPARES_POINTER(Name, <=)                                                          \
  COMPARES_POINTER(Name, >=)                                                          \
  template <class... P>                                                               \
  bool operator==(const Name<P...>& a, nullptr_t) noexcept {                          \
    return !a;                                                                        \
  }                                                                                   \
  template <class... P>                                                               \
  bool operator==(nullptr_t, const Name<P...>& a) noexcept {                          \
    return !a;                                                                        \
  }                                                                                   \
  template <class... P>                                                               \
  bool operator!=(const Name<P...>& a, nullptr_t) noexcept {                          \
    return bool(a);                                                                   \
  }                                                                                   \
  template <class... P>                                                               \
  bool operator!=(nullptr_t, const Name<P...>& a) noexcept {                          \
    return bool(a);                                                                   \
  }                                                                                   \
  template <class C, class... P>                                                      \
  basic_ostream<C>& operator<<(basic_ostream<C>& out, const Name<P...>& a) {          \
    return out << a.get();                                                            \
  }                                                                                   \
  template <class... P>                                                               \
  struct hash<Name<P...>> {                                                           \
    size_t operator()(const Name<P...>& a) const noexcept { return (size_t)a.get(); } \
  };                                                                                  \
  SWAPS(Name)

namespace std {

template <class T>
struct default_delete {
  default_delete() = default;

  template <class U, __when<is_convertible_v<U*, T*>> = 0>
  default_delete(const default_delete<U>&) noexcept {}

  void operator()(remove_extent_t<T>* object) const {
    if constexpr (is_array_v<T>)
      delete[] object;
    else
      delete object;
  }
};

// Holds a deleter, in no space if it is an empty class.
template <class D, bool = __is_empty(D) && !__is_final(D)>
struct __deleter_holder {
  D __held;

  __deleter_holder() : __held() {}

  template <class E>
  __deleter_holder(in_place_t, E&& from) : __held(std::forward<E>(from)) {}

  D& __deleter() { return __held; }
};

template <class D>
struct __deleter_holder<D, true> : private D {
  __deleter_holder() = default;

  template <class E>
  __deleter_holder(in_place_t, E&& from) : D(std::forward<E>(from)) {}

  D& __deleter() { return *this; }
};

template <class T, class D, class = void>
struct __handle {
  using type = remove_extent_t<T>*;
};

template <class T, class D>
struct __handle<T, D, void_t<typename D::pointer>> {
  using type = typename D::pointer;
};

template <class T, class D = default_delete<T>>
class unique_ptr {
public:
  using element_type = remove_extent_t<T>;
  using pointer = typename __handle<T, D>::type;
  using deleter_type = D;

private:
  // The deleter is not a base of unique_ptr itself, which would then seem callable.
  struct State : __deleter_holder<D> {
    pointer address = pointer();
    State() = default;

    template <class E>
    State(pointer address, E&& deleter)
        : __deleter_holder<D>(in_place, std::forward<E>(deleter)), address(address) {}
  };

  State owned;
  template <class U, class E>
  static constexpr bool __takes =
      is_array_v<U> == is_array_v<T> && is_convertible_v<typename __handle<U, E>::type, pointer> &&
      is_convertible_v<E, D>;

public:
  unique_ptr() noexcept {}

  unique_ptr(nullptr_t) noexcept {}

  explicit unique_ptr(pointer address) noexcept { owned.address = address; }

  template <class E, __when<__is_constructible(D, E&&)> = 0>
  unique_ptr(pointer address, E&& deleter) noexcept : owned(address, std::forward<E>(deleter)) {}

  unique_ptr(unique_ptr&& other) noexcept
      : owned(other.release(), std::forward<D>(other.get_deleter())) {}

  template <class U, class E, __when<__takes<U, E>> = 0>
  unique_ptr(unique_ptr<U, E>&& other) noexcept
      : owned(other.release(), std::forward<E>(other.get_deleter())) {}

  unique_ptr(const unique_ptr&) = delete;
  unique_ptr& operator=(const unique_ptr&) = delete;

  ~unique_ptr() {
    if (owned.address) owned.__deleter()(owned.address);
  }

  unique_ptr& operator=(unique_ptr&& other) noexcept { return operator= <T, D>(std::move(other)); }

  template <class U, class E, __when<__takes<U, E>> = 0>
  unique_ptr& operator=(unique_ptr<U, E>&& other) noexcept {
    reset(other.release());
    if constexpr (!__is_empty(D)) get_deleter() = std::forward<E>(other.get_deleter());
    return *this;
  }

  unique_ptr& operator=(nullptr_t) noexcept {
    reset();
    return *this;
  }

  pointer get() const noexcept { return owned.address; }

  pointer operator->() const noexcept { return owned.address; }

  add_lvalue_reference_t<element_type> operator*() const {
    static_assert(!is_array_v<T>, "a unique_ptr to an array has no operator*");
    return *owned.address;
  }

  add_lvalue_reference_t<element_type> operator[](size_t index) const {
    static_assert(is_array_v<T>, "only a unique_ptr to an array has operator[]");
    return owned.address[index];
  }

  explicit operator bool() const noexcept { return bool(owned.address); }

  D& get_deleter() noexcept { return owned.__deleter(); }

  const D& get_deleter() const noexcept { return const_cast<State&>(owned).__deleter(); }

  pointer release() noexcept {
    pointer old = owned.address;
    owned.address = pointer();
    return old;
  }

  void reset(pointer address = pointer()) noexcept {
    pointer old = owned.address;
    owned.address = address;
    if (old) owned.__deleter()(old);
  }

  void swap(unique_ptr& other) noexcept {
    std::swap(owned.address, other.owned.address);
    if constexpr (!__is_empty(D)) std::swap(get_deleter(), other.get_deleter());
  }
};

LIKE_AN_ADDRESS(unique_ptr)

template <class T, class... A, __when<!is_array_v<T>> = 0>
unique_ptr<T> make_unique(A&&... arguments) {
  return unique_ptr<T>(new T(std::forward<A>(arguments)...));
}

template <class T, __when<is_array_v<T>> = 0>
unique_ptr<T> make_unique(size_t count) {
  return unique_ptr<T>(new remove_extent_t<T>[count]());
}

} // namespace std
