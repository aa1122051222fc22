// set, map, multiset and multimap.
#include <bits/associative.h>
#include <bits/red_black.h>

namespace std {

template <class Key, class Value, class Less, class A, bool Unique>
class __tree {
  using Node = __node<__branch, Value>;
  __branch __head = {};
  __branch* __first = &__head;
  size_t __count = 0;
  mutable Less __less;
  A __allocator;

public:
  ELEMENT_TYPES(Value);
  using key_type = Key;
  using key_compare = Less;
  using allocator_type = A;
  using __node_type = Node;
  using const_iterator = __node_iterator<__branch, const Value, bidirectional_iterator_tag>;
  using iterator = conditional_t<__is_same(Key, Value), const_iterator,
                                 __node_iterator<__branch, Value, bidirectional_iterator_tag>>;
  static constexpr bool __is_ordered = true;

  __tree() : __less() {}

  explicit __tree(const Less& less, const A& source = A()) : __less(less), __allocator(source) {}

  __tree(const __tree& other) : __tree(other.__less, other.__allocator) { __copy(other); }

  __tree(__tree&& other) noexcept : __tree(other.__less, other.__allocator) { __swap_nodes(other); }

  ~__tree() { clear(); }

  __tree& operator=(const __tree& other) {
    if (this != &other) {
      clear();
      __less = other.__less;
      __copy(other);
    }
    return *this;
  }

  __tree& operator=(__tree&& other) noexcept {
    clear();
    swap(other);
    return *this;
  }

  iterator begin() noexcept { return iterator(__first); }

  const_iterator begin() const noexcept { return const_iterator(__first); }

  iterator end() noexcept { return iterator(&__head); }

  const_iterator end() const noexcept { return const_iterator(&__head); }
  REVERSIBLE()

  size_t size() const noexcept { return __count; }

  size_t max_size() const noexcept { return LONG_MAX / sizeof(Node); }

  A get_allocator() const noexcept { return __allocator; }

  Less key_comp() const { return __less; }

  auto value_comp() const {
    return [less = __less](const Value& a, const Value& b) {
      return bool(less(KEY_OF(a), KEY_OF(b)));
    };
  }

  void clear() noexcept {
    __destroy(__head.child[0]);
    __head.child[0] = nullptr;
    __first = &__head;
    __count = 0;
  }

  void swap(__tree& other) noexcept {
    __swap_nodes(other);
    if constexpr (!__is_empty(Less)) std::swap(__less, other.__less);
  }

  // A transparent order lets anything that it can compare stand for a key.
#define LOOKS_UP(name, Result, constness, ...)                           \
  Result name(const Key& key) constness { return Result(__VA_ARGS__); }  \
  template <class K, class L = Less, class = typename L::is_transparent> \
  Result name(const K& key) constness {                                  \
    return Result(__VA_ARGS__);                                          \
  }
#define LOOKUPS(It, Range, constness)                       \
  LOOKS_UP(find, It, constness, __find(key))                \
  LOOKS_UP(lower_bound, It, constness, __bound<false>(key)) \
  LOOKS_UP(upper_bound, It, constness, __bound<true>(key))  \
  LOOKS_UP(equal_range, Range, constness, It(__bound<false>(key)), It(__bound<true>(key)))
  using __range = pair<iterator, iterator>;
  using __const_range = pair<const_iterator, const_iterator>;
  LOOKUPS(iterator, __range, )
  LOOKUPS(const_iterator, __const_range, const)

protected:
  A& __source() { return __allocator; }

  void __expect(size_t) {}

  void __expect_afresh(size_t) {}

  template <class... Arguments>
  pair<iterator, bool> __add_if_absent(const Key& key, Arguments&&... arguments) {
    __branch* next = __bound<false>(key);
    if (next != &__head && !__less(key, __key(next))) return {iterator(next), false};
    return {__link_before(
                next, std::__new_node<Node>(__allocator, std::forward<Arguments>(arguments)...)),
            true};
  }

  // Among equal keys, the node goes as near before the hint as it can, and last if there is none.
  pair<iterator, bool> __link(Node* node, __branch* hint) {
    const Key& key = __key(node);
    __branch* next = hint;
    if (Unique || (hint && hint != &__head && __less(__key(hint), key)))
      next = __bound<false>(key);
    else if (!hint || (hint != __first && __less(key, __key(hint->neighbour(0)))))
      next = __bound<true>(key);
    if (Unique && next != &__head && !__less(key, __key(next))) return {iterator(next), false};
    return {__link_before(next, node), true};
  }

