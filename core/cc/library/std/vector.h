// <vector>. It grows, and copies, moves and destroys its elements, in the order of gcc's library.
#include <bits/allocator.h>
#include <bits/copying.h>
#include <stdexcept>

namespace std {

template <class T, class A = allocator<T>>
class vector : A {
  // The debugger reads the first two.
  T* __items = nullptr;
  size_t __count = 0;
  size_t __room = 0;
  template <class, class>
  friend class vector;

public:
  ELEMENT_TYPES(T);
  using allocator_type = A;
  using iterator = T*;
  using const_iterator = const T*;

  vector() noexcept {}

  explicit vector(const A& source) noexcept : A(source) {}

  explicit vector(size_t n, const A& source = A()) : vector(source) {
    __start(n);
    __append_defaults(n);
  }

  vector(size_t n, const T& value, const A& source = A()) : vector(source) {
    __start(n);
    __append_copies(n, value);
  }

  template <class I, class = __category_of<I>>
  vector(I first, I last, const A& source = A()) : vector(source) {
    if constexpr (__is_multipass<I>) {
      __start(std::distance(first, last));
      __append(first, last);
    } else {
      for (; first != last; ++first)
        emplace_back(*first);
    }
  }

  vector(initializer_list<T> all, const A& source = A()) : vector(all.begin(), all.end(), source) {}

  vector(const vector& other) : vector(other.begin(), other.end(), other.get_allocator()) {}

  vector(const vector& other, const A& source) : vector(other.begin(), other.end(), source) {}

  vector(vector&& other) noexcept
      : A(static_cast<A&&>(other)), __items(other.__items), __count(other.__count),
        __room(other.__room) {
    other.__items = nullptr;
    other.__count = other.__room = 0;
  }

  ~vector() {
    if (!__items) return;
    if constexpr (!__is_plain()) std::__destroy_range(__source(), __items, __items + __count);
    A::deallocate(__items, __room);
  }

  vector& operator=(const vector& other) {
    if (this != &other) assign(other.begin(), other.end());
    return *this;
  }

  vector& operator=(vector&& other) noexcept {
    vector old(std::move(*this));
    swap(other);
    return *this;
  }

  vector& operator=(initializer_list<T> all) {
    assign(all);
    return *this;
  }

  void assign(size_t n, const T& value) {
    if (n > __room) return vector(n, value, __source()).swap(*this);
    std::fill_n(__items, n < __count ? n : __count, value);
    if (n > __count)
      __append_copies(n - __count, value);
    else
      __truncate(n);
  }

  template <class I, class = __category_of<I>>
  void assign(I first, I last) {
    if constexpr (__is_multipass<I>) {
      size_t n = std::distance(first, last);
      if (n > __room) return vector(first, last, __source()).swap(*this);
      I middle = std::next(first, n < __count ? n : __count);
      __truncate(std::copy(first, middle, __items) - __items);
      __append(middle, last);
    } else {
      size_t n = 0;
      for (; first != last && n < __count; ++first)
        __items[n++] = *first;
      __truncate(n);
      for (; first != last; ++first)
        emplace_back(*first);
    }
  }

  void assign(initializer_list<T> all) { assign(all.begin(), all.end()); }

  A get_allocator() const noexcept { return *this; }

  size_t size() const noexcept { return __count; }

  size_t max_size() const noexcept { return LONG_MAX / sizeof(T); }

  size_t capacity() const noexcept { return __room; }

  bool empty() const noexcept { return __count == 0; }

  T* data() noexcept { return __items; }

  const T* data() const noexcept { return __items; }

  T* begin() noexcept { return __items; }

  const T* begin() const noexcept { return __items; }

  T* end() noexcept { return __items + __count; }

  const T* end() const noexcept { return __items + __count; }
  REVERSIBLE()

  T& operator[](size_t index) noexcept { return __items[index]; }

  const T& operator[](size_t index) const noexcept { return __items[index]; }

  T& at(size_t index) {
    if (index >= __count) __refuse(index);
    return __items[index];
  }

  const T& at(size_t index) const {
    if (index >= __count) __refuse(index);
    return __items[index];
  }

  T& front() noexcept { return __items[0]; }

  const T& front() const noexcept { return __items[0]; }

  T& back() noexcept { return __items[__count - 1]; }

  const T& back() const noexcept { return __items[__count - 1]; }

  void reserve(size_t n) {
    if (n > max_size()) throw length_error("vector::reserve");
    if (n <= __room) return;
    vector larger(__source());
    larger.__start(n);
    __move_around<true>(larger, __count, 0);
  }

  void shrink_to_fit() {
    if (__room == __count) return;
    vector smaller(__source());
    smaller.__start(__count);
    __move_around<false>(smaller, __count, 0);
  }

  void clear() noexcept { __truncate(0); }

  void resize(size_t n) {
    if (n <= __count) return __truncate(n);
    if (n <= __room) return __append_defaults(n - __count);
    __grow<true>(__count, n - __count, "vector::_M_default_append",
                 [&](vector& gap) { gap.__append_defaults(n - __count); });
  }

