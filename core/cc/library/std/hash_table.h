// The unordered containers. They iterate in the order of gcc's library.
#include <bits/associative.h>
#include <bits/buckets.h>
#include <bits/hash.h>

namespace std {

// gcc's library searches small tables of strings from the front, which shows in where equal keys
// go.
template <class Hash, class = void>
constexpr size_t __searched_up_to = 0;
template <class Hash>
constexpr size_t __searched_up_to<Hash, typename Hash::__is_slow> = 20;

template <class Key, class Value, class Hash, class Same, class A, bool Unique>
class __hash_table {
  using Node = __node<__hashed, Value>;
  __buckets __all;
  mutable Hash __hash;
  mutable Same __equal;
  A __allocator;

public:
  ELEMENT_TYPES(Value);
  using key_type = Key;
  using hasher = Hash;
  using key_equal = Same;
  using allocator_type = A;
  using __node_type = Node;
  using const_iterator = __node_iterator<__hashed, const Value, forward_iterator_tag>;
  using iterator = conditional_t<__is_same(Key, Value), const_iterator,
                                 __node_iterator<__hashed, Value, forward_iterator_tag>>;
  using local_iterator = iterator;
  using const_local_iterator = const_iterator;
  static constexpr bool __is_ordered = false;

  __hash_table() : __hash(), __equal() {}

  explicit __hash_table(size_t buckets, const Hash& hash = Hash(), const Same& same = Same(),
                        const A& source = A())
      : __hash(hash), __equal(same), __allocator(source) {
    __all.allocate(__all.choose(buckets));
  }

  __hash_table(const __hash_table& other)
      : __hash_table(0, other.__hash, other.__equal, other.__allocator) {
    __copy(other);
  }

  __hash_table(__hash_table&& other) noexcept
      : __hash_table(0, other.__hash, other.__equal, other.__allocator) {
    __all.swap(other.__all);
  }

  ~__hash_table() { clear(); }

  __hash_table& operator=(const __hash_table& other) {
    if (this != &other) {
      clear();
      __hash = other.__hash;
      __equal = other.__equal;
      __copy(other);
    }
    return *this;
  }

  __hash_table& operator=(__hash_table&& other) noexcept {
    __hash_table taken(std::move(other));
    swap(taken);
    return *this;
  }

  iterator begin() noexcept { return iterator(__all.head.next); }

  const_iterator begin() const noexcept { return const_iterator(__all.head.next); }

  iterator end() noexcept { return iterator(); }

  const_iterator end() const noexcept { return const_iterator(); }
  CONSTANT_ENDS()

  size_t size() const noexcept { return __all.count; }

  size_t max_size() const noexcept { return LONG_MAX / sizeof(Node); }

  A get_allocator() const noexcept { return __allocator; }

  Hash hash_function() const { return __hash; }

  Same key_eq() const { return __equal; }

  void clear() noexcept {
    while (__hashed* node = __all.head.next) {
      __all.head.next = node->next;
      __all.bucket(node) = nullptr;
      std::__delete_node(__allocator, static_cast<Node*>(node));
    }
    __all.count = 0;
  }

  void swap(__hash_table& other) noexcept {
    __all.swap(other.__all);
    if constexpr (!__is_empty(Hash)) std::swap(__hash, other.__hash);
    if constexpr (!__is_empty(Same)) std::swap(__equal, other.__equal);
  }

  iterator find(const Key& key) {
    __hashed* before = __before(key, __hash(key));
    return iterator(before ? before->next : nullptr);
  }

  const_iterator find(const Key& key) const { return const_cast<__hash_table*>(this)->find(key); }

  pair<iterator, iterator> equal_range(const Key& key) {
    iterator first = find(key), last = first;
    while (last.__at && __equal(key, KEY_OF(*last)))
      ++last;
    return {first, last};
  }

  pair<const_iterator, const_iterator> equal_range(const Key& key) const {
    return const_cast<__hash_table*>(this)->equal_range(key);
  }

  size_t bucket_count() const noexcept { return __all.bucket_count; }

  size_t bucket(const Key& key) const { return __hash(key) % __all.bucket_count; }

  size_t bucket_size(size_t number) const { return std::distance(begin(number), end(number)); }

  iterator begin(size_t number) const {
    return iterator(__all.table[number] ? __all.table[number]->next : nullptr);
  }

  iterator end(size_t number) const {
    iterator at = begin(number);
    while (at.__at && at.__at->code % __all.bucket_count == number)
      ++at;
    return at;
  }

  float load_factor() const noexcept { return float(__all.count) / float(__all.bucket_count); }

  float max_load_factor() const noexcept { return __all.max_load; }

  void max_load_factor(float most) {
    __all.max_load = most;
    __all.limit = 0;
  }

  void rehash(size_t least) {
    size_t old_limit = __all.limit,
           n = __all.choose(std::max(least, __all.needed_for(__all.count + 1)));
    if (n == __all.bucket_count)
      __all.limit = old_limit;
    else
      __all.spread(n, !Unique);
  }

  void reserve(size_t elements) { rehash(__all.needed_for(elements)); }

