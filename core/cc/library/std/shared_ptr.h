// std::shared_ptr and weak_ptr.
#include <bits/unique_ptr.h>

#ifndef __LOCKSTEP_THREADS__
// Adds to a count, and returns what it was before. Where there are threads, this is atomic.
long __shared_count_add(long* count, long change) {
  long old = *count;
  *count = old + change;
  return old;
}
#endif

namespace std {

PLAIN_ERROR(bad_weak_ptr, "bad_weak_ptr");

// The counts of one shared object. All its owners together count as one watcher.
struct __shared_counts {
  long owners = 1, watchers = 1, tickets = 0, served = 0;

  virtual ~__shared_counts() {}

  virtual void dispose() = 0;

  long use_count() { return __shared_count_add(&owners, 0); }

  void drop_owner() {
    if (__shared_count_add(&owners, -1) == 1) {
      dispose();
      drop_watcher();
    }
  }

  void drop_watcher() {
    if (__shared_count_add(&watchers, -1) == 1) delete this;
  }

  // Owners can only be added to, so one is added and taken back if there was none. Another thread
  // must not take that for life, so those who try take turns.
  bool add_owner_if_alive() {
    long ticket = __shared_count_add(&tickets, 1);
    while (__shared_count_add(&served, 0) != ticket) {
    }
    bool is_alive = __shared_count_add(&owners, 1) > 0;
    if (!is_alive) __shared_count_add(&owners, -1);
    __shared_count_add(&served, 1);
    return is_alive;
  }
};

template <class P, class D>
struct __shared_pointer final : __shared_counts {
  P address;
  D deleter;

  __shared_pointer(P address, D&& deleter) : address(address), deleter(std::move(deleter)) {}

  void dispose() override { deleter(address); }
};

template <class T>
struct __shared_object final : __shared_counts {
  union {
    T object;
  };

  template <class... A>
  __shared_object(A&&... arguments) : object(std::forward<A>(arguments)...) {}

  ~__shared_object() override {}

  void dispose() override { object.~T(); }
};

template <class T>
class weak_ptr;
template <class T>
class enable_shared_from_this;

template <class T>
class shared_ptr {
public:
  using element_type = remove_extent_t<T>;
  using weak_type = weak_ptr<T>;

private:
  element_type* address = nullptr;
  __shared_counts* __counts = nullptr;
  template <class U>
  friend class shared_ptr;
  template <class U>
  friend class weak_ptr;
  template <class U, class... A>
  friend shared_ptr<U> make_shared(A&&...);
  template <class U>
  using __if_fits = __when<is_convertible_v<remove_extent_t<U>*, element_type*>>;

  // Tells an object that derives from enable_shared_from_this who owns it.
  template <class U>
  void __introduce(const enable_shared_from_this<U>* object) {
    if (object && object->__self.expired())
      object->__self = shared_ptr<U>(*this, (U*)static_cast<const U*>(object));
  }

  void __introduce(...) {}

public:
  constexpr shared_ptr() noexcept {}

  constexpr shared_ptr(nullptr_t) noexcept {}

  template <class U, __if_fits<U> = 0>
  explicit shared_ptr(U* object)
      : shared_ptr(object, default_delete<conditional_t<is_array_v<T>, U[], U>>()) {}

  template <class U, class D, __if_fits<U> = 0>
  shared_ptr(U* object, D deleter)
      : address(object), __counts(new __shared_pointer<U*, D>(object, std::move(deleter))) {
    __introduce(object);
  }

  template <class D>
  shared_ptr(nullptr_t, D deleter) : shared_ptr((element_type*)nullptr, std::move(deleter)) {}

  template <class U>
  shared_ptr(const shared_ptr<U>& owner, element_type* part) noexcept
      : address(part), __counts(owner.__counts) {
    if (__counts) __shared_count_add(&__counts->owners, 1);
  }

  shared_ptr(const shared_ptr& other) noexcept : shared_ptr(other, other.address) {}

  template <class U, __if_fits<U> = 0>
  shared_ptr(const shared_ptr<U>& other) noexcept : shared_ptr(other, other.address) {}

  shared_ptr(shared_ptr&& other) noexcept : address(other.address), __counts(other.__counts) {
    other.address = nullptr;
    other.__counts = nullptr;
  }

  template <class U, __if_fits<U> = 0>
  shared_ptr(shared_ptr<U>&& other) noexcept : address(other.address), __counts(other.__counts) {
    other.address = nullptr;
    other.__counts = nullptr;
  }

  template <class U, __if_fits<U> = 0>
  explicit shared_ptr(const weak_ptr<U>& other) : shared_ptr(other.lock()) {
    if (!__counts) throw bad_weak_ptr();
  }

  template <class U, class D, __if_fits<U> = 0>
  shared_ptr(unique_ptr<U, D>&& other) {
    if (other) reset(other.release(), std::move(other.get_deleter()));
  }

  ~shared_ptr() {
    if (__counts) __counts->drop_owner();
  }

  shared_ptr& operator=(const shared_ptr& other) noexcept {
    shared_ptr(other).swap(*this);
    return *this;
  }

  shared_ptr& operator=(shared_ptr&& other) noexcept {
    shared_ptr(std::move(other)).swap(*this);
    return *this;
  }

