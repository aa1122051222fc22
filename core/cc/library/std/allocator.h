// std::allocator, and how containers use any allocator.
#include <bits/traits.h>

// The standard allocator is bypassed, since each call would cost the program time.
#define CONSTRUCT(source, T, at, ...)                                \
  do {                                                               \
    if constexpr (__is_standard_allocator<__bare<decltype(source)>>) \
      ::new ((void*)(at)) T(__VA_ARGS__);                            \
    else                                                             \
      std::__constructor_of(source, at)(__VA_ARGS__);                \
  } while (false)

namespace std {

template <class T>
struct allocator {
  using value_type = T;
  using pointer = T*;
  using const_pointer = const T*;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using reference = add_lvalue_reference_t<T>;
  using const_reference = add_lvalue_reference_t<const T>;

  template <class U>
  struct rebind {
    using other = allocator<U>;
  };

  allocator() = default;

  template <class U>
  constexpr allocator(const allocator<U>&) noexcept {}

  T* allocate(size_t count, const void* = nullptr) {
    if (count > LONG_MAX / sizeof(T)) throw bad_alloc();
    if constexpr (alignof(T) <= 16)
      return (T*)::operator new(count * sizeof(T));
    else {
      void* memory = aligned_alloc(alignof(T), count * sizeof(T));
      if (!memory) throw bad_alloc();
      return (T*)memory;
    }
  }

  void deallocate(T* memory, size_t) {
    if constexpr (alignof(T) <= 16)
      ::operator delete((void*)memory);
    else
      free((void*)memory);
  }

  size_t max_size() const noexcept { return LONG_MAX / sizeof(T); }

  template <class U, class... A>
  void construct(U* at, A&&... arguments) {
    ::new ((void*)at) U(std::forward<A>(arguments)...);
  }

  template <class U>
  void destroy(U* at) {
    at->~U();
  }
};

template <class T, class U>
bool operator==(const allocator<T>&, const allocator<U>&) noexcept {
  return true;
}

template <class T, class U>
bool operator!=(const allocator<T>&, const allocator<U>&) noexcept {
  return false;
}

template <class A>
constexpr bool __is_standard_allocator = false;
template <class T>
constexpr bool __is_standard_allocator<allocator<T>> = true;

template <class A, class U>
struct __with_first;

template <template <class, class...> class A, class T, class... Rest, class U>
struct __with_first<A<T, Rest...>, U> {
  using type = A<U, Rest...>;
};

template <class A, class U, class = void>
struct __rebound : __with_first<A, U> {};

template <class A, class U>
struct __rebound<A, U, void_t<typename A::template rebind<U>::other>> {
  using type = typename A::template rebind<U>::other;
};

template <class A>
struct allocator_traits {
  using allocator_type = A;
  using value_type = typename A::value_type;
  using pointer = value_type*;
  using const_pointer = const value_type*;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  template <class U>
  using rebind_alloc = typename __rebound<A, U>::type;
  template <class U>
  using rebind_traits = allocator_traits<rebind_alloc<U>>;

  static pointer allocate(A& source, size_t count) { return source.allocate(count); }

  static void deallocate(A& source, pointer memory, size_t count) {
    source.deallocate(memory, count);
  }

  template <class U, class... Arguments>
  static void construct(A& source, U* at, Arguments&&... arguments) {
    __construct(0, source, at, std::forward<Arguments>(arguments)...);
  }

  template <class U>
  static void destroy(A& source, U* at) {
    __destroy(0, source, at);
  }

  static size_t max_size(const A&) noexcept { return LONG_MAX / sizeof(value_type); }

  static A select_on_container_copy_construction(const A& source) { return source; }

private:
  // The allocator's own member is preferred, if it has one.
  template <class B, class U, class... Arguments>
  static auto __construct(int, B& source, U* at, Arguments&&... arguments)
      -> decltype(void(source.construct(at, std::forward<Arguments>(arguments)...))) {
    source.construct(at, std::forward<Arguments>(arguments)...);
  }

  template <class B, class U, class... Arguments>
  static void __construct(long, B&, U* at, Arguments&&... arguments) {
    ::new ((void*)at) U(std::forward<Arguments>(arguments)...);
  }

  template <class B, class U>
  static auto __destroy(int, B& source, U* at) -> decltype(void(source.destroy(at))) {
    source.destroy(at);
  }

  template <class B, class U>
  static void __destroy(long, B&, U* at) {
    at->~U();
  }
};

template <class A, class T>
struct __constructor {
  A& source;
  T* at;

  template <class... Arguments>
  void operator()(Arguments&&... arguments) {
    allocator_traits<A>::construct(source, at, std::forward<Arguments>(arguments)...);
  }
};

template <class A, class T>
__constructor<A, T> __constructor_of(A& source, T* at) {
  return {source, at};
}

template <class A, class T>
void __destroy_range(A& source, T* first, T* last) {
  if constexpr (!__is_standard_allocator<A>) {
    for (; first != last; ++first)
      allocator_traits<A>::destroy(source, first);
  } else if constexpr (!__has_trivial_destructor(T)) {
    for (; first != last; ++first)
      first->~T();
  }
}

} // namespace std
