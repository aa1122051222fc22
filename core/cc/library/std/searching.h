// The algorithms of <algorithm> that only look.
#include <bits/copying.h>

namespace std {

template <class I, class F>
F for_each(I first, I last, F f) {
  for (; first != last; ++first)
    f(*first);
  return f;
}

template <class I, class N, class F>
I for_each_n(I first, N count, F f) {
  for (long n = count; n > 0; --n, (void)++first)
    f(*first);
  return first;
}

template <class I, class T>
I find(I first, I last, const T& value) {
  while (first != last && !(*first == value))
    ++first;
  return first;
}

template <class I, class P>
I find_if(I first, I last, P holds) {
  while (first != last && !holds(*first))
    ++first;
  return first;
}

template <class I, class P>
I find_if_not(I first, I last, P holds) {
  while (first != last && holds(*first))
    ++first;
  return first;
}

template <class I, class P>
bool all_of(I first, I last, P holds) {
  return std::find_if_not(first, last, holds) == last;
}

template <class I, class P>
bool any_of(I first, I last, P holds) {
  return std::find_if(first, last, holds) != last;
}

template <class I, class P>
bool none_of(I first, I last, P holds) {
  return std::find_if(first, last, holds) == last;
}

template <class I, class T>
__distance_of<I> count(I first, I last, const T& value) {
  __distance_of<I> n = 0;
  for (; first != last; ++first)
    if (*first == value) ++n;
  return n;
}

template <class I, class P>
__distance_of<I> count_if(I first, I last, P holds) {
  __distance_of<I> n = 0;
  for (; first != last; ++first)
    if (holds(*first)) ++n;
  return n;
}

template <class I, class J, class Same = __same>
pair<I, J> mismatch(I first, I last, J other, Same same = Same()) {
  for (; first != last && same(*first, *other); ++first)
    ++other;
  return {first, other};
}

template <class I, class J, class Same>
pair<I, J> mismatch(I first, I last, J other, J other_last, Same same) {
  for (; first != last && other != other_last && same(*first, *other); ++first)
    ++other;
  return {first, other};
}

template <class I, class J>
pair<I, J> mismatch(I first, I last, J other, J other_last) {
  return std::mismatch(first, last, other, other_last, __same());
}

template <class I, class Same = __same>
I adjacent_find(I first, I last, Same same = Same()) {
  if (first == last) return last;
  for (I next = first; ++next != last; first = next)
    if (same(*first, *next)) return first;
  return last;
}

template <class I, class J, class Same = __same>
I find_first_of(I first, I last, J set, J set_last, Same same = Same()) {
  for (; first != last; ++first)
    for (J at = set; at != set_last; ++at)
      if (same(*first, *at)) return first;
  return last;
}

template <class I, class J, class Same = __same>
I search(I first, I last, J part, J part_last, Same same = Same()) {
  for (;; ++first) {
    pair<I, J> stop = std::mismatch(first, last, part, part_last, same);
    if (stop.second == part_last) return first;
    if (stop.first == last) return last;
  }
}

template <class I, class J, class Same = __same>
I find_end(I first, I last, J part, J part_last, Same same = Same()) {
  I found = last;
  if (part == part_last) return last;
  while ((first = std::search(first, last, part, part_last, same)) != last)
    found = first++;
  return found;
}

template <class I, class N, class T, class Same = __same>
I search_n(I first, I last, N count, const T& value, Same same = Same()) {
  I start = first;
  for (long run = 0; run < long(count);) {
    if (first == last) return last;
    run = same(*first, value) ? run + 1 : 0;
    ++first;
    if (run == 0) start = first;
  }
  return start;
}

template <class I, class J, class Same = __same>
bool is_permutation(I first, I last, J other, Same same = Same()) {
  J other_last = std::next(other, std::distance(first, last));
  for (I at = first; at != last; ++at) {
    auto is_like = [&](const auto& value) { return same(*at, value); };
    if (std::count_if(first, last, is_like) != std::count_if(other, other_last, is_like))
      return false;
  }
  return true;
}

template <class I, class J, class Same>
bool is_permutation(I first, I last, J other, J other_last, Same same) {
  return std::distance(first, last) == std::distance(other, other_last) &&
         std::is_permutation(first, last, other, same);
}

template <class I, class J>
bool is_permutation(I first, I last, J other, J other_last) {
  return std::is_permutation(first, last, other, other_last, __same());
}

// `beats` says whether the element at `first` is better than that at `best`.
#define FINDS_BEST(beats)      \
  I best = first;              \
  if (first != last)           \
    while (++first != last)    \
      if (beats) best = first; \
  return best

template <class I>
constexpr I min_element(I first, I last) {
  FINDS_BEST(*first < *best);
}

template <class I>
constexpr I max_element(I first, I last) {
  FINDS_BEST(*best < *first);
}

template <class I, class Less>
constexpr I min_element(I first, I last, Less less) {
  FINDS_BEST(less(*first, *best));
}

template <class I, class Less>
constexpr I max_element(I first, I last, Less less) {
  FINDS_BEST(less(*best, *first));
}

template <class I, class Less = __ascending>
constexpr pair<I, I> minmax_element(I first, I last, Less less = Less()) {
  I least = first, most = first;
  if (first != last)
    while (++first != last) {
      if (less(*first, *least))
        least = first;
      else if (!less(*first, *most))
        most = first;
    }
  return {least, most};
}

template <class T, class Less = __ascending>
constexpr pair<const T&, const T&> minmax(const T& a, const T& b, Less less = Less()) {
  if (less(b, a)) return {b, a};
  return {a, b};
}

template <class T, class Less = __ascending>
constexpr pair<T, T> minmax(initializer_list<T> all, Less less = Less()) {
  auto both = std::minmax_element(all.begin(), all.end(), less);
  return {*both.first, *both.second};
}

// Finds by halving where `is_before`, which reads the iterator `middle`, stops holding.
#define BISECTS(is_before)                            \
  for (auto n = std::distance(first, last); n > 0;) { \
    auto half = n / 2;                                \
    I middle = first;                                 \
    if constexpr (__is_random_access<I>)              \
      middle += half;                                 \
    else                                              \
      std::advance(middle, half);                     \
    if (is_before) {                                  \
      first = ++middle;                               \
      n -= half + 1;                                  \
    } else {                                          \
      n = half;                                       \
    }                                                 \
  }                                                   \
  return first

template <class I, class P>
I partition_point(I first, I last, P holds) {
  BISECTS(holds(*middle));
}

template <class I, class T, class Less = __ascending>
I lower_bound(I first, I last, const T& value, Less less = Less()) {
  BISECTS(less(*middle, value));
}

template <class I, class T, class Less = __ascending>
I upper_bound(I first, I last, const T& value, Less less = Less()) {
  BISECTS(!less(value, *middle));
}

template <class I, class T, class Less = __ascending>
pair<I, I> equal_range(I first, I last, const T& value, Less less = Less()) {
  first = std::lower_bound(first, last, value, less);
  return {first, std::upper_bound(first, last, value, less)};
}

template <class I, class T, class Less = __ascending>
bool binary_search(I first, I last, const T& value, Less less = Less()) {
  first = std::lower_bound(first, last, value, less);
  return first != last && !less(value, *first);
}

template <class I, class P>
bool is_partitioned(I first, I last, P holds) {
  return std::none_of(std::find_if_not(first, last, holds), last, holds);
}

template <class I, class Less = __ascending>
I is_sorted_until(I first, I last, Less less = Less()) {
  if (first == last) return last;
  for (I next = first; ++next != last; first = next)
    if (less(*next, *first)) return next;
  return last;
}

template <class I, class Less = __ascending>
bool is_sorted(I first, I last, Less less = Less()) {
  return std::is_sorted_until(first, last, less) == last;
}

} // namespace std
