// <deque>. Elements lie in blocks that never move. They are numbered from the start of a table of
// those blocks, in which the unused entries are null.
#include <bits/modifying.h>
#include <bits/sequence.h>
#include <stdexcept>

namespace std {

template <class T>
constexpr size_t __per_block = sizeof(T) < 512 ? 512 / sizeof(T) : 1;

template <class T>
struct __deque_iterator {
  ITERATOR_TYPES(random_access_iterator_tag, remove_const_t<T>, T*, T&);
  T* const* __blocks = nullptr;
  ptrdiff_t __index = 0;

  operator __deque_iterator<const T>() const { return {__blocks, __index}; }

  T& operator*() const { return __blocks[__index / __per_block<T>][__index % __per_block<T>]; }

  T* operator->() const { return __builtin_addressof(**this); }

  __deque_iterator& operator++() {
    __index++;
    return *this;
  }

  __deque_iterator& operator--() {
    __index--;
    return *this;
  }

  __deque_iterator& operator+=(ptrdiff_t n) {
    __index += n;
    return *this;
  }
  JUMPS(__deque_iterator)
#define COMPARES_POSITIONS(op)                               \
  template <class U>                                         \
  auto operator op(const __deque_iterator<U>& other) const { \
    return __index op other.__index;                         \
  }
  EACH_COMPARISON(COMPARES_POSITIONS)
  COMPARES_POSITIONS(-)
};

#define DEQUE_ELEMENT(index) __blocks[(index) / __per_block<T>][(index) % __per_block<T>]

template <class T, class A = allocator<T>>
class deque : A {
  T** __blocks = nullptr;
  size_t __count = 0, __start = 0, __block_count = 0;

public:
  using iterator = __deque_iterator<T>;
  using const_iterator = __deque_iterator<const T>;

  iterator begin() noexcept { return {__blocks, ptrdiff_t(__start)}; }

  const_iterator begin() const noexcept { return {__blocks, ptrdiff_t(__start)}; }

  iterator end() noexcept { return {__blocks, ptrdiff_t(__start + __count)}; }

  const_iterator end() const noexcept { return {__blocks, ptrdiff_t(__start + __count)}; }
  SEQUENCE_MEMBERS(deque)

  deque(deque&& other) : A(other.__source()) { swap(other); }

  ~deque() {
    clear();
    for (size_t i = 0; i < __block_count; i++)
      __free_block(i);
    free(__blocks);
  }

  T& operator[](size_t index) noexcept { return DEQUE_ELEMENT(__start + index); }

  const T& operator[](size_t index) const noexcept { return DEQUE_ELEMENT(__start + index); }

  T& at(size_t index) { return (*this)[__checked(index)]; }

  const T& at(size_t index) const { return (*this)[__checked(index)]; }

  T& front() noexcept { return DEQUE_ELEMENT(__start); }

  const T& front() const noexcept { return DEQUE_ELEMENT(__start); }

  T& back() noexcept { return DEQUE_ELEMENT(__start + __count - 1); }

  const T& back() const noexcept { return DEQUE_ELEMENT(__start + __count - 1); }

  template <class... Arguments>
  T& emplace_back(Arguments&&... arguments) {
    if (__start + __count == __block_count * __per_block<T>) __recentre();
    T* at = __place(__start + __count);
    CONSTRUCT(__source(), T, at, std::forward<Arguments>(arguments)...);
    __count++;
    return *at;
  }

  template <class... Arguments>
  T& emplace_front(Arguments&&... arguments) {
    if (__start == 0) __recentre();
    T* at = __place(__start - 1);
    CONSTRUCT(__source(), T, at, std::forward<Arguments>(arguments)...);
    __start--;
    __count++;
    return *at;
  }

  void pop_front() noexcept {
    __destroy(__start++);
    __count--;
    if (__start % __per_block<T> == 0) __free_block(__start / __per_block<T> - 1);
  }

  void pop_back() noexcept {
    size_t last = __start + --__count;
    __destroy(last);
    if (last % __per_block<T> == 0) __free_block(last / __per_block<T>);
  }

  void clear() noexcept {
    while (__count > 0)
      pop_front();
  }

  void shrink_to_fit() noexcept {}