  friend bool operator==(const __hash_table& a, const __hash_table& b) {
    if (a.size() != b.size()) return false;
    for (const_iterator at = a.begin(); at != a.end();) {
      auto ours = a.equal_range(KEY_OF(*at)), theirs = b.equal_range(KEY_OF(*at));
      if (!std::is_permutation(ours.first, ours.second, theirs.first, theirs.second)) return false;
      at = ours.second;
    }
    return true;
  }

  friend bool operator!=(const __hash_table& a, const __hash_table& b) { return !(a == b); }

protected:
  A& __source() { return __allocator; }

  void __expect(size_t more) {
    if (more > 0) __all.make_room(more, !Unique);
  }

  void __expect_afresh(size_t elements) {
    if (__all.needed_for(elements) > __all.bucket_count) reserve(elements);
  }

  template <class... Arguments>
  pair<iterator, bool> __add_if_absent(const Key& key, Arguments&&... arguments) {
    size_t code = __hash(key);
    if (__hashed* before = __before(key, code)) return {iterator(before->next), false};
    Node* node = std::__new_node<Node>(__allocator, std::forward<Arguments>(arguments)...);
    node->code = code;
    __all.make_room(1, false);
    __all.link(node);
    __all.count++;
    return {iterator(node), true};
  }

  // Among equal keys, the node goes after the hint if that is one of them, and otherwise first.
  pair<iterator, bool> __link(Node* node, __hashed* hint) {
    const Key& key = __key(node);
    __hashed* before = __before(key, node->code = __hash(key));
    if (Unique && before) return {iterator(before->next), false};
    if (hint && !__equal(key, __key(hint))) hint = nullptr;
    if (!hint && before && __all.count <= __searched_up_to<Hash>) hint = before->next;
    __all.make_room(1, !Unique);
    if (before)
      __all.link_after(hint ? hint : __before(key, node->code), node);
    else
      __all.link(node);
    __all.count++;
    return {iterator(node), true};
  }

  Node* __unlink(const_iterator at) {
    __all.unlink(at.__at);
    return static_cast<Node*>(at.__at);
  }

private:
  static const Key& __key(__hashed* node) { return KEY_OF(static_cast<Node*>(node)->value); }

  // Returns the node before the first with this key, or null.
  __hashed* __before(const Key& key, size_t code) const {
    size_t number = code % __all.bucket_count;
    __hashed* before = __all.table[number];
    if (!before) return nullptr;
    for (__hashed* node = before->next; node && node->code % __all.bucket_count == number;
         before = node, node = node->next)
      if (node->code == code && __equal(key, __key(node))) return before;
    return nullptr;
  }

  void __copy(const __hash_table& other) {
    __all.allocate(other.__all.bucket_count);
    __all.limit = other.__all.limit;
    __all.max_load = other.__all.max_load;
    __hashed* last = &__all.head;
    for (const_iterator at = other.begin(); at != other.end(); ++at) {
      Node* node = std::__new_node<Node>(__allocator, *at);
      node->code = at.__at->code;
      node->next = nullptr;
      if (!__all.bucket(node)) __all.bucket(node) = last;
      last = last->next = node;
      __all.count++;
    }
  }
};

#define HASH_PARAMETERS(...) \
  class Hash = hash<Key>, class Same = equal_to<Key>, class A = allocator<__VA_ARGS__>

template <class Key, HASH_PARAMETERS(Key)>
class unordered_set : public __associative<__hash_table<Key, Key, Hash, Same, A, true>, true> {
  ASSOCIATIVE(unordered_set, Key, __associative<__hash_table<Key, Key, Hash, Same, A, true>, true>)
};

template <class Key, HASH_PARAMETERS(Key)>
class unordered_multiset
    : public __associative<__hash_table<Key, Key, Hash, Same, A, false>, false> {
  ASSOCIATIVE(unordered_multiset, Key,
              __associative<__hash_table<Key, Key, Hash, Same, A, false>, false>)
};

template <class Key, class T, HASH_PARAMETERS(pair<const Key, T>)>
class unordered_map
    : public __dictionary<__hash_table<Key, pair<const Key, T>, Hash, Same, A, true>, T> {
  using Entry = pair<const Key, T>;
  ASSOCIATIVE(unordered_map, Entry, __dictionary<__hash_table<Key, Entry, Hash, Same, A, true>, T>)
};

template <class Key, class T, HASH_PARAMETERS(pair<const Key, T>)>
class unordered_multimap
    : public __associative<__hash_table<Key, pair<const Key, T>, Hash, Same, A, false>, false> {
  using Entry = pair<const Key, T>;
  ASSOCIATIVE(unordered_multimap, Entry,
              __associative<__hash_table<Key, Entry, Hash, Same, A, false>, false>)
  using mapped_type = T;
};

template <class I, class = __category_of<I>>
unordered_set(I, I) -> unordered_set<__value_of<I>>;

SWAPS(unordered_set)
SWAPS(unordered_multiset)
SWAPS(unordered_map)
SWAPS(unordered_multimap)

} // namespace std