  void swap(shared_ptr& other) noexcept {
    std::swap(address, other.address);
    std::swap(__counts, other.__counts);
  }

  void reset() noexcept { shared_ptr().swap(*this); }

  template <class U>
  void reset(U* object) {
    shared_ptr(object).swap(*this);
  }

  template <class U, class D>
  void reset(U* object, D deleter) {
    shared_ptr(object, std::move(deleter)).swap(*this);
  }

  element_type* get() const noexcept { return address; }

  element_type* operator->() const noexcept { return address; }

  add_lvalue_reference_t<element_type> operator*() const noexcept { return *address; }

  add_lvalue_reference_t<element_type> operator[](ptrdiff_t index) const {
    static_assert(is_array_v<T>, "only a shared_ptr to an array has operator[]");
    return address[index];
  }

  explicit operator bool() const noexcept { return address; }

  long use_count() const noexcept { return __counts ? __counts->use_count() : 0; }

  bool unique() const noexcept { return use_count() == 1; }

  template <class P>
  bool owner_before(const P& other) const noexcept {
    return (size_t)__counts < (size_t)other.__counts;
  }
};

template <class T>
shared_ptr(weak_ptr<T>) -> shared_ptr<T>;
template <class T, class D>
shared_ptr(unique_ptr<T, D>) -> shared_ptr<T>;

LIKE_AN_ADDRESS(shared_ptr)

template <class T, class... A>
shared_ptr<T> make_shared(A&&... arguments) {
  auto* block = new __shared_object<remove_cv_t<T>>(std::forward<A>(arguments)...);
  shared_ptr<T> made;
  made.address = __builtin_addressof(block->object);
  made.__counts = block;
  made.__introduce(made.address);
  return made;
}

#define CASTS_POINTER(name, cast)                                             \
  template <class T, class U>                                                 \
  shared_ptr<T> name(const shared_ptr<U>& from) noexcept {                    \
    auto* address = cast<remove_extent_t<T>*>(from.get());                    \
    return address || !from ? shared_ptr<T>(from, address) : shared_ptr<T>(); \
  }
CASTS_POINTER(static_pointer_cast, static_cast)
CASTS_POINTER(dynamic_pointer_cast, dynamic_cast)
CASTS_POINTER(const_pointer_cast, const_cast)
CASTS_POINTER(reinterpret_pointer_cast, reinterpret_cast)

template <class T>
class weak_ptr {
public:
  using element_type = remove_extent_t<T>;

private:
  element_type* address = nullptr;
  __shared_counts* __counts = nullptr;
  template <class U>
  friend class shared_ptr;
  template <class U>
  friend class weak_ptr;
  template <class U>
  using __if_fits = __when<is_convertible_v<remove_extent_t<U>*, element_type*>>;

  weak_ptr(element_type* address, __shared_counts* counts) : address(address), __counts(counts) {
    if (counts) __shared_count_add(&counts->watchers, 1);
  }

public:
  constexpr weak_ptr() noexcept {}

  weak_ptr(const weak_ptr& other) noexcept : weak_ptr(other.address, other.__counts) {}

  weak_ptr(weak_ptr&& other) noexcept { swap(other); }

  template <class U, __if_fits<U> = 0>
  weak_ptr(const weak_ptr<U>& other) noexcept : weak_ptr(other.address, other.__counts) {}

  template <class U, __if_fits<U> = 0>
  weak_ptr(const shared_ptr<U>& other) noexcept : weak_ptr(other.address, other.__counts) {}

  ~weak_ptr() {
    if (__counts) __counts->drop_watcher();
  }

  weak_ptr& operator=(weak_ptr other) noexcept {
    swap(other);
    return *this;
  }

  void swap(weak_ptr& other) noexcept {
    std::swap(address, other.address);
    std::swap(__counts, other.__counts);
  }

  void reset() noexcept { weak_ptr().swap(*this); }

  long use_count() const noexcept { return __counts ? __counts->use_count() : 0; }

  bool expired() const noexcept { return use_count() == 0; }

  shared_ptr<T> lock() const noexcept {
    shared_ptr<T> owner;
    if (__counts && __counts->add_owner_if_alive()) {
      owner.address = address;
      owner.__counts = __counts;
    }
    return owner;
  }

  template <class P>
  bool owner_before(const P& other) const noexcept {
    return (size_t)__counts < (size_t)other.__counts;
  }
};

template <class T>
weak_ptr(shared_ptr<T>) -> weak_ptr<T>;

SWAPS(weak_ptr)

template <class T = void>
struct owner_less {
  template <class A, class B>
  bool operator()(const A& a, const B& b) const noexcept {
    return a.owner_before(b);
  }
};

template <class T>
class enable_shared_from_this {
  mutable weak_ptr<T> __self;
  template <class U>
  friend class shared_ptr;

protected:
  enable_shared_from_this() noexcept {}

  enable_shared_from_this(const enable_shared_from_this&) noexcept {}

  enable_shared_from_this& operator=(const enable_shared_from_this&) noexcept { return *this; }

public:
  shared_ptr<T> shared_from_this() { return shared_ptr<T>(__self); }

  shared_ptr<const T> shared_from_this() const { return shared_ptr<const T>(__self); }

  weak_ptr<T> weak_from_this() noexcept { return __self; }

  weak_ptr<const T> weak_from_this() const noexcept { return __self; }
};

} // namespace std
