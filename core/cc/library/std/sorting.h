// Sorting and selecting, by Musser's introsort: quicksort, which turns to a heap if it goes too
// deep, and leaves short runs to one insertion sort. Equal elements end where gcc's library leaves
// them.
#include <bits/copying.h>
#include <bits/heap.h>

// The inner loops compare with no call if the order is the default one.
#define WHILE_LESS(a, b, ...)                   \
  if constexpr (__is_same(Less, __ascending)) { \
    while (a < b) {                             \
      __VA_ARGS__;                              \
    }                                           \
  } else {                                      \
    while (less(a, b)) {                        \
      __VA_ARGS__;                              \
    }                                           \
  }

namespace std {

// Sorts [from, last) into the sorted elements before it. If `first` is `from`, nothing is known of
// those. Otherwise one of them is no larger than any that follow, and so stops each search.
template <class I, class Less>
void __insertion_sort(I first, I from, I last, Less& less) {
  bool is_guarded = first == from;
  if (is_guarded && from != last) ++from;
  for (; from != last; ++from) {
    bool is_least = is_guarded && less(*from, *first);
    __value_of<I> value = std::move(*from);
    I hole = from, before = from - 1;
    if (is_least) {
      std::move_backward(first, from, from + 1);
      hole = first;
    } else {
      WHILE_LESS(value, *before, *hole = std::move(*before); hole = before; --before);
    }
    *hole = std::move(value);
  }
}

// Partitions round the median of three elements, which goes to the front.
template <class I, class Less>
I __split(I first, I last, Less& less) {
  I a = first + 1, b = first + (last - first) / 2, c = last - 1, median = b;
  if (less(*a, *b)) {
    if (!less(*b, *c)) median = less(*a, *c) ? c : a;
  } else if (less(*a, *c))
    median = a;
  else if (less(*b, *c))
    median = c;
  swap(*first, *median);
  for (I low = first + 1;; ++low) {
    WHILE_LESS(*low, *first, ++low);
    --last;
    WHILE_LESS(*first, *last, --last);
    if (!(low < last)) return low;
    if constexpr (is_arithmetic_v<__value_of<I>>) {
      __value_of<I> old = *low;
      *low = *last;
      *last = old;
    } else
      swap(*low, *last);
  }
}

// Leaves the smallest elements in [first, middle), as a heap.
template <class I, class Less>
void __select_by_heap(I first, I middle, I last, Less& less) {
  std::make_heap(first, middle, less);
  for (I at = middle; at < last; ++at)
    if (less(*at, *first)) std::__replace_top(first, middle, at, less);
}

template <class I, class Less = __ascending>
void partial_sort(I first, I middle, I last, Less less = Less()) {
  std::__select_by_heap(first, middle, last, less);
  std::sort_heap(first, middle, less);
}

template <class I, class O, class Less = __ascending>
O partial_sort_copy(I first, I last, O out, O out_last, Less less = Less()) {
  O stop = out;
  if (out == out_last) return out;
  for (; first != last && stop != out_last; ++first, (void)++stop)
    *stop = *first;
  std::make_heap(out, stop, less);
  for (; first != last; ++first)
    if (less(*first, *out)) std::__sift_down(out, 0, stop - out, __value_of<I>(*first), less);
  std::sort_heap(out, stop, less);
  return stop;
}

int __depth_limit(long count) {
  int depth = 0;
  for (; count > 1; count /= 2)
    depth += 2;
  return depth;
}

constexpr long __short_run = 16;

template <class I, class Less>
void __quicksort(I first, I last, int depth, Less& less) {
  while (last - first > __short_run) {
    if (depth-- == 0) return std::partial_sort(first, last, last, less);
    I cut = std::__split(first, last, less);
    std::__quicksort(cut, last, depth, less);
    last = cut;
  }
}

template <class I, class Less = __ascending>
void sort(I first, I last, Less less = Less()) {
  std::__quicksort(first, last, __depth_limit(last - first), less);
  I middle = last - first > __short_run ? first + __short_run : last;
  std::__insertion_sort(first, first, middle, less);
  std::__insertion_sort(first, middle, last, less);
}

template <class I, class Less = __ascending>
void nth_element(I first, I nth, I last, Less less = Less()) {
  if (nth == last) return;
  for (int depth = __depth_limit(last - first); last - first > 3;) {
    if (depth-- == 0) {
      std::__select_by_heap(first, nth + 1, last, less);
      return swap(*first, *nth);
    }
    I cut = std::__split(first, last, less);
    if (cut <= nth)
      first = cut;
    else
      last = cut;
  }
  std::__insertion_sort(first, first, last, less);
}

} // namespace std
