// The algorithms that merge sorted ranges, and the stable ones, which need room on the side.
#include <bits/searching.h>
#include <bits/sorting.h>
#include <vector>

namespace std {

template <class I, class J, class O, class Less = __ascending>
O merge(I a, I a_last, J b, J b_last, O out, Less less = Less()) {
  for (; a != a_last && b != b_last; ++out) {
    if (less(*b, *a)) {
      *out = *b;
      ++b;
    } else {
      *out = *a;
      ++a;
    }
  }
  return std::copy(b, b_last, std::copy(a, a_last, out));
}

// Walks two sorted ranges, and keeps what is only in the first, only in the second, or in both.
template <bool OnlyA, bool OnlyB, bool Both, class I, class J, class O, class Less>
O __combine(I a, I a_last, J b, J b_last, O out, Less& less) {
  while (a != a_last && b != b_last) {
    if (less(*a, *b)) {
      if constexpr (OnlyA) {
        *out = *a;
        ++out;
      }
      ++a;
    } else if (less(*b, *a)) {
      if constexpr (OnlyB) {
        *out = *b;
        ++out;
      }
      ++b;
    } else {
      if constexpr (Both) {
        *out = *a;
        ++out;
      }
      ++a;
      ++b;
    }
  }
  if constexpr (OnlyA) out = std::copy(a, a_last, out);
  if constexpr (OnlyB) out = std::copy(b, b_last, out);
  return out;
}

#define SET_OPERATION(name, ...)                                         \
  template <class I, class J, class O, class Less = __ascending>         \
  O name(I a, I a_last, J b, J b_last, O out, Less less = Less()) {      \
    return std::__combine<__VA_ARGS__>(a, a_last, b, b_last, out, less); \
  }
SET_OPERATION(set_union, true, true, true)
SET_OPERATION(set_intersection, false, false, true)
SET_OPERATION(set_difference, true, false, false)
SET_OPERATION(set_symmetric_difference, true, true, false)

template <class I, class J, class Less = __ascending>
bool includes(I a, I a_last, J b, J b_last, Less less = Less()) {
  for (; b != b_last; ++a) {
    if (a == a_last || less(*b, *a)) return false;
    if (!less(*a, *b)) ++b;
  }
  return true;
}

template <class I, class Less>
void __merge_through(vector<__value_of<I>>& side, I first, I middle, I last, Less& less) {
  side.clear();
  for (I at = first; at != middle; ++at)
    side.push_back(std::move(*at));
  for (auto a = side.begin(), a_last = side.end(); a != a_last; ++first) {
    if (middle != last && less(*middle, *a)) {
      *first = std::move(*middle);
      ++middle;
    } else {
      *first = std::move(*a);
      ++a;
    }
  }
}

template <class I, class Less = __ascending>
void inplace_merge(I first, I middle, I last, Less less = Less()) {
  vector<__value_of<I>> side;
  side.reserve(std::distance(first, middle));
  std::__merge_through(side, first, middle, last, less);
}

template <class I, class Less>
void __merge_sort(vector<__value_of<I>>& side, I first, I last, Less& less) {
  if (last - first <= 8) return std::__insertion_sort(first, first, last, less);
  I middle = first + (last - first) / 2;
  std::__merge_sort(side, first, middle, less);
  std::__merge_sort(side, middle, last, less);
  std::__merge_through(side, first, middle, last, less);
}

template <class I, class Less = __ascending>
void stable_sort(I first, I last, Less less = Less()) {
  vector<__value_of<I>> side;
  side.reserve((last - first) / 2);
  std::__merge_sort(side, first, last, less);
}

template <class I, class P>
I stable_partition(I first, I last, P holds) {
  I out = first = std::find_if_not(first, last, holds);
  vector<__value_of<I>> side;
  side.reserve(std::distance(first, last));
  for (; first != last; ++first) {
    if (!side.empty() && holds(*first)) {
      *out = std::move(*first);
      ++out;
    } else
      side.push_back(std::move(*first));
  }
  std::move(side.begin(), side.end(), out);
  return out;
}

} // namespace std
