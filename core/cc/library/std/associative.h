// What sets and maps have in common, whether a tree or a hash table holds their nodes.
//
// That `Table` finds keys, and links and unlinks nodes. Its elements are its keys, or pairs.
#include <bits/nodes.h>
#include <bits/operators.h>
#include <stdexcept>

#define KEY_OF(value) __key_of<Key, Value>::get(value)
// The constructors that fill a container. `Settings` are an order, or a size and a hash function.
#define ASSOCIATIVE(Self, Element, ...)                                                    \
  using Base = __VA_ARGS__;                                                                \
                                                                                           \
public:                                                                                    \
  using Base::Base;                                                                        \
  Self() = default;                                                                        \
  template <class I, class... Settings, class = __category_of<I>>                          \
  Self(I first, I last, const Settings&... settings) : Base(settings...) {                 \
    this->__start(first, last);                                                            \
  }                                                                                        \
  Self(initializer_list<Element> all) { this->__start(all.begin(), all.end()); }           \
  template <class Setting, class... Settings>                                              \
  Self(initializer_list<Element> all, const Setting& setting, const Settings&... settings) \
      : Self(all.begin(), all.end(), setting, settings...) {}                              \
  Self& operator=(initializer_list<Element> all) {                                         \
    this->clear();                                                                         \
    this->__expect_afresh(all.size());                                                     \
    this->insert(all);                                                                     \
    return *this;                                                                          \
  }

namespace std {

template <class Key, class Value>
struct __key_of {
  static const Key& get(const Value& value) { return value.first; }
};

template <class Key>
struct __key_of<Key, Key> {
  static const Key& get(const Key& value) { return value; }
};

// Owns a node that is in no container.
template <class Node, class A>
struct __node_handle {
  Node* __held = nullptr;
  A __source;

  __node_handle() {}

  __node_handle(Node* node, const A& source) : __held(node), __source(source) {}

  __node_handle(__node_handle&& other) noexcept
      : __held(std::exchange(other.__held, nullptr)), __source(other.__source) {}

  __node_handle& operator=(__node_handle other) noexcept {
    std::swap(__held, other.__held);
    return *this;
  }

  ~__node_handle() {
    if (__held) std::__delete_node(__source, __held);
  }

  bool empty() const noexcept { return !__held; }

  explicit operator bool() const noexcept { return __held; }

  auto& value() const { return __held->value; }

  auto& key() const {
    return const_cast<__bare<decltype(__held->value.first)>&>(__held->value.first);
  }

  auto& mapped() const { return __held->value.second; }
};

template <class Table, bool Unique>
class __associative : public Table {
  using Key = typename Table::key_type;
  using Value = typename Table::value_type;
  using Node = typename Table::__node_type;
  using It = typename Table::iterator;
  using ConstIt = typename Table::const_iterator;
  using Inserted = conditional_t<Unique, pair<It, bool>, It>;
  static constexpr bool __is_map = !__is_same(Key, Value);

public:
  using node_type = __node_handle<Node, typename Table::allocator_type>;

  struct insert_return_type {
    It position;
    bool inserted;
    node_type node;
  };

  using Table::Table;

  bool empty() const noexcept { return this->size() == 0; }

  template <class... A>
  Inserted emplace(A&&... arguments) {
    return __add(this->cend(), false, std::forward<A>(arguments)...);
  }

  template <class... A>
  It emplace_hint(ConstIt hint, A&&... arguments) {
    return __position(__add(hint, true, std::forward<A>(arguments)...));
  }

  Inserted insert(const Value& value) { return __insert(value); }

  Inserted insert(Value&& value) { return __insert(std::move(value)); }

  template <class P, __when<__is_map&& __is_constructible(Value, P&&)> = 0>
  Inserted insert(P&& value) {
    return emplace(std::forward<P>(value));
  }

  It insert(ConstIt hint, const Value& value) {
    if constexpr (Unique)
      return insert(value).first;
    else
      return emplace_hint(hint, value);
  }

  It insert(ConstIt hint, Value&& value) {
    if constexpr (Unique)
      return insert(std::move(value)).first;
    else
      return emplace_hint(hint, std::move(value));
  }

  template <class I, class = __category_of<I>>
  void insert(I first, I last) {
    if constexpr (!Unique && __is_multipass<I>) this->__expect(std::distance(first, last));
    for (; first != last; ++first) {
      if constexpr (__is_same(__value_of<I>, Value))
        __insert(*first);
      else
        emplace(*first);
    }
  }

  void insert(initializer_list<Value> all) { insert(all.begin(), all.end()); }

