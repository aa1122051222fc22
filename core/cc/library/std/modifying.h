// The algorithms of <algorithm> that write or rearrange, without sorting.
#include <bits/searching.h>

namespace std {

template <class I, class N, class O>
O copy_n(I first, N count, O out) {
  if constexpr (__is_random_access<I>)
    return count > 0 ? std::copy(first, first + long(count), out) : out;
  else {
    // One step too many would take a value from a stream.
    for (long n = count; n > 0; ++out) {
      *out = *first;
      if (--n > 0) ++first;
    }
    return out;
  }
}

template <class I, class O, class P>
O copy_if(I first, I last, O out, P holds) {
  for (; first != last; ++first)
    if (holds(*first)) {
      *out = *first;
      ++out;
    }
  return out;
}

template <class I, class O, class F>
O transform(I first, I last, O out, F f) {
  for (; first != last; ++first, (void)++out)
    *out = f(*first);
  return out;
}

template <class I, class J, class O, class F>
O transform(I first, I last, J other, O out, F f) {
  for (; first != last; ++first, (void)++other, (void)++out)
    *out = f(*first, *other);
  return out;
}

template <class I, class F>
void generate(I first, I last, F f) {
  for (; first != last; ++first)
    *first = f();
}

template <class O, class N, class F>
O generate_n(O out, N count, F f) {
  for (long n = count; n > 0; --n, (void)++out)
    *out = f();
  return out;
}

template <class T>
struct __equals {
  const T& value;

  template <class U>
  bool operator()(U&& other) const {
    return other == value;
  }
};

template <class I, class P, class T>
void replace_if(I first, I last, P holds, const T& value) {
  for (; first != last; ++first)
    if (holds(*first)) *first = value;
}

template <class I, class T>
void replace(I first, I last, const T& old, const T& value) {
  std::replace_if(first, last, __equals<T>{old}, value);
}

template <class I, class O, class P, class T>
O replace_copy_if(I first, I last, O out, P holds, const T& value) {
  for (; first != last; ++first, (void)++out) {
    if (holds(*first))
      *out = value;
    else
      *out = *first;
  }
  return out;
}

template <class I, class O, class T>
O replace_copy(I first, I last, O out, const T& old, const T& value) {
  return std::replace_copy_if(first, last, out, __equals<T>{old}, value);
}

template <class I, class P>
I remove_if(I first, I last, P holds) {
  I out = first = std::find_if(first, last, holds);
  if (first != last)
    while (++first != last)
      if (!holds(*first)) {
        *out = std::move(*first);
        ++out;
      }
  return out;
}

template <class I, class T>
I remove(I first, I last, const T& value) {
  return std::remove_if(first, last, __equals<T>{value});
}

using ::remove;

template <class I, class O, class P>
O remove_copy_if(I first, I last, O out, P holds) {
  return std::copy_if(first, last, out, [&](auto&& value) { return !holds(value); });
}

template <class I, class O, class T>
O remove_copy(I first, I last, O out, const T& value) {
  return std::remove_copy_if(first, last, out, __equals<T>{value});
}

template <class I, class Same = __same>
I unique(I first, I last, Same same = Same()) {
  I kept = first = std::adjacent_find(first, last, same);
  if (first == last) return last;
  for (++first; ++first != last;)
    if (!same(*kept, *first)) *++kept = std::move(*first);
  return ++kept;
}

template <class I, class O, class Same = __same>
O unique_copy(I first, I last, O out, Same same = Same()) {
  for (; first != last; ++out) {
    conditional_t<__is_multipass<I>, decltype(*first), __value_of<I>> kept = *first;
    *out = kept;
    do
      ++first;
    while (first != last && same(kept, *first));
  }
  return out;
}

template <class I>
void reverse(I first, I last) {
  for (; first != last && first != --last; ++first)
    swap(*first, *last);
}

template <class I, class O>
O reverse_copy(I first, I last, O out) {
  for (; first != last; ++out)
    *out = *--last;
  return out;
}

template <class I>
I rotate(I first, I middle, I last) {
  if (first == middle) return last;
  if (middle == last) return first;
  I result = std::next(first, std::distance(middle, last));
  for (I next = middle; first != next;) {
    swap(*first, *next);
    ++first;
    if (++next == last)
      next = middle;
    else if (first == middle)
      middle = next;
  }
  return result;
}

template <class I, class O>
O rotate_copy(I first, I middle, I last, O out) {
  return std::copy(first, middle, std::copy(middle, last, out));
}

template <class I, class P>
I partition(I first, I last, P holds) {
  if constexpr (__is_bidirectional<I>) {
    for (;; ++first) {
      while (first != last && holds(*first))
        ++first;
      do {
        if (first == last || first == --last) return first;
      } while (!holds(*last));
      swap(*first, *last);
    }
  } else {
    I next = first = std::find_if_not(first, last, holds);
    if (next != last)
      while (++next != last)
        if (holds(*next)) {
          swap(*first, *next);
          ++first;
        }
    return first;
  }
}

template <class I, class O, class Q, class P>
pair<O, Q> partition_copy(I first, I last, O yes, Q no, P holds) {
  for (; first != last; ++first) {
    if (holds(*first)) {
      *yes = *first;
      ++yes;
    } else {
      *no = *first;
      ++no;
    }
  }
  return {yes, no};
}

template <class I, class Less = __ascending>
bool next_permutation(I first, I last, Less less = Less()) {
  if (first == last) return false;
  for (I pivot = std::prev(last); pivot != first;) {
    I tail = pivot;
    if (!less(*--pivot, *tail)) continue;
    I larger = last;
    while (!less(*pivot, *--larger)) {
    }
    swap(*pivot, *larger);
    std::reverse(tail, last);
    return true;
  }
  std::reverse(first, last);
  return false;
}

template <class I, class Less = __ascending>
bool prev_permutation(I first, I last, Less less = Less()) {
  return std::next_permutation(first, last, [&](auto&& a, auto&& b) { return less(b, a); });
}

template <class I, class F>
void random_shuffle(I first, I last, F&& below) {
  for (long i = 1; i < last - first; i++) {
    long j = below(i + 1);
    if (i != j) swap(*(first + i), *(first + j));
  }
}

template <class I>
void random_shuffle(I first, I last) {
  std::random_shuffle(first, last, [](long n) { return rand() % n; });
}

} // namespace std
