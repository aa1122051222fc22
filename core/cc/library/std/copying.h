// The algorithms that containers are built on: copying, filling and comparing ranges.
#include <bits/iterator_base.h>

// Compares containers element by element.
#define COMPARES_ELEMENTS(Name)                                                  \
  template <class... P>                                                          \
  bool operator==(const Name<P...>& a, const Name<P...>& b) {                    \
    return std::equal(a.begin(), a.end(), b.begin(), b.end());                   \
  }                                                                              \
  template <class... P>                                                          \
  bool operator<(const Name<P...>& a, const Name<P...>& b) {                     \
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end()); \
  }                                                                              \
  RELATIONS(Name)                                                                \
  SWAPS(Name)

namespace std {

// The equality that algorithms use when they are given none.
struct __same {
  template <class A, class B>
  constexpr bool operator()(A&& a, B&& b) const {
    return bool(a == b);
  }
};

// Whether a copy from one kind of iterator to the other is a copy of bytes.
template <class From, class To>
constexpr bool __is_bytewise = false;
template <class T, class U>
constexpr bool __is_bytewise<T*, U*> = __is_same(remove_const_t<T>, U) && __is_trivial(U);

#define TRANSFERS(name, take)                                                                   \
  template <class I, class O>                                                                   \
  O name(I first, I last, O out) {                                                              \
    if constexpr (__is_bytewise<I, O>) {                                                        \
      if (first != last) memmove((void*)out, (const void*)first, (last - first) * sizeof *out); \
      return out + (last - first);                                                              \
    } else {                                                                                    \
      for (; first != last; ++first, (void)++out)                                               \
        *out = take(*first);                                                                    \
      return out;                                                                               \
    }                                                                                           \
  }                                                                                             \
  template <class I, class O>                                                                   \
  O name##_backward(I first, I last, O out) {                                                   \
    if constexpr (__is_bytewise<I, O>) {                                                        \
      out -= last - first;                                                                      \
      std::name(first, last, out);                                                              \
    } else {                                                                                    \
      while (first != last)                                                                     \
        *--out = take(*--last);                                                                 \
    }                                                                                           \
    return out;                                                                                 \
  }
TRANSFERS(copy, )
TRANSFERS(move, std::move)

template <class I, class T>
void fill(I first, I last, const T& value) {
  for (; first != last; ++first)
    *first = value;
}

template <class O, class N, class T>
O fill_n(O out, N count, const T& value) {
  for (long n = count; n > 0; --n, (void)++out)
    *out = value;
  return out;
}

template <class I, class J>
void iter_swap(I a, J b) {
  swap(*a, *b);
}

template <class I, class J>
J swap_ranges(I first, I last, J other) {
  for (; first != last; ++first, (void)++other)
    swap(*first, *other);
  return other;
}

template <class I, class J, class Same = __same>
bool equal(I first, I last, J other, Same same = Same()) {
  for (; first != last; ++first, (void)++other)
    if (!same(*first, *other)) return false;
  return true;
}

template <class I, class J, class Same>
bool equal(I first, I last, J other, J other_last, Same same) {
  if constexpr (__is_random_access<I> && __is_random_access<J>) {
    if (last - first != other_last - other) return false;
  }
  for (; first != last && other != other_last; ++first, (void)++other)
    if (!same(*first, *other)) return false;
  return first == last && other == other_last;
}

template <class I, class J>
bool equal(I first, I last, J other, J other_last) {
  return std::equal(first, last, other, other_last, __same());
}

template <class I, class J, class Less = __ascending>
bool lexicographical_compare(I first, I last, J other, J other_last, Less less = Less()) {
  for (; first != last && other != other_last; ++first, (void)++other) {
    if (less(*first, *other)) return true;
    if (less(*other, *first)) return false;
  }
  return first == last && other != other_last;
}

} // namespace std
