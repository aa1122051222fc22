// Binary heaps in ranges.
#include <bits/iterator_base.h>

namespace std {

template <class I, class T, class Less>
void __sift_up(I first, long hole, long top, T value, Less& less) {
  for (long parent = (hole - 1) / 2; hole > top && less(*(first + parent), value);
       parent = (hole - 1) / 2) {
    *(first + hole) = std::move(*(first + parent));
    hole = parent;
  }
  *(first + hole) = std::move(value);
}

// Floyd's method: the hole sinks to a leaf, and the value rises from there.
template <class I, class T, class Less>
void __sift_down(I first, long hole, long count, T value, Less& less) {
  long top = hole;
  for (long child = 2 * hole + 1; child < count; child = 2 * hole + 1) {
    if (child + 1 < count && !less(*(first + (child + 1)), *(first + child))) child++;
    *(first + hole) = std::move(*(first + child));
    hole = child;
  }
  std::__sift_up(first, hole, top, std::move(value), less);
}

// Exchanges the top of the heap for the element at `other`, which is outside it.
template <class I, class Less>
void __replace_top(I first, I last, I other, Less& less) {
  __value_of<I> value = std::move(*other);
  *other = std::move(*first);
  std::__sift_down(first, 0, last - first, std::move(value), less);
}

template <class I, class Less = __ascending>
void push_heap(I first, I last, Less less = Less()) {
  __value_of<I> value = std::move(*(last - 1));
  std::__sift_up(first, last - first - 1, 0, std::move(value), less);
}

template <class I, class Less = __ascending>
void pop_heap(I first, I last, Less less = Less()) {
  if (last - first > 1) std::__replace_top(first, last - 1, last - 1, less);
}

template <class I, class Less = __ascending>
void make_heap(I first, I last, Less less = Less()) {
  for (long count = last - first, parent = count / 2; parent-- > 0;) {
    __value_of<I> value = std::move(*(first + parent));
    std::__sift_down(first, parent, count, std::move(value), less);
  }
}

template <class I, class Less = __ascending>
void sort_heap(I first, I last, Less less = Less()) {
  while (last - first > 1) {
    --last;
    std::__replace_top(first, last, last, less);
  }
}

template <class I, class Less = __ascending>
I is_heap_until(I first, I last, Less less = Less()) {
  for (long child = 1; child < last - first; child++)
    if (less(*(first + (child - 1) / 2), *(first + child))) return first + child;
  return last;
}

template <class I, class Less = __ascending>
bool is_heap(I first, I last, Less less = Less()) {
  return std::is_heap_until(first, last, less) == last;
}

} // namespace std
