// <list>: a ring of nodes, one of which is the list's own and holds no value.
#include <bits/nodes.h>
#include <bits/sequence.h>

namespace std {

struct __ring {
  static constexpr bool is_tree = false;
  __ring *next = this, *previous = this;

  // Moves [first, last) from its ring to just before this node.
  void take(__ring* first, __ring* last) {
    if (first == last || last == this || first == this) return;
    __ring* tail = last->previous;
    first->previous->next = last;
    last->previous = first->previous;
    previous->next = first;
    first->previous = previous;
    tail->next = this;
    previous = tail;
  }
};

template <class T, class A = allocator<T>>
class list : A {
  using Node = __node<__ring, T>;
  __ring __head;
  size_t __count = 0;

public:
  using iterator = __node_iterator<__ring, T, bidirectional_iterator_tag>;
  using const_iterator = __node_iterator<__ring, const T, bidirectional_iterator_tag>;

  iterator begin() noexcept { return iterator(__head.next); }

  const_iterator begin() const noexcept { return const_iterator(__head.next); }

  iterator end() noexcept { return iterator(&__head); }

  const_iterator end() const noexcept { return const_iterator(&__head); }
  SEQUENCE_MEMBERS(list)

  list(list&& other) noexcept : A(other.__source()) { splice(end(), other); }

  ~list() { clear(); }

  T& front() noexcept { return static_cast<Node*>(__head.next)->value; }

  const T& front() const noexcept { return static_cast<Node*>(__head.next)->value; }

  T& back() noexcept { return static_cast<Node*>(__head.previous)->value; }

  const T& back() const noexcept { return static_cast<Node*>(__head.previous)->value; }

  template <class... Arguments>
  iterator emplace(const_iterator at, Arguments&&... arguments) {
    Node* node = std::__new_node<Node>(__source(), std::forward<Arguments>(arguments)...);
    node->next = at.__at;
    node->previous = at.__at->previous;
    node->previous->next = node;
    node->next->previous = node;
    __count++;
    return iterator(node);
  }

  template <class... Arguments>
  T& emplace_back(Arguments&&... arguments) {
    return *emplace(cend(), std::forward<Arguments>(arguments)...);
  }

  template <class... Arguments>
  T& emplace_front(Arguments&&... arguments) {
    return *emplace(cbegin(), std::forward<Arguments>(arguments)...);
  }

  iterator insert(const_iterator at, size_t n, const T& value) {
    return __insert_all(at, list(n, value, __source()));
  }

  template <class I, class = __category_of<I>>
  iterator insert(const_iterator at, I first, I last) {
    return __insert_all(at, list(first, last, __source()));
  }

  iterator erase(const_iterator at) noexcept { return iterator(__remove(at.__at)); }

  iterator erase(const_iterator first, const_iterator last) noexcept {
    for (__ring* at = first.__at; at != last.__at;)
      at = __remove(at);
    return iterator(last.__at);
  }

  void pop_front() noexcept { __remove(__head.next); }

  void pop_back() noexcept { __remove(__head.previous); }

  void clear() noexcept {
    while (__count > 0)
      __remove(__head.next);
  }

  void swap(list& other) noexcept {
    __ring held;
    held.take(__head.next, &__head);
    __head.take(other.__head.next, &other.__head);
    other.__head.take(held.next, &held);
    std::swap(__count, other.__count);
    if constexpr (!__is_empty(A)) std::swap(__source(), other.__source());
  }

  void splice(const_iterator at, list& other) noexcept {
    __splice(at, other, other.begin(), other.end(), other.__count);
  }

  void splice(const_iterator at, list& other, const_iterator one) noexcept {
    __splice(at, other, one, std::next(one), 1);
  }

  void splice(const_iterator at, list& other, const_iterator first, const_iterator last) noexcept {
    __splice(at, other, first, last, this == &other ? 0 : std::distance(first, last));
  }

  template <class... Range>
  void splice(const_iterator at, list&& other, Range... range) noexcept {
    splice(at, other, range...);
  }

  // What is removed is destroyed last, since the argument may refer to it.
  template <class P>
  void remove_if(P holds) {
    list removed(__source());
    for (iterator at = begin(); at != end();) {
      iterator one = at++;
      if (holds(*one)) removed.splice(removed.end(), *this, one);
    }
  }

  void remove(const T& value) {
    remove_if([&](T& element) { return element == value; });
  }

  template <class Same = __same>
  void unique(Same same = Same()) {
    T* kept = nullptr;
    remove_if([&](T& element) {
      if (kept && same(*kept, element)) return true;
      kept = __builtin_addressof(element);
      return false;
    });
  }

  template <class Less = __ascending>
  void merge(list& other, Less less = Less()) {
    if (this == &other) return;
    for (iterator at = begin(); at != end() && !other.empty();) {
      if (less(other.front(), *at))
        splice(at, other, other.begin());
      else
        ++at;
    }
    splice(end(), other);
  }

  template <class Less = __ascending>
  void merge(list&& other, Less less = Less()) {
    merge(other, less);
  }

  template <class Less = __ascending>
  void sort(Less less = Less()) {
    if (__count < 2) return;
    list rest(__source());
    rest.__splice(rest.end(), *this, std::next(begin(), __count / 2), end(), __count - __count / 2);
    sort(less);
    rest.sort(less);
    merge(rest, less);
  }

  void reverse() noexcept {
    __ring* at = &__head;
    do {
      std::swap(at->next, at->previous);
      at = at->previous;
    } while (at != &__head);
  }

private:
  __ring* __remove(__ring* node) {
    __ring* next = node->next;
    node->previous->next = next;
    next->previous = node->previous;
    __count--;
    std::__delete_node(__source(), static_cast<Node*>(node));
    return next;
  }

  void __splice(const_iterator at, list& other, const_iterator first, const_iterator last,
                size_t n) {
    at.__at->take(first.__at, last.__at);
    other.__count -= n;
    __count += n;
  }

  iterator __insert_all(const_iterator at, list more) {
    iterator first(more.empty() ? at.__at : more.__head.next);
    splice(at, more);
    return first;
  }
};

template <class I, class = __category_of<I>>
list(I, I) -> list<__value_of<I>>;

COMPARES_ELEMENTS(list)

} // namespace std