  // The elements on the shorter side make way.
  template <class... Arguments>
  iterator emplace(const_iterator at, Arguments&&... arguments) {
    size_t index = at - begin();
    if (index == 0)
      emplace_front(std::forward<Arguments>(arguments)...);
    else if (index == __count)
      emplace_back(std::forward<Arguments>(arguments)...);
    else {
      T value(std::forward<Arguments>(arguments)...);
      if (index < __count / 2) {
        emplace_front(std::move(front()));
        std::move(begin() + 2, begin() + (index + 1), begin() + 1);
      } else {
        emplace_back(std::move(back()));
        std::move_backward(begin() + index, end() - 2, end() - 1);
      }
      (*this)[index] = std::move(value);
    }
    return begin() + index;
  }

  iterator insert(const_iterator at, size_t n, const T& value) {
    size_t index = at - begin(), old_count = __count;
    if (index == 0) {
      while (n-- > 0)
        emplace_front(value);
      return begin();
    }
    resize(__count + n, value);
    return __settle(index, old_count);
  }

  template <class I, class = __category_of<I>>
  iterator insert(const_iterator at, I first, I last) {
    size_t index = at - begin(), old_count = __count;
    if constexpr (__is_bidirectional<I>) {
      if (index == 0 && __count > 0) {
        while (first != last)
          emplace_front(*--last);
        return begin();
      }
    }
    for (; first != last; ++first)
      emplace_back(*first);
    return __settle(index, old_count);
  }

  iterator erase(const_iterator at) {
    return __erase(at - begin(), 1, size_t(at - begin()) < __count / 2);
  }

  iterator erase(const_iterator first, const_iterator last) {
    size_t index = first - begin(), n = last - first;
    return __erase(index, n, index <= (__count - n) / 2);
  }

  void swap(deque& other) noexcept {
    std::swap(__blocks, other.__blocks);
    std::swap(__count, other.__count);
    std::swap(__start, other.__start);
    std::swap(__block_count, other.__block_count);
    if constexpr (!__is_empty(A)) std::swap(__source(), other.__source());
  }

private:
  size_t __checked(size_t index) const {
    if (index >= __count)
      __out_of_range("deque::_M_range_check: __n", index, ">= this->size()", __count);
    return index;
  }

  T* __place(size_t index) {
    T*& block = __blocks[index / __per_block<T>];
    if (!block) block = A::allocate(__per_block<T>);
    return block + index % __per_block<T>;
  }

  void __destroy(size_t index) {
    T* at = __builtin_addressof(DEQUE_ELEMENT(index));
    std::__destroy_range(__source(), at, at + 1);
  }

  void __free_block(size_t number) {
    if (__blocks[number]) A::deallocate(__blocks[number], __per_block<T>);
    __blocks[number] = nullptr;
  }

  // Makes a new table, with the blocks in use in its middle third.
  void __recentre() {
    size_t first = __start / __per_block<T>,
           stop = (__start + __count + __per_block<T> - 1) / __per_block<T>,
           margin = stop - first + 4;
    T** table = (T**)calloc(3 * margin, sizeof(T*));
    for (size_t i = 0; i < __block_count; i++) {
      if (i >= first && i < stop)
        table[margin + i - first] = __blocks[i];
      else
        __free_block(i);
    }
    free(__blocks);
    __blocks = table;
    __block_count = 3 * margin;
    __start = margin * __per_block<T> + __start % __per_block<T>;
  }

  // Brings the elements that were added after the first `old_count` to `index`.
  iterator __settle(size_t index, size_t old_count) {
    std::rotate(begin() + index, begin() + old_count, end());
    return begin() + index;
  }

  iterator __erase(size_t index, size_t n, bool moves_front) {
    if (n == 0) return begin() + index;
    if (moves_front) {
      std::move_backward(begin(), begin() + index, begin() + (index + n));
      while (n-- > 0)
        pop_front();
    } else {
      std::move(begin() + (index + n), end(), begin() + index);
      __count -= n;
      for (size_t i = 0; i < n; i++)
        __destroy(__start + __count + i);
    }
    return begin() + index;
  }
};

template <class I, class = __category_of<I>>
deque(I, I) -> deque<__value_of<I>>;

COMPARES_ELEMENTS(deque)

} // namespace std
