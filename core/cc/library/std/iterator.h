// The rest of <iterator>: adaptors, and access to ranges. Those over streams are in
// stream_iterator.h.
#include <bits/iterator_base.h>

namespace std {

template <class Category, class T, class Distance = ptrdiff_t, class Pointer = T*,
          class Reference = T&>
struct iterator {
  using iterator_category = Category;
  using value_type = T;
  using difference_type = Distance;
  using pointer = Pointer;
  using reference = Reference;
};

template <class I>
constexpr reverse_iterator<I> make_reverse_iterator(I at) {
  return reverse_iterator<I>(at);
}

template <class I>
class move_iterator {
  I current;
  using Plain = typename iterator_traits<I>::reference;
  using Moved = conditional_t<is_reference_v<Plain>, remove_reference_t<Plain>&&, Plain>;

public:
  ITERATOR_TYPES(__category_of<I>, __value_of<I>, I, Moved);
  using iterator_type = I;

  constexpr move_iterator() : current() {}

  constexpr explicit move_iterator(I at) : current(at) {}

  template <class J>
  constexpr move_iterator(const move_iterator<J>& other) : current(other.base()) {}

  constexpr I base() const { return current; }

  constexpr reference operator*() const { return static_cast<reference>(*current); }

  constexpr I operator->() const { return current; }

  constexpr move_iterator& operator++() {
    ++current;
    return *this;
  }

  constexpr move_iterator& operator--() {
    --current;
    return *this;
  }

  constexpr move_iterator& operator+=(ptrdiff_t n) {
    current += n;
    return *this;
  }
  JUMPS(move_iterator)
};

#define COMPARES_MOVING(op)                                                          \
  template <class I, class J>                                                        \
  constexpr auto operator op(const move_iterator<I>& a, const move_iterator<J>& b) { \
    return a.base() op b.base();                                                     \
  }
EACH_COMPARISON(COMPARES_MOVING)
COMPARES_MOVING(-)

template <class I>
constexpr move_iterator<I> make_move_iterator(I at) {
  return move_iterator<I>(at);
}

// An output iterator does all its work in its assignment.
#define OUTPUT_ITERATOR(Self)                            \
  ITERATOR_TYPES(output_iterator_tag, void, void, void); \
  Self& operator*() { return *this; }                    \
  Self& operator++() { return *this; }                   \
  Self& operator++(int) { return *this; }
#define END_INSERTER(Self, maker, push)                                  \
  template <class C>                                                     \
  class Self {                                                           \
  protected:                                                             \
    C* container;                                                        \
                                                                         \
  public:                                                                \
    using container_type = C;                                            \
    OUTPUT_ITERATOR(Self)                                                \
    explicit Self(C& target) : container(__builtin_addressof(target)) {} \
    Self& operator=(const typename C::value_type& value) {               \
      container->push(value);                                            \
      return *this;                                                      \
    }                                                                    \
    Self& operator=(typename C::value_type&& value) {                    \
      container->push(std::move(value));                                 \
      return *this;                                                      \
    }                                                                    \
  };                                                                     \
  template <class C>                                                     \
  Self<C> maker(C& target) {                                             \
    return Self<C>(target);                                              \
  }
END_INSERTER(back_insert_iterator, back_inserter, push_back)
END_INSERTER(front_insert_iterator, front_inserter, push_front)

template <class C>
class insert_iterator {
protected:
  C* container;
  typename C::iterator iter;

public:
  using container_type = C;
  OUTPUT_ITERATOR(insert_iterator)

  insert_iterator(C& target, typename C::iterator at)
      : container(__builtin_addressof(target)), iter(at) {}

  insert_iterator& operator=(const typename C::value_type& value) {
    iter = container->insert(iter, value);
    ++iter;
    return *this;
  }

  insert_iterator& operator=(typename C::value_type&& value) {
    iter = container->insert(iter, std::move(value));
    ++iter;
    return *this;
  }
};

template <class C>
insert_iterator<C> inserter(C& target, typename C::iterator at) {
  return insert_iterator<C>(target, at);
}

#define FORWARDS_TO_MEMBER(name)                                  \
  template <class C>                                              \
  constexpr auto name(C& range) -> decltype(range.name()) {       \
    return range.name();                                          \
  }                                                               \
  template <class C>                                              \
  constexpr auto name(const C& range) -> decltype(range.name()) { \
    return range.name();                                          \
  }
FORWARDS_TO_MEMBER(rbegin)
FORWARDS_TO_MEMBER(rend)
FORWARDS_TO_MEMBER(data)
FORWARDS_TO_MEMBER(empty)

template <class T, size_t N>
constexpr reverse_iterator<T*> rbegin(T (&array)[N]) {
  return reverse_iterator<T*>(array + N);
}

template <class T, size_t N>
constexpr reverse_iterator<T*> rend(T (&array)[N]) {
  return reverse_iterator<T*>(array);
}

template <class T>
constexpr reverse_iterator<const T*> rbegin(initializer_list<T> all) {
  return reverse_iterator<const T*>(all.end());
}

template <class T>
constexpr reverse_iterator<const T*> rend(initializer_list<T> all) {
  return reverse_iterator<const T*>(all.begin());
}

template <class T, size_t N>
constexpr T* data(T (&array)[N]) noexcept {
  return array;
}

template <class T>
constexpr const T* data(initializer_list<T> all) noexcept {
  return all.begin();
}

template <class T, size_t N>
constexpr bool empty(T (&)[N]) noexcept {
  return false;
}

template <class T>
constexpr bool empty(initializer_list<T> all) noexcept {
  return all.size() == 0;
}

template <class C>
constexpr auto cbegin(const C& range) -> decltype(std::begin(range)) {
  return std::begin(range);
}

template <class C>
constexpr auto cend(const C& range) -> decltype(std::end(range)) {
  return std::end(range);
}

template <class C>
constexpr auto crbegin(const C& range) -> decltype(std::rbegin(range)) {
  return std::rbegin(range);
}

template <class C>
constexpr auto crend(const C& range) -> decltype(std::rend(range)) {
  return std::rend(range);
}

} // namespace std