  auto insert(node_type&& handle) {
    pair<It, bool> result(this->end(), false);
    if (handle) result = this->__link(handle.__held, nullptr);
    if (result.second) handle.__held = nullptr;
    if constexpr (Unique)
      return insert_return_type{result.first, result.second, std::move(handle)};
    else
      return result.first;
  }

  node_type extract(ConstIt at) { return node_type(this->__unlink(at), this->__source()); }

  node_type extract(const Key& key) {
    ConstIt at = this->find(key);
    return at == this->end() ? node_type() : extract(at);
  }

  template <class Other>
  void merge(Other&& other) {
    for (auto at = other.begin(); at != other.end();) {
      auto one = at++;
      if (!Unique || count(KEY_OF(*one)) == 0) insert(other.extract(one));
    }
  }

  It erase(ConstIt at) {
    It next(std::next(at).__at);
    std::__delete_node(this->__source(), this->__unlink(at));
    return next;
  }

  template <class I, __when<__is_map&& __is_same(I, It)> = 0>
  It erase(I at) {
    return erase(ConstIt(at));
  }

  It erase(ConstIt first, ConstIt last) {
    while (first != last)
      first = erase(first);
    return It(last.__at);
  }

  size_t erase(const Key& key) {
    auto range = this->equal_range(key);
    size_t n = std::distance(range.first, range.second);
    erase(range.first, range.second);
    return n;
  }

  size_t count(const Key& key) const {
    if constexpr (Unique)
      return this->find(key) != this->end();
    else {
      auto range = this->equal_range(key);
      return std::distance(range.first, range.second);
    }
  }

protected:
  template <class I>
  void __start(I first, I last) {
    if constexpr (!Unique && __is_multipass<I>) this->__expect_afresh(std::distance(first, last));
    for (; first != last; ++first) {
      if constexpr (__is_same(__value_of<I>, Value))
        __insert(*first);
      else
        emplace(*first);
    }
  }

private:
  static It __position(Inserted result) {
    if constexpr (Unique)
      return result.first;
    else
      return result;
  }

  template <class V>
  Inserted __insert(V&& value) {
    if constexpr (Unique)
      return this->__add_if_absent(KEY_OF(value), std::forward<V>(value));
    else
      return emplace(std::forward<V>(value));
  }

  template <class First, class... Rest>
  static First& __first(First& first, Rest&...) {
    return first;
  }

  // A key that is given apart from its value is looked for before anything is constructed.
  template <class... A>
  static constexpr bool __starts_with_key() {
    if constexpr (Unique && __is_map && Table::__is_ordered && sizeof...(A) == 2)
      return __is_same(__bare<decltype(__first(std::declval<A&>()...))>, Key);
    else
      return false;
  }

  template <class... A>
  Inserted __add(ConstIt hint, bool is_hinted, A&&... arguments) {
    if constexpr (__starts_with_key<A...>())
      return this->__add_if_absent(__first(arguments...), std::forward<A>(arguments)...);
    else {
      Node* node = std::__new_node<Node>(this->__source(), std::forward<A>(arguments)...);
      pair<It, bool> result = this->__link(node, is_hinted ? hint.__at : nullptr);
      if (!result.second) std::__delete_node(this->__source(), node);
      if constexpr (Unique)
        return result;
      else
        return result.first;
    }
  }
};

// A map with one value for each key.
template <class Table, class T>
class __dictionary : public __associative<Table, true> {
  using Base = __associative<Table, true>;
  using Key = typename Table::key_type;
  using It = typename Table::iterator;

public:
  using mapped_type = T;
  using Base::Base;

  T& operator[](const Key& key) { return this->__add_if_absent(key, __keyed(), key).first->second; }

  T& operator[](Key&& key) {
    return this->__add_if_absent(key, __keyed(), std::move(key)).first->second;
  }

  T& at(const Key& key) {
    It found = this->find(key);
    if (found == this->end())
      throw out_of_range(Table::__is_ordered ? "map::at" : "unordered_map::at");
    return found->second;
  }

  const T& at(const Key& key) const { return const_cast<__dictionary*>(this)->at(key); }

#define TAKES_KEY(Reference)                                                                  \
  template <class... A>                                                                       \
  pair<It, bool> try_emplace(Reference key, A&&... arguments) {                               \
    return this->__add_if_absent(key, __keyed(), static_cast<Reference>(key),                 \
                                 std::forward<A>(arguments)...);                              \
  }                                                                                           \
  template <class V>                                                                          \
  pair<It, bool> insert_or_assign(Reference key, V&& value) {                                 \
    pair<It, bool> result = try_emplace(static_cast<Reference>(key), std::forward<V>(value)); \
    if (!result.second) result.first->second = std::forward<V>(value);                        \
    return result;                                                                            \
  }
  TAKES_KEY(const Key&)
  TAKES_KEY(Key&&)
};

} // namespace std
