// <queue> and <stack>.
#include <bits/heap.h>
#include <bits/operators.h>
#include <deque>
#include <vector>

#define ADAPTOR_MEMBERS                                \
  using container_type = C;                            \
  using value_type = typename C::value_type;           \
  using size_type = size_t;                            \
  using reference = typename C::reference;             \
  using const_reference = typename C::const_reference; \
  bool empty() const { return c.empty(); }             \
  size_t size() const { return c.size(); }
// A queue and a stack differ only in the end that they take from.
#define PLAIN_ADAPTOR(Self)                                                   \
protected:                                                                    \
  C c;                                                                        \
                                                                              \
public:                                                                       \
  ADAPTOR_MEMBERS                                                             \
  Self() : c() {}                                                             \
  explicit Self(const C& start) : c(start) {}                                 \
  explicit Self(C&& start) : c(std::move(start)) {}                           \
  void push(const T& value) { c.push_back(value); }                           \
  void push(T&& value) { c.push_back(std::move(value)); }                     \
  template <class... A>                                                       \
  decltype(auto) emplace(A&&... arguments) {                                  \
    return c.emplace_back(std::forward<A>(arguments)...);                     \
  }                                                                           \
  void swap(Self& other) { c.swap(other.c); }                                 \
  friend bool operator==(const Self& a, const Self& b) { return a.c == b.c; } \
  friend bool operator<(const Self& a, const Self& b) { return a.c < b.c; }

namespace std {

template <class T, class C = deque<T>>
class queue {
  PLAIN_ADAPTOR(queue)

  reference front() { return c.front(); }

  const_reference front() const { return c.front(); }

  reference back() { return c.back(); }

  const_reference back() const { return c.back(); }

  void pop() { c.pop_front(); }
};

template <class T, class C = deque<T>>
class stack {
  PLAIN_ADAPTOR(stack)

  reference top() { return c.back(); }

  const_reference top() const { return c.back(); }

  void pop() { c.pop_back(); }
};

template <class T, class C = vector<T>, class Less = less<typename C::value_type>>
class priority_queue {
protected:
  C c;
  Less comp;

public:
  ADAPTOR_MEMBERS
  using value_compare = Less;

  priority_queue() : c(), comp() {}

  explicit priority_queue(const Less& less, C start = C()) : c(std::move(start)), comp(less) {
    std::make_heap(c.begin(), c.end(), comp);
  }

  template <class I, class = __category_of<I>>
  priority_queue(I first, I last, const Less& less = Less())
      : priority_queue(less, C(first, last)) {}

  const_reference top() const { return c.front(); }

  void push(const T& value) { emplace(value); }

  void push(T&& value) { emplace(std::move(value)); }

  template <class... A>
  void emplace(A&&... arguments) {
    c.emplace_back(std::forward<A>(arguments)...);
    std::push_heap(c.begin(), c.end(), comp);
  }

  void pop() {
    std::pop_heap(c.begin(), c.end(), comp);
    c.pop_back();
  }

  void swap(priority_queue& other) {
    c.swap(other.c);
    std::swap(comp, other.comp);
  }
};

template <class I, class Less = less<__value_of<I>>>
priority_queue(I, I, Less = Less()) -> priority_queue<__value_of<I>, vector<__value_of<I>>, Less>;
template <class Less, class C, class T = typename C::value_type>
priority_queue(Less, C) -> priority_queue<T, C, Less>;

RELATIONS(queue)
RELATIONS(stack)
SWAPS(queue)
SWAPS(stack)
SWAPS(priority_queue)

} // namespace std
