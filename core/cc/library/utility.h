// The part of C++'s library that the language itself needs, and the C library's names in std.

template <class T>
struct initializer_list {
  const T* __first;
  size_t __count;

  BOTH const T* begin() const { return __first; }

  BOTH const T* end() const { return __first + __count; }

  BOTH size_t size() const { return __count; }
};

template <class T, size_t N>
BOTH T* __begin(T (&array)[N]) {
  return array;
}

template <class T, size_t N>
BOTH T* __end(T (&array)[N]) {
  return array + N;
}

template <class C>
BOTH auto __begin(C& range) {
  return range.begin();
}

template <class C>
BOTH auto __end(C& range) {
  return range.end();
}

namespace std {

template <class C>
BOTH auto begin(C& range) {
  return __begin(range);
}

template <class C>
BOTH auto end(C& range) {
  return __end(range);
}

template <class C>
BOTH size_t size(C& range) {
  return __end(range) - __begin(range);
}

template <class T>
BOTH T&& move(T& value) {
  return (T&&)value;
}

template <class T>
BOTH void swap(T& a, T& b) {
  T old = move(a);
  a = move(b);
  b = move(old);
}

template <class T>
constexpr T min(T a, T b) {
  return b < a ? b : a;
}

template <class T>
constexpr T max(T a, T b) {
  return a < b ? b : a;
}

template <class T, class L>
T min(T a, T b, L less) {
  return less(b, a) ? b : a;
}

template <class T, class L>
T max(T a, T b, L less) {
  return less(a, b) ? b : a;
}

template <class T>
T min(initializer_list<T> all) {
  T best = *all.begin();
  for (T x : all)
    best = x < best ? x : best;
  return best;
}

template <class T>
T max(initializer_list<T> all) {
  T best = *all.begin();
  for (T x : all)
    best = best < x ? x : best;
  return best;
}

template <class T>
constexpr T clamp(T x, T low, T high) {
  return x < low ? low : high < x ? high : x;
}

template <class A, class B>
struct pair {
  A first;
  B second;

  pair() : first(), second() {}

  pair(const A& a, const B& b) : first(a), second(b) {}

  template <class C, class D>
  pair(const pair<C, D>& other) : first(other.first), second(other.second) {}

  bool operator==(const pair& o) const { return first == o.first && second == o.second; }

  bool operator!=(const pair& o) const { return !(*this == o); }

  bool operator<(const pair& o) const {
    return first < o.first || !(o.first < first) && second < o.second;
  }

  bool operator>(const pair& o) const { return o < *this; }

  bool operator<=(const pair& o) const { return !(o < *this); }

  bool operator>=(const pair& o) const { return !(*this < o); }
};

template <class A, class B>
pair<A, B> make_pair(A a, B b) {
  return {a, b};
}

template <class T>
struct numeric_limits {
  static const bool is_signed = (T)-1 < 0, is_integer = true;
  static const int digits = 8 * sizeof(T) - is_signed, digits10 = digits * 3 / 10;

  static constexpr T max() { return ULONG_MAX >> 64 - digits; }

  static constexpr T min() { return is_signed ? -max() - 1 : 0; }

  static constexpr T lowest() { return min(); }

  static constexpr T epsilon() { return 0; }
};

#define LIMITS(T, P, exact)                                                           \
  template <>                                                                         \
  struct numeric_limits<T> {                                                          \
    static const bool is_signed = true, is_integer = false;                           \
    static const int digits = P##_MANT_DIG, digits10 = P##_DIG, max_digits10 = exact; \
    static constexpr T max() { return P##_MAX; }                                      \
    static constexpr T min() { return P##_MIN; }                                      \
    static constexpr T lowest() { return -P##_MAX; }                                  \
    static constexpr T epsilon() { return P##_EPSILON; }                              \
    static constexpr T infinity() { return INFINITY; }                                \
    static BOTH T quiet_NaN() { return NAN; }                                         \
  };
LIMITS(float, FLT, 9)
LIMITS(double, DBL, 17)

} // namespace std
