// The traits of iterators, stepping, and reverse_iterator: what every container needs.
#include <utility>

// The members of a container that follow from its begin() and end().
#define CONSTANT_ENDS(qualifier)                                       \
  qualifier const_iterator cbegin() const noexcept { return begin(); } \
  qualifier const_iterator cend() const noexcept { return end(); }
#define REVERSIBLE(qualifier)                                                      \
  using reverse_iterator = std::reverse_iterator<iterator>;                        \
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;            \
  CONSTANT_ENDS(qualifier)                                                         \
  qualifier reverse_iterator rbegin() noexcept { return reverse_iterator(end()); } \
  qualifier reverse_iterator rend() noexcept { return reverse_iterator(begin()); } \
  qualifier const_reverse_iterator rbegin() const noexcept {                       \
    return const_reverse_iterator(end());                                          \
  }                                                                                \
  qualifier const_reverse_iterator rend() const noexcept {                         \
    return const_reverse_iterator(begin());                                        \
  }                                                                                \
  qualifier const_reverse_iterator crbegin() const noexcept { return rbegin(); }   \
  qualifier const_reverse_iterator crend() const noexcept { return rend(); }
#define ELEMENT_TYPES(T)                     \
  using value_type = T;                      \
  using reference = value_type&;             \
  using const_reference = const value_type&; \
  using pointer = value_type*;               \
  using const_pointer = const value_type*;   \
  using size_type = size_t;                  \
  using difference_type = ptrdiff_t
#define ITERATOR_TYPES(Category, Value, Pointer, Reference) \
  using iterator_category = Category;                       \
  using value_type = Value;                                 \
  using difference_type = ptrdiff_t;                        \
  using pointer = Pointer;                                  \
  using reference = Reference
// What follows from an iterator's ++, from its --, and from its +=.
#define POSTFIX(Self, op)           \
  constexpr Self operator op(int) { \
    Self old = *this;               \
    op* this;                       \
    return old;                     \
  }
#define JUMPS(Self)                                                         \
  POSTFIX(Self, ++)                                                         \
  POSTFIX(Self, --)                                                         \
  constexpr Self& operator-=(ptrdiff_t n) { return *this += -n; }           \
  constexpr Self operator+(ptrdiff_t n) const {                             \
    Self moved = *this;                                                     \
    return moved += n;                                                      \
  }                                                                         \
  constexpr Self operator-(ptrdiff_t n) const {                             \
    Self moved = *this;                                                     \
    return moved += -n;                                                     \
  }                                                                         \
  friend constexpr Self operator+(ptrdiff_t n, Self at) { return at += n; } \
  constexpr reference operator[](ptrdiff_t n) const { return *(*this + n); }

namespace std {

struct input_iterator_tag {};

struct output_iterator_tag {};

struct forward_iterator_tag : input_iterator_tag {};

struct bidirectional_iterator_tag : forward_iterator_tag {};

struct random_access_iterator_tag : bidirectional_iterator_tag {};

template <class I, class = void>
struct __declared_traits {};

template <class I>
struct __declared_traits<
    I, void_t<typename I::iterator_category, typename I::value_type, typename I::difference_type,
              typename I::pointer, typename I::reference>> {
  using iterator_category = typename I::iterator_category;
  using value_type = typename I::value_type;
  using difference_type = typename I::difference_type;
  using pointer = typename I::pointer;
  using reference = typename I::reference;
};

template <class I>
struct iterator_traits : __declared_traits<I> {};

template <class T>
struct iterator_traits<T*> {
  ITERATOR_TYPES(random_access_iterator_tag, remove_cv_t<T>, T*, T&);
};

template <class I>
using __value_of = typename iterator_traits<I>::value_type;
template <class I>
using __distance_of = typename iterator_traits<I>::difference_type;
// A template parameter with this default keeps a count from being taken for an iterator.
template <class I>
using __category_of = typename iterator_traits<I>::iterator_category;
template <class I>
constexpr bool __is_multipass = __is_base_of(forward_iterator_tag, __category_of<I>);
template <class I>
constexpr bool __is_bidirectional = __is_base_of(bidirectional_iterator_tag, __category_of<I>);
template <class I>
constexpr bool __is_random_access = __is_base_of(random_access_iterator_tag, __category_of<I>);

template <class I>
constexpr __distance_of<I> distance(I first, I last) {
  if constexpr (__is_random_access<I>)
    return last - first;
  else {
    __distance_of<I> count = 0;
    for (; first != last; ++first)
      ++count;
    return count;
  }
}

template <class I, class N>
constexpr void advance(I& at, N count) {
  __distance_of<I> n = count;
  if constexpr (__is_random_access<I>)
    at += n;
  else {
    for (; n > 0; --n)
      ++at;
    if constexpr (__is_bidirectional<I>)
      for (; n < 0; ++n)
        --at;
  }
}

template <class I>
constexpr I next(I at, __distance_of<I> n = 1) {
  std::advance(at, n);
  return at;
}

template <class I>
constexpr I prev(I at, __distance_of<I> n = 1) {
  std::advance(at, -n);
  return at;
}

template <class I>
class reverse_iterator {
protected:
  I current;

public:
  ITERATOR_TYPES(__category_of<I>, __value_of<I>, typename iterator_traits<I>::pointer,
                 typename iterator_traits<I>::reference);
  using iterator_type = I;

  constexpr reverse_iterator() : current() {}

  constexpr explicit reverse_iterator(I at) : current(at) {}

  template <class J, __when<is_convertible_v<const J&, I>> = 0>
  constexpr reverse_iterator(const reverse_iterator<J>& other) : current(other.base()) {}

  constexpr I base() const { return current; }

  constexpr reference operator*() const {
    I at = current;
    return *--at;
  }

  constexpr pointer operator->() const { return __builtin_addressof(**this); }

  constexpr reverse_iterator& operator++() {
    --current;
    return *this;
  }

  constexpr reverse_iterator& operator--() {
    ++current;
    return *this;
  }

  constexpr reverse_iterator& operator+=(ptrdiff_t n) {
    current -= n;
    return *this;
  }
  JUMPS(reverse_iterator)
};

#define COMPARES_REVERSED(op)                                                              \
  template <class I, class J>                                                              \
  constexpr auto operator op(const reverse_iterator<I>& a, const reverse_iterator<J>& b) { \
    return b.base() op a.base();                                                           \
  }
EACH_COMPARISON(COMPARES_REVERSED)
COMPARES_REVERSED(-)

} // namespace std