  Node* __unlink(const_iterator at) {
    if (at.__at == __first) __first = __first->neighbour(1);
    __head.detach(at.__at);
    __count--;
    return static_cast<Node*>(at.__at);
  }

private:
  static const Key& __key(__branch* node) {
    if constexpr (__is_same(Key, Value))
      return static_cast<Node*>(node)->value;
    else
      return static_cast<Node*>(node)->value.first;
  }

  template <bool Upper, class K>
  __branch* __bound(const K& key) const {
    __branch* found = const_cast<__branch*>(&__head);
    for (__branch* at = __head.child[0]; at;) {
      bool is_before;
      if constexpr (Upper)
        is_before = !__less(key, __key(at));
      else
        is_before = __less(__key(at), key);
      if (!is_before) found = at;
      at = at->child[is_before];
    }
    return found;
  }

  template <class K>
  const __branch* __find(const K& key) const {
    __branch* found = __bound<false>(key);
    return found == &__head || __less(key, __key(found)) ? &__head : found;
  }

  iterator __link_before(__branch* next, Node* node) {
    if (next->child[0])
      __head.attach(next->neighbour(0), 1, node);
    else
      __head.attach(next, 0, node);
    if (next == __first) __first = node;
    __count++;
    return iterator(node);
  }

  void __destroy(__branch* node) {
    while (node) {
      __destroy(node->child[1]);
      __branch* left = node->child[0];
      std::__delete_node(__allocator, static_cast<Node*>(node));
      node = left;
    }
  }

  void __copy_below(__branch* above, int way, __branch* model) {
    for (; model; model = model->child[way = 0]) {
      Node* node =
          std::__new_node<Node>(__allocator, std::as_const(static_cast<Node*>(model)->value));
      node->child[0] = node->child[1] = nullptr;
      node->is_red = model->is_red;
      above->adopt(way, node);
      __copy_below(node, 1, model->child[1]);
      above = node;
    }
  }

  void __copy(const __tree& other) {
    __copy_below(&__head, 0, other.__head.child[0]);
    __count = other.__count;
    __find_first();
  }

  void __find_first() {
    for (__first = &__head; __first->child[0];)
      __first = __first->child[0];
  }

  void __swap_nodes(__tree& other) {
    __branch* root = __head.child[0];
    __head.adopt(0, other.__head.child[0]);
    other.__head.adopt(0, root);
    std::swap(__count, other.__count);
    __find_first();
    other.__find_first();
  }
};

template <class Key, class Less = less<Key>, class A = allocator<Key>>
class set : public __associative<__tree<Key, Key, Less, A, true>, true> {
  ASSOCIATIVE(set, Key, __associative<__tree<Key, Key, Less, A, true>, true>)
};

template <class Key, class Less = less<Key>, class A = allocator<Key>>
class multiset : public __associative<__tree<Key, Key, Less, A, false>, false> {
  ASSOCIATIVE(multiset, Key, __associative<__tree<Key, Key, Less, A, false>, false>)
};

template <class Key, class T, class Less = less<Key>, class A = allocator<pair<const Key, T>>>
class map : public __dictionary<__tree<Key, pair<const Key, T>, Less, A, true>, T> {
  using Entry = pair<const Key, T>;
  ASSOCIATIVE(map, Entry, __dictionary<__tree<Key, Entry, Less, A, true>, T>)
};

template <class Key, class T, class Less = less<Key>, class A = allocator<pair<const Key, T>>>
class multimap : public __associative<__tree<Key, pair<const Key, T>, Less, A, false>, false> {
  using Entry = pair<const Key, T>;
  ASSOCIATIVE(multimap, Entry, __associative<__tree<Key, Entry, Less, A, false>, false>)
  using mapped_type = T;
};

template <class I, class = __category_of<I>>
set(I, I) -> set<__value_of<I>>;
template <class I, class = __category_of<I>>
multiset(I, I) -> multiset<__value_of<I>>;
template <class Key, class T>
map(initializer_list<pair<Key, T>>) -> map<Key, T>;

COMPARES_ELEMENTS(set)
COMPARES_ELEMENTS(multiset)
COMPARES_ELEMENTS(map)
COMPARES_ELEMENTS(multimap)

} // namespace std
