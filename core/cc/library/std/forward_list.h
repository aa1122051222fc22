// <forward_list>.
#include <bits/nodes.h>

namespace std {

struct __chain {
  static constexpr bool is_tree = false;
  __chain* next = nullptr;
};

template <class T, class A = allocator<T>>
class forward_list : A {
  using Node = __node<__chain, T>;
  __chain __head;

public:
  ELEMENT_TYPES(T);
  using allocator_type = A;
  using iterator = __node_iterator<__chain, T, forward_iterator_tag>;
  using const_iterator = __node_iterator<__chain, const T, forward_iterator_tag>;

  forward_list() noexcept {}

  explicit forward_list(size_t n) : forward_list() { resize(n); }

  forward_list(size_t n, const T& value) : forward_list() { resize(n, value); }

  template <class I, class = __category_of<I>>
  forward_list(I first, I last) : forward_list() {
    insert_after(before_begin(), first, last);
  }

  forward_list(initializer_list<T> all) : forward_list(all.begin(), all.end()) {}

  forward_list(const forward_list& other) : forward_list(other.begin(), other.end()) {}

  forward_list(forward_list&& other) noexcept { swap(other); }

  ~forward_list() { clear(); }

  forward_list& operator=(const forward_list& other) {
    if (this != &other) assign(other.begin(), other.end());
    return *this;
  }

  forward_list& operator=(forward_list&& other) noexcept {
    clear();
    swap(other);
    return *this;
  }

  forward_list& operator=(initializer_list<T> all) {
    assign(all);
    return *this;
  }

  template <class I, class = __category_of<I>>
  void assign(I first, I last) {
    iterator at = before_begin();
    for (; at.__at->next && first != last; ++first)
      *++at = *first;
    erase_after(at, end());
    insert_after(at, first, last);
  }

  void assign(size_t n, const T& value) {
    iterator at = begin();
    for (size_t i = 0; i < n && at != end(); i++)
      *at++ = value;
    resize(n, value);
  }

  void assign(initializer_list<T> all) { assign(all.begin(), all.end()); }

  iterator before_begin() noexcept { return iterator(&__head); }

  const_iterator before_begin() const noexcept { return const_iterator(&__head); }

  const_iterator cbefore_begin() const noexcept { return before_begin(); }

  iterator begin() noexcept { return iterator(__head.next); }

  const_iterator begin() const noexcept { return const_iterator(__head.next); }

  iterator end() noexcept { return iterator(); }

  const_iterator end() const noexcept { return const_iterator(); }
  CONSTANT_ENDS()

  bool empty() const noexcept { return !__head.next; }

  T& front() { return *begin(); }

  const T& front() const { return *begin(); }

  template <class... Arguments>
  iterator emplace_after(const_iterator at, Arguments&&... arguments) {
    Node* node = std::__new_node<Node>(__source(), std::forward<Arguments>(arguments)...);
    node->next = at.__at->next;
    return iterator(at.__at->next = node);
  }

  template <class... Arguments>
  T& emplace_front(Arguments&&... arguments) {
    return *emplace_after(before_begin(), std::forward<Arguments>(arguments)...);
  }

  void push_front(const T& value) { emplace_front(value); }

  void push_front(T&& value) { emplace_front(std::move(value)); }

  void pop_front() { erase_after(before_begin()); }

  iterator insert_after(const_iterator at, const T& value) { return emplace_after(at, value); }

  iterator insert_after(const_iterator at, T&& value) {
    return emplace_after(at, std::move(value));
  }

  iterator insert_after(const_iterator at, size_t n, const T& value) {
    while (n-- > 0)
      at = emplace_after(at, value);
    return iterator(at.__at);
  }

  template <class I, class = __category_of<I>>
  iterator insert_after(const_iterator at, I first, I last) {
    for (; first != last; ++first)
      at = emplace_after(at, *first);
    return iterator(at.__at);
  }

  iterator insert_after(const_iterator at, initializer_list<T> all) {
    return insert_after(at, all.begin(), all.end());
  }

  iterator erase_after(const_iterator at) {
    Node* node = static_cast<Node*>(at.__at->next);
    at.__at->next = node->next;
    std::__delete_node(__source(), node);
    return iterator(at.__at->next);
  }

  iterator erase_after(const_iterator at, const_iterator last) {
    while (at.__at->next != last.__at)
      erase_after(at);
    return iterator(last.__at);
  }

  void clear() noexcept { erase_after(before_begin(), end()); }

  void resize(size_t n) { __resize(n); }

  void resize(size_t n, const T& value) { __resize(n, value); }

  void swap(forward_list& other) noexcept { std::swap(__head.next, other.__head.next); }

  void splice_after(const_iterator at, forward_list&, const_iterator before,
                    const_iterator last) noexcept {
    __chain* tail = before.__at;
    while (tail->next != last.__at)
      tail = tail->next;
    if (tail == before.__at || tail == at.__at || before == at) return;
    tail->next = at.__at->next;
    at.__at->next = before.__at->next;
    before.__at->next = last.__at;
  }

  void splice_after(const_iterator at, forward_list& other, const_iterator before) noexcept {
    splice_after(at, other, before, std::next(before, 2));
  }

  void splice_after(const_iterator at, forward_list& other) noexcept {
    splice_after(at, other, other.before_begin(), other.end());
  }

  template <class... Range>
  void splice_after(const_iterator at, forward_list&& other, Range... range) noexcept {
    splice_after(at, other, range...);
  }

  // What is removed is destroyed last, since the argument may refer to it.
  template <class P>
  void remove_if(P holds) {
    forward_list removed;
    for (iterator at = before_begin(); at.__at->next;) {
      if (holds(*std::next(at)))
        removed.splice_after(removed.before_begin(), *this, at);
      else
        ++at;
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
  void merge(forward_list& other, Less less = Less()) {
    if (this == &other) return;
    for (iterator at = before_begin(); !other.empty(); ++at)
      if (!at.__at->next || less(other.front(), *std::next(at)))
        splice_after(at, other, other.before_begin());
  }

  template <class Less = __ascending>
  void merge(forward_list&& other, Less less = Less()) {
    merge(other, less);
  }

  template <class Less = __ascending>
  void sort(Less less = Less()) {
    ptrdiff_t half = std::distance(begin(), end()) / 2;
    if (half == 0) return;
    forward_list rest;
    std::swap(rest.__head.next, std::next(before_begin(), half).__at->next);
    sort(less);
    rest.sort(less);
    merge(rest, less);
  }

  void reverse() noexcept {
    forward_list reversed;
    while (!empty())
      reversed.splice_after(reversed.before_begin(), *this, before_begin());
    swap(reversed);
  }

private:
  A& __source() { return *this; }

  template <class... Value>
  void __resize(size_t n, const Value&... value) {
    iterator at = before_begin();
    for (; n > 0; n--) {
      if (at.__at->next)
        ++at;
      else
        at = emplace_after(at, value...);
    }
    erase_after(at, end());
  }
};

COMPARES_ELEMENTS(forward_list)

} // namespace std