  void resize(size_t n, const T& value) {
    if (n <= __count)
      __truncate(n);
    else
      insert(end(), n - __count, value);
  }

  void push_back(const T& value) {
    if (__count == __room) return __grow_by_one(__count, value);
    CONSTRUCT(__source(), T, __items + __count, value);
    __count++;
  }

  void push_back(T&& value) {
    if (__count == __room) return __grow_by_one(__count, std::move(value));
    CONSTRUCT(__source(), T, __items + __count, std::move(value));
    __count++;
  }

  template <class... Arguments>
  T& emplace_back(Arguments&&... arguments) {
    if (__count == __room) {
      __grow_by_one(__count, std::forward<Arguments>(arguments)...);
      return __items[__count - 1];
    }
    CONSTRUCT(__source(), T, __items + __count, std::forward<Arguments>(arguments)...);
    return __items[__count++];
  }

  void pop_back() noexcept {
    __count--;
    if constexpr (!__is_plain())
      std::__destroy_range(__source(), __items + __count, __items + __count + 1);
  }

  template <class... Arguments>
  T* emplace(const T* at, Arguments&&... arguments) {
    size_t index = at - __items;
    if (__count == __room)
      __grow_by_one(index, std::forward<Arguments>(arguments)...);
    else if (index == __count)
      emplace_back(std::forward<Arguments>(arguments)...);
    else if constexpr (sizeof...(Arguments) == 1 && (__is_same(Arguments, T) && ...))
      __shift_in(index, std::move(arguments)...);
    else {
      // The arguments may refer to elements that are about to move.
      auto value = __make(std::forward<Arguments>(arguments)...);
      __shift_in(index, std::move(value));
    }
    return __items + index;
  }

  T* insert(const T* at, const T& value) { return emplace(at, value); }

  T* insert(const T* at, T&& value) { return emplace(at, std::move(value)); }

  T* insert(const T* at, size_t n, const T& value) {
    size_t index = at - __items, after = __count - index;
    if (n > __room - __count) {
      __grow<false>(index, n, "vector::_M_fill_insert",
                    [&](vector& gap) { gap.__append_copies(n, value); });
    } else if (n > 0) {
      T copy(value);
      if (n > after) __append_copies(n - after, copy);
      std::fill_n(__items + index, __make_way(index, after, n), copy);
    }
    return __items + index;
  }

  template <class I, class = __category_of<I>>
  T* insert(const T* at, I first, I last) {
    size_t index = at - __items, after = __count - index;
    if constexpr (__is_multipass<I>) {
      size_t n = std::distance(first, last);
      if (n > __room - __count) {
        vector larger(__source());
        larger.__start(__grown(n, "vector::_M_range_insert"));
        larger.template __append_as<__safely_moved<T>>(__items, __items + index);
        larger.__append(first, last);
        larger.template __append_as<__safely_moved<T>>(__items + index, end());
        swap(larger);
      } else if (n > 0) {
        I middle = std::next(first, n < after ? n : after);
        __append(middle, last);
        __make_way(index, after, n);
        std::copy(first, middle, __items + index);
      }
    } else {
      for (size_t next = index; first != last; ++first)
        emplace(__items + next++, *first);
    }
    return __items + index;
  }

  T* insert(const T* at, initializer_list<T> all) { return insert(at, all.begin(), all.end()); }

  T* erase(const T* at) { return erase(at, at + 1); }

  T* erase(const T* first, const T* last) {
    if (first != last) __truncate(std::move((T*)last, end(), (T*)first) - __items);
    return (T*)first;
  }

  void swap(vector& other) noexcept {
    std::swap(__items, other.__items);
    std::swap(__count, other.__count);
    std::swap(__room, other.__room);
    if constexpr (!__is_empty(A)) std::swap(__source(), other.__source());
  }

private:
  // Whether elements can be copied as bytes, and dropped with no more ado.
  static constexpr bool __is_plain() {
    return __is_standard_allocator<A> && __is_trivially_copyable(T);
  }

  A& __source() { return *this; }

  void __refuse(size_t index) const {
    __out_of_range("vector::_M_range_check: __n", index, " >= this->size()", __count);
  }

  template <class... Arguments>
  static T __make(Arguments&&... arguments) {
    return T(std::forward<Arguments>(arguments)...);
  }

  void __start(size_t room) {
    if (room > LONG_MAX / sizeof(T))
      throw length_error("cannot create std::vector larger than max_size()");
    if (room > 0) __items = A::allocate(room);
    __room = room;
  }

  void __truncate(size_t n) {
    if constexpr (!__is_plain()) std::__destroy_range(__source(), __items + n, __items + __count);
    __count = n;
  }

  // These four construct in room that is already there.
  void __append_defaults(size_t n) {
    if constexpr (__is_standard_allocator<A> && (is_arithmetic_v<T> || is_pointer_v<T>)) {
      if (n > 0) memset((void*)(__items + __count), 0, n * sizeof(T));
      __count += n;
    } else {
      for (; n > 0; n--, __count++)
        CONSTRUCT(__source(), T, __items + __count, );
    }
  }

