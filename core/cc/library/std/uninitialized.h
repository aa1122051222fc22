// The algorithms of <memory> that construct and destroy in raw storage.
#include <bits/iterator_base.h>

namespace std {

template <class T>
void destroy_at(T* object) {
  object->~T();
}

template <class I>
void destroy(I first, I last) {
  for (; first != last; ++first)
    std::destroy_at(__builtin_addressof(*first));
}

template <class I, class N>
I destroy_n(I first, N count) {
  I last = std::next(first, count);
  std::destroy(first, last);
  return last;
}

// Constructs with `initialiser` for as long as `more` holds. If one throws, the others are
// destroyed.
#define CONSTRUCTS(more, step, initialiser)                              \
  O at = out;                                                            \
  try {                                                                  \
    for (; more; ++at, (void)step)                                       \
      ::new ((void*)__builtin_addressof(*at)) __value_of<O> initialiser; \
  } catch (...) {                                                        \
    std::destroy(out, at);                                               \
    throw;                                                               \
  }

template <class I, class O>
O uninitialized_copy(I first, I last, O out) {
  CONSTRUCTS(first != last, ++first, (*first));
  return at;
}

template <class I, class N, class O>
O uninitialized_copy_n(I first, N count, O out) {
  CONSTRUCTS(count-- > 0, ++first, (*first));
  return at;
}

template <class I, class O>
O uninitialized_move(I first, I last, O out) {
  CONSTRUCTS(first != last, ++first, (std::move(*first)));
  return at;
}

template <class I, class N, class O>
pair<I, O> uninitialized_move_n(I first, N count, O out) {
  CONSTRUCTS(count-- > 0, ++first, (std::move(*first)));
  return {first, at};
}

template <class O, class T>
void uninitialized_fill(O out, O last, const T& value) {
  CONSTRUCTS(at != last, 0, (value));
}

template <class O, class N, class T>
O uninitialized_fill_n(O out, N count, const T& value) {
  CONSTRUCTS(count > 0, --count, (value));
  return at;
}

template <class O>
void uninitialized_default_construct(O out, O last) {
  CONSTRUCTS(at != last, 0, );
}

template <class O, class N>
O uninitialized_default_construct_n(O out, N count) {
  CONSTRUCTS(count > 0, --count, );
  return at;
}

template <class O>
void uninitialized_value_construct(O out, O last) {
  CONSTRUCTS(at != last, 0, ());
}

template <class O, class N>
O uninitialized_value_construct_n(O out, N count) {
  CONSTRUCTS(count > 0, --count, ());
  return at;
}

void* align(size_t alignment, size_t size, void*& at, size_t& space) noexcept {
  size_t skipped = -(size_t)at & (alignment - 1);
  if (space < size || skipped > space - size) return nullptr;
  space -= skipped;
  return at = (char*)at + skipped;
}

template <class T>
constexpr T* launder(T* object) noexcept {
  return object;
}

} // namespace std
