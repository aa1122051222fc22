// The nodes of lists, trees and hash tables, and iterators over them.
#include <bits/allocator.h>
#include <bits/copying.h>

namespace std {

// Makes a node of a linked container. Its `value` is in a union, so the node does not construct it.
template <class Node, class A, class... Arguments>
Node* __new_node(A& source, Arguments&&... arguments) {
  typename __rebound<A, Node>::type nodes(source);
  Node* node = nodes.allocate(1);
  using T = typename A::value_type;
  try {
    CONSTRUCT(source, T, __builtin_addressof(node->value), std::forward<Arguments>(arguments)...);
  } catch (...) {
    nodes.deallocate(node, 1);
    throw;
  }
  return node;
}

template <class A, class Node>
void __delete_node(A& source, Node* node) {
  std::__destroy_range(source, __builtin_addressof(node->value),
                       __builtin_addressof(node->value) + 1);
  typename __rebound<A, Node>::type(source).deallocate(node, 1);
}

template <class Links, class T>
struct __node : Links {
  union {
    T value;
  };

  ~__node() {}
};

// An iterator over nodes. The links of a list have `next`, and those of a tree `neighbour`.
template <class Links, class T, class Category>
struct __node_iterator {
  ITERATOR_TYPES(Category, remove_const_t<T>, T*, T&);
  Links* __at = nullptr;
  __node_iterator() = default;

  explicit __node_iterator(const Links* at) : __at(const_cast<Links*>(at)) {}

  template <class U, __when<__is_same(const U, T)> = 0>
  __node_iterator(const __node_iterator<Links, U, Category>& other) : __at(other.__at) {}

  T& operator*() const { return static_cast<__node<Links, value_type>*>(__at)->value; }

  T* operator->() const {
    return __builtin_addressof(static_cast<__node<Links, value_type>*>(__at)->value);
  }

  __node_iterator& operator++() {
    if constexpr (Links::is_tree)
      __at = __at->neighbour(1);
    else
      __at = __at->next;
    return *this;
  }

  __node_iterator& operator--() {
    if constexpr (Links::is_tree)
      __at = __at->neighbour(0);
    else
      __at = __at->previous;
    return *this;
  }
  POSTFIX(__node_iterator, ++)
  POSTFIX(__node_iterator, --)

  template <class U>
  bool operator==(const __node_iterator<Links, U, Category>& other) const {
    return __at == other.__at;
  }

  template <class U>
  bool operator!=(const __node_iterator<Links, U, Category>& other) const {
    return __at != other.__at;
  }
};

} // namespace std