  void __append_copies(size_t n, const T& value) {
    if constexpr (__is_plain()) {
      for (T *at = __items + __count, *stop = at + n; at != stop; at++)
        ::new ((void*)at) T(value);
      __count += n;
    } else {
      for (; n > 0; n--, __count++)
        CONSTRUCT(__source(), T, __items + __count, value);
    }
  }

  template <class I>
  void __append(I first, I last) {
    if constexpr (__is_plain() && __is_among<I, T*, const T*>)
      __append_as<const T&>((T*)first, (T*)last);
    else {
      for (; first != last; ++first, __count++)
        CONSTRUCT(__source(), T, __items + __count, *first);
    }
  }

  template <class Reference>
  void __append_as(T* first, T* last) {
    if constexpr (__is_plain()) {
      if (first != last)
        memcpy((void*)(__items + __count), (const void*)first, (last - first) * sizeof(T));
      __count += last - first;
    } else {
      for (; first != last; ++first, __count++)
        CONSTRUCT(__source(), T, __items + __count, static_cast<Reference>(*first));
    }
  }

  // Moves the `after` elements at `index` on by `n`, and returns how many of the places that they
  // leave still hold objects. The caller has constructed the others.
  size_t __make_way(size_t index, size_t after, size_t n) {
    size_t overlap = n < after ? n : after;
    T* stop = __items + index + after;
    __append_as<T&&>(stop - overlap, stop);
    std::move_backward(__items + index, stop - overlap, stop);
    return overlap;
  }

  void __shift_in(size_t index, T&& value) {
    __make_way(index, __count - index, 1);
    __items[index] = std::move(value);
  }

  size_t __grown(size_t more, const char* caller) const {
    if (more > max_size() - __count) throw length_error(caller);
    return std::min(__count + std::max(__count, more), max_size());
  }

  // A view of part of another vector's room. It destroys what is still in both, and frees nothing.
  struct Gap {
    vector& owner;
    vector elements;

    ~Gap() {
      owner.clear();
      elements.clear();
      elements.__items = nullptr;
    }
  };

  // Moves to more room, with `n` new elements at `index`. `fill` constructs those first, since it
  // may read old elements.
  template <bool Eager, class Fill>
  void __grow(size_t index, size_t n, const char* caller, Fill fill) {
    vector larger(__source());
    larger.__start(__grown(n, caller));
    Gap gap{larger, vector(__source())};
    gap.elements.__items = larger.__items + index;
    gap.elements.__room = n;
    fill(gap.elements);
    __move_around<Eager>(larger, index, n, &gap.elements.__count);
  }

  template <class... Arguments>
  void __grow_by_one(size_t index, Arguments&&... arguments) {
    if constexpr (__is_plain() && __is_nothrow_constructible(T, Arguments && ...)) {
      // Nothing can throw or watch, so this is done with few calls. Short vectors spend their time
      // here.
      size_t room = __count ? 2 * __count : 1;
      T* larger = A::allocate(room);
      ::new ((void*)(larger + index)) T(std::forward<Arguments>(arguments)...);
      if (index > 0) memcpy((void*)larger, (const void*)__items, index * sizeof(T));
      if (index < __count)
        memcpy((void*)(larger + index + 1), (const void*)(__items + index),
               (__count - index) * sizeof(T));
      if (__items) A::deallocate(__items, __room);
      __items = larger;
      __room = room;
      __count++;
    } else {
      __grow<true>(index, 1, "vector::_M_realloc_insert", [&](vector& gap) {
        CONSTRUCT(__source(), T, gap.__items, std::forward<Arguments>(arguments)...);
        gap.__count = 1;
      });
    }
  }

  // Moves the elements to either side of the `n` that `other` has at `index`, and takes over its
  // room. An eager move destroys each element at once, if no move can throw.
  template <bool Eager>
  void __move_around(vector& other, size_t index, size_t n, size_t* in_gap = nullptr) {
    other.template __take<Eager>(__items, __items + index);
    other.__count += n;
    if (in_gap) *in_gap = 0;
    other.template __take<Eager>(__items + index, __items + __count);
    if constexpr (Eager && __is_nothrow_constructible(T, T&&)) __count = 0;
    swap(other);
  }

  template <bool Eager>
  void __take(T* first, T* last) {
    if constexpr (Eager && __is_nothrow_constructible(T, T&&) && !__is_plain()) {
      for (; first != last; ++first, __count++) {
        CONSTRUCT(__source(), T, __items + __count, std::move(*first));
        std::__destroy_range(__source(), first, first + 1);
      }
    } else {
      __append_as<__safely_moved<T>>(first, last);
    }
  }
};

template <class I, class = __category_of<I>>
vector(I, I) -> vector<__value_of<I>>;

COMPARES_ELEMENTS(vector)

} // namespace std

#include <bits/vector_bool.h>
