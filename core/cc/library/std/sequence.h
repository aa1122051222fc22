// What deque and list have in common, in terms of their emplace, erase, clear and swap.
#include <bits/allocator.h>
#include <bits/copying.h>

#define SEQUENCE_MEMBERS(Self)                                                                   \
  ELEMENT_TYPES(T);                                                                              \
  using allocator_type = A;                                                                      \
  Self() noexcept {}                                                                             \
  explicit Self(const A& source) noexcept : A(source) {}                                         \
  explicit Self(size_t n, const A& source = A()) : Self(source) { resize(n); }                   \
  Self(size_t n, const T& value, const A& source = A()) : Self(source) { resize(n, value); }     \
  template <class I, class = __category_of<I>>                                                   \
  Self(I first, I last, const A& source = A()) : Self(source) {                                  \
    for (; first != last; ++first)                                                               \
      emplace_back(*first);                                                                      \
  }                                                                                              \
  Self(initializer_list<T> all, const A& source = A()) : Self(all.begin(), all.end(), source) {} \
  Self(const Self& other) : Self(other.begin(), other.end(), other.get_allocator()) {}           \
  Self& operator=(const Self& other) {                                                           \
    if (this != &other) assign(other.begin(), other.end());                                      \
    return *this;                                                                                \
  }                                                                                              \
  Self& operator=(Self&& other) noexcept {                                                       \
    clear();                                                                                     \
    swap(other);                                                                                 \
    return *this;                                                                                \
  }                                                                                              \
  Self& operator=(initializer_list<T> all) {                                                     \
    assign(all);                                                                                 \
    return *this;                                                                                \
  }                                                                                              \
  template <class I, class = __category_of<I>>                                                   \
  void assign(I first, I last) {                                                                 \
    iterator at = begin();                                                                       \
    for (; at != end() && first != last; ++at, (void)++first)                                    \
      *at = *first;                                                                              \
    erase(at, end());                                                                            \
    for (; first != last; ++first)                                                               \
      emplace_back(*first);                                                                      \
  }                                                                                              \
  void assign(size_t n, const T& value) {                                                        \
    std::fill_n(begin(), std::min(n, __count), value);                                           \
    resize(n, value);                                                                            \
  }                                                                                              \
  void assign(initializer_list<T> all) { assign(all.begin(), all.end()); }                       \
  A get_allocator() const noexcept { return *this; }                                             \
  size_t size() const noexcept { return __count; }                                               \
  size_t max_size() const noexcept { return LONG_MAX / sizeof(T); }                              \
  bool empty() const noexcept { return __count == 0; }                                           \
  REVERSIBLE()                                                                                   \
  void resize(size_t n) {                                                                        \
    __limit(n);                                                                                  \
    while (__count < n)                                                                          \
      emplace_back();                                                                            \
  }                                                                                              \
  void resize(size_t n, const T& value) {                                                        \
    __limit(n);                                                                                  \
    while (__count < n)                                                                          \
      emplace_back(value);                                                                       \
  }                                                                                              \
  void push_back(const T& value) { emplace_back(value); }                                        \
  void push_back(T&& value) { emplace_back(std::move(value)); }                                  \
  void push_front(const T& value) { emplace_front(value); }                                      \
  void push_front(T&& value) { emplace_front(std::move(value)); }                                \
  iterator insert(const_iterator at, const T& value) { return emplace(at, value); }              \
  iterator insert(const_iterator at, T&& value) { return emplace(at, std::move(value)); }        \
  iterator insert(const_iterator at, initializer_list<T> all) {                                  \
    return insert(at, all.begin(), all.end());                                                   \
  }                                                                                              \
  void __limit(size_t n) {                                                                       \
    if (n < __count) erase(std::prev(end(), __count - n), end());                                \
  }                                                                                              \
  A& __source() { return *this; }
