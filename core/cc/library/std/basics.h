// What every program has with no #include: moving, swapping, the extremes, and the ends of a range.

namespace std {

template <class T>
struct remove_reference {
  using type = T;
};

template <class T>
struct remove_reference<T&> {
  using type = T;
};

template <class T>
struct remove_reference<T&&> {
  using type = T;
};
template <class T>
using remove_reference_t = typename remove_reference<T>::type;

template <class T>
constexpr remove_reference_t<T>&& move(T&& value) noexcept {
  return static_cast<remove_reference_t<T>&&>(value);
}

template <class T>
constexpr T&& forward(remove_reference_t<T>& value) noexcept {
  return static_cast<T&&>(value);
}

template <class T>
constexpr T&& forward(remove_reference_t<T>&& value) noexcept {
  return static_cast<T&&>(value);
}

template <class T>
BOTH void swap(T& a, T& b) noexcept(__is_nothrow_constructible(T, T&&) &&
                                    __is_nothrow_assignable(T&, T&&)) {
  T old = std::move(a);
  a = std::move(b);
  b = std::move(old);
}

template <class T, size_t N>
BOTH void swap(T (&a)[N], T (&b)[N]) {
  for (size_t i = 0; i < N; i++)
    swap(a[i], b[i]);
}

template <class T>
constexpr const T& min(const T& a, const T& b) {
  return b < a ? b : a;
}

template <class T>
constexpr const T& max(const T& a, const T& b) {
  return a < b ? b : a;
}

template <class T, class Less>
constexpr const T& min(const T& a, const T& b, Less less) {
  return less(b, a) ? b : a;
}

template <class T, class Less>
constexpr const T& max(const T& a, const T& b, Less less) {
  return less(a, b) ? b : a;
}

// The order that algorithms use when they are given none.
struct __ascending {
  template <class A, class B>
  constexpr bool operator()(A&& a, B&& b) const {
    return bool(a < b);
  }
};

template <class T, class Less = __ascending>
constexpr T min(initializer_list<T> all, Less less = Less()) {
  const T* best = all.begin();
  for (const T* at = best + 1; at < all.end(); at++)
    if (less(*at, *best)) best = at;
  return *best;
}

template <class T, class Less = __ascending>
constexpr T max(initializer_list<T> all, Less less = Less()) {
  const T* best = all.begin();
  for (const T* at = best + 1; at < all.end(); at++)
    if (less(*best, *at)) best = at;
  return *best;
}

template <class T>
constexpr const T& clamp(const T& value, const T& low, const T& high) {
  return value < low ? low : high < value ? high : value;
}

template <class T, class Less>
constexpr const T& clamp(const T& value, const T& low, const T& high, Less less) {
  return less(value, low) ? low : less(high, value) ? high : value;
}

template <class T, size_t N>
constexpr T* begin(T (&array)[N]) noexcept {
  return array;
}

template <class T, size_t N>
constexpr T* end(T (&array)[N]) noexcept {
  return array + N;
}

template <class T, size_t N>
constexpr size_t size(const T (&)[N]) noexcept {
  return N;
}

template <class C>
constexpr auto begin(C& range) -> decltype(range.begin()) {
  return range.begin();
}

template <class C>
constexpr auto begin(const C& range) -> decltype(range.begin()) {
  return range.begin();
}

template <class C>
constexpr auto end(C& range) -> decltype(range.end()) {
  return range.end();
}

template <class C>
constexpr auto end(const C& range) -> decltype(range.end()) {
  return range.end();
}

template <class C>
constexpr auto size(const C& range) -> decltype(range.size()) {
  return range.size();
}

} // namespace std
