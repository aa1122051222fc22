// <algorithm>, <numeric> and <functional>. Iterators are pointers, or act like them.

namespace std {

#define FUNCTOR(name, R, op)                             \
  template <class T = void>                              \
  struct name {                                          \
    template <class A, class B>                          \
    BOTH auto operator()(const A& a, const B& b) const { \
      return (R)((T)a op(T) b);                          \
    }                                                    \
  };                                                     \
  template <>                                            \
  struct name<void> {                                    \
    template <class A, class B>                          \
    BOTH auto operator()(const A& a, const B& b) const { \
      return a op b;                                     \
    }                                                    \
  };
FUNCTOR(less, bool, <)
FUNCTOR(greater, bool, >)
FUNCTOR(equal_to, bool, ==)
FUNCTOR(plus, T, +)
FUNCTOR(minus, T, -)
FUNCTOR(multiplies, T, *)
FUNCTOR(divides, T, /)

template <class I>
long distance(I first, I last) {
  return last - first;
}

template <class I>
I next(I at, long n = 1) {
  return at + n;
}

template <class I>
I prev(I at, long n = 1) {
  return at - n;
}

template <class I>
void advance(I& at, long n) {
  at = at + n;
}

template <class I, class F>
F for_each(I at, I end, F f) {
  for (; at != end; ++at)
    f(*at);
  return f;
}

template <class I, class T>
void fill(I at, I end, const T& value) {
  for (; at != end; ++at)
    *at = value;
}

template <class I, class T>
I fill_n(I at, long n, const T& value) {
  fill(at, at + n, value);
  return at + n;
}

template <class I, class F>
void generate(I at, I end, F f) {
  for (; at != end; ++at)
    *at = f();
}

template <class I, class F>
I generate_n(I at, long n, F f) {
  for (; n-- > 0; ++at)
    *at = f();
  return at;
}

template <class I, class T>
void iota(I at, I end, T value) {
  for (; at != end; ++at, ++value)
    *at = value;
}

template <class I, class O>
O copy(I at, I end, O out) {
  for (; at != end; ++at, ++out)
    *out = *at;
  return out;
}

template <class I, class O>
O copy_n(I at, long n, O out) {
  return copy(at, at + n, out);
}

template <class I, class O, class P>
O copy_if(I at, I end, O out, P p) {
  for (; at != end; ++at)
    if (p(*at)) *out = *at, ++out;
  return out;
}

template <class I, class O, class F>
O transform(I at, I end, O out, F f) {
  for (; at != end; ++at, ++out)
    *out = f(*at);
  return out;
}

template <class I, class J, class O, class F>
O transform(I at, I end, J other, O out, F f) {
  for (; at != end; ++at, ++other, ++out)
    *out = f(*at, *other);
  return out;
}

template <class I, class T>
void replace(I at, I end, const T& old, const T& value) {
  for (; at != end; ++at)
    if (*at == old) *at = value;
}

template <class I>
void reverse(I at, I end) {
  for (; at != end && at != --end; ++at)
    swap(*at, *end);
}

template <class I>
I rotate(I first, I middle, I end) {
  reverse(first, middle);
  reverse(middle, end);
  reverse(first, end);
  return first + (end - middle);
}

template <class I, class P>
I find_if(I at, I end, P p) {
  while (at != end && !p(*at))
    ++at;
  return at;
}

template <class I, class T>
I find(I at, I end, const T& value) {
  while (at != end && !(*at == value))
    ++at;
  return at;
}

template <class I, class P>
long count_if(I at, I end, P p) {
  long n = 0;
  for (; at != end; ++at)
    if (p(*at)) n++;
  return n;
}

template <class I, class T>
long count(I at, I end, const T& value) {
  long n = 0;
  for (; at != end; ++at)
    n += *at == value;
  return n;
}

template <class I, class P>
bool any_of(I at, I end, P p) {
  return find_if(at, end, p) != end;
}

template <class I, class P>
bool none_of(I at, I end, P p) {
  return find_if(at, end, p) == end;
}

template <class I, class P>
bool all_of(I at, I end, P p) {
  while (at != end && p(*at))
    ++at;
  return at == end;
}

template <class I, class J, class E = equal_to<>>
pair<I, J> mismatch(I at, I end, J other, E same = E()) {
  while (at != end && same(*at, *other))
    ++at, ++other;
  return {at, other};
}

template <class I, class J, class E = equal_to<>>
bool equal(I at, I end, J other, E same = E()) {
  return mismatch(at, end, other, same).first == end;
}

template <class I, class J>
bool equal(I at, I end, J other, J stop) {
  return end - at == stop - other && equal(at, end, other);
}

template <class I, class J>
bool lexicographical_compare(I at, I end, J other, J stop) {
  for (; at != end && other != stop; ++at, ++other)
    if (*at < *other || *other < *at) return *at < *other;
  return other != stop;
}

template <class I, class P>
I remove_if(I at, I end, P p) {
  I out = at;
  for (; at != end; ++at)
    if (!p(*at)) *out = *at, ++out;
  return out;
}

template <class I, class T>
I remove(I at, I end, T value) {
  I out = at;
  for (; at != end; ++at)
    if (!(*at == value)) *out = *at, ++out;
  return out;
}

template <class I, class E = equal_to<>>
I unique(I at, I end, E same = E()) {
  if (at == end) return end;
  I out = at;
  while (++at != end)
    if (!same(*out, *at)) *++out = *at;
  return ++out;
}

template <class I, class L = less<>>
I min_element(I at, I end, L before = L()) {
  I best = at;
  for (; at != end; ++at)
    if (before(*at, *best)) best = at;
  return best;
}

template <class I, class L = less<>>
I max_element(I at, I end, L before = L()) {
  I best = at;
  for (; at != end; ++at)
    if (before(*best, *at)) best = at;
  return best;
}

template <class I, class L = less<>>
pair<I, I> minmax_element(I first, I end, L before = L()) {
  I last = first;
  for (I at = first; at != end; ++at)
    if (!before(*at, *last)) last = at;
  return {min_element(first, end, before), last};
}

template <class I, class L = less<>>
bool is_sorted(I at, I end, L before = L()) {
  for (; end - at > 1; ++at)
    if (before(at[1], at[0])) return false;
  return true;
}

template <class I, class T, class L = less<>>
I lower_bound(I at, I end, const T& value, L before = L()) {
  while (at != end) {
    I middle = at + (end - at) / 2;
    if (before(*middle, value))
      at = middle + 1;
    else
      end = middle;
  }
  return at;
}

template <class I, class T, class L = less<>>
I upper_bound(I at, I end, const T& value, L before = L()) {
  while (at != end) {
    I middle = at + (end - at) / 2;
    if (before(value, *middle))
      end = middle;
    else
      at = middle + 1;
  }
  return at;
}

template <class I, class T, class L = less<>>
bool binary_search(I at, I end, const T& value, L before = L()) {
  at = lower_bound(at, end, value, before);
  return at != end && !before(value, *at);
}

template <class I, class J, class O, class L = less<>>
O merge(I a, I a_end, J b, J b_end, O out, L before = L()) {
  for (; a != a_end && b != b_end; ++out) {
    if (before(*b, *a))
      *out = *b, ++b;
    else
      *out = *a, ++a;
  }
  return copy(b, b_end, copy(a, a_end, out));
}

// A merge sort. `spare` has room for half of the values.
template <class I, class T, class L>
void __sort(I first, I end, T* spare, L& before) {
  if (end - first < 2) return;
  I middle = first + (end - first) / 2;
  __sort(first, middle, spare, before);
  __sort(middle, end, spare, before);
  for (T *a = spare, *stop = copy(first, middle, spare); a != stop; ++first) {
    if (middle != end && before(*middle, *a))
      *first = *middle, ++middle;
    else
      *first = *a, ++a;
  }
}

template <class I, class L = less<>>
void stable_sort(I first, I end, L before = L()) {
  long half = (end - first) / 2;
  if (half == 0) return;
  auto sample = *first;
  auto spare = (decltype(sample)*)malloc(half * sizeof sample);
  for (long i = 0; i < half; i++)
    __construct(spare + i, sample);
  __sort(first, end, spare, before);
  for (long i = 0; i < half; i++)
    __destroy(spare + i);
  free(spare);
}

template <class I, class L = less<>>
void sort(I first, I end, L before = L()) {
  stable_sort(first, end, before);
}

template <class I, class L = less<>>
void partial_sort(I first, I, I end, L before = L()) {
  stable_sort(first, end, before);
}

template <class I, class L = less<>>
void nth_element(I first, I, I end, L before = L()) {
  stable_sort(first, end, before);
}

template <class I>
void random_shuffle(I first, I end) {
  for (long i = 1; i < end - first; i++)
    swap(first[i], first[rand() % (i + 1)]);
}

template <class I, class T>
T accumulate(I at, I end, T sum) {
  for (; at != end; ++at)
    sum = sum + *at;
  return sum;
}

template <class I, class T, class F>
T accumulate(I at, I end, T sum, F f) {
  for (; at != end; ++at)
    sum = f(sum, *at);
  return sum;
}

template <class I, class J, class T>
T inner_product(I at, I end, J other, T sum) {
  for (; at != end; ++at, ++other)
    sum = sum + *at * *other;
  return sum;
}

template <class I, class O, class F = plus<>>
O partial_sum(I at, I end, O out, F f = F()) {
  if (at == end) return out;
  auto sum = *at;
  for (*out = sum; ++at != end; *++out = sum)
    sum = f(sum, *at);
  return ++out;
}

template <class I, class O, class F = plus<>>
O inclusive_scan(I at, I end, O out, F f = F()) {
  return partial_sum(at, end, out, f);
}

template <class I, class O, class T>
O exclusive_scan(I at, I end, O out, T sum) {
  for (; at != end; ++at, ++out) {
    T value = *at;
    *out = sum;
    sum = sum + value;
  }
  return out;
}

template <class I, class O>
O adjacent_difference(I at, I end, O out) {
  if (at == end) return out;
  auto last = *at;
  for (*out = last; ++at != end;) {
    auto value = *at;
    *++out = value - last;
    last = value;
  }
  return ++out;
}

template <class T>
T gcd(T a, T b) {
  return b ? gcd(b, a % b) : a < 0 ? -a : a;
}

template <class C>
struct back_insert_iterator {
  C* container;

  template <class T>
  void operator=(const T& value) {
    container->push_back(value);
  }

  back_insert_iterator& operator*() { return *this; }

  back_insert_iterator& operator++() { return *this; }
};

template <class C>
back_insert_iterator<C> back_inserter(C& container) {
  return {&container};
}

template <class T>
struct __backwards {
  T* at;

  T* base() const { return at; }

  T& operator*() const { return at[-1]; }

  T* operator->() const { return at - 1; }

  T& operator[](long n) const { return at[-1 - n]; }

  __backwards& operator++() {
    --at;
    return *this;
  }

  __backwards& operator--() {
    ++at;
    return *this;
  }

  __backwards operator++(int) { return {at--}; }

  __backwards operator+(long n) const { return {at - n}; }

  __backwards operator-(long n) const { return {at + n}; }

  long operator-(const __backwards& other) const { return other.at - at; }

  bool operator==(const __backwards& other) const { return at == other.at; }

  bool operator!=(const __backwards& other) const { return at != other.at; }
};

} // namespace std
