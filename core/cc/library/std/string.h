// std::string. Up to 15 characters are held in the object itself, and it grows as gcc's does.
#include <bits/allocator.h>
#include <string_view>

namespace std {

template <class C, class Traits, class A>
class basic_string {
  using String = basic_string;
  using View = basic_string_view<C, Traits>;
  static constexpr size_t __local_room = 15 / sizeof(C);
  // Whether T is a view, or something else that is neither a pointer nor a string but gives one.
  template <class T>
  using __if_view = __when<is_convertible_v<const T&, View> &&
                           !is_convertible_v<const T&, const C*> && !__is_base_of(String, T)>;
  // Iterators are pointers, and the index 0 must not be taken for one.
  template <class P>
  using __if_position = __when<__is_among<P, C*, const C*>>;

  // The debugger reads the first two. The characters are always followed by a zero.
  C* __items = __local;
  size_t __count = 0;

  union {
    C __local[__local_room + 1];
    size_t __room;
  };

public:
  ELEMENT_TYPES(C);
  using traits_type = Traits;
  using allocator_type = A;
  using iterator = C*;
  using const_iterator = const C*;
  static constexpr size_t npos = -1;

  basic_string() noexcept { __local[0] = C(); }

  basic_string(const C* text) {
    if (!text) throw logic_error("basic_string: construction from null is not valid");
    __start(text, __length(text));
  }

  basic_string(const C* text, size_t n) { __start(text, n); }

  basic_string(size_t n, C c) {
    __start(nullptr, n);
    __fill(0, n, c);
  }

  basic_string(const String& other) { __start(other.__items, other.__count); }

  basic_string(const String& other, size_t at, size_t n = npos)
      : basic_string(other.__view().__part(at, n, "basic_string::basic_string: __pos")) {}

  basic_string(String&& other) noexcept {
    __local[0] = C();
    *this = std::move(other);
  }

  basic_string(initializer_list<C> all) { __start(all.begin(), all.size()); }

  template <class T, __if_view<T> = 0>
  explicit basic_string(const T& text) {
    View view = text;
    __start(view.data(), view.size());
  }

  template <class T, __if_view<T> = 0>
  basic_string(const T& text, size_t at, size_t n) : basic_string(View(text).substr(at, n)) {}

  template <class I, class = __category_of<I>>
  basic_string(I first, I last) : basic_string() {
    if constexpr (__is_among<I, C*, const C*>)
      __start(first, last - first);
    else if constexpr (__is_multipass<I>) {
      __start(nullptr, std::distance(first, last));
      for (C* at = __items; first != last; ++first)
        *at++ = *first;
    } else {
      for (; first != last; ++first)
        push_back(*first);
    }
  }

  ~basic_string() {
    if (__items != __local) A().deallocate(__items, __room + 1);
  }

  String& operator=(const String& other) {
    return __replace(0, __count, other.__items, other.__count);
  }

  String& operator=(String&& other) noexcept {
    if (other.__items == other.__local) {
      if (this != &other) memcpy(__items, other.__items, (other.__count + 1) * sizeof(C));
    } else if (__items == __local) {
      __items = other.__items;
      __room = other.__room;
      other.__items = other.__local;
    } else {
      std::swap(__items, other.__items);
      std::swap(__room, other.__room);
    }
    __count = other.__count;
    other.__items[other.__count = 0] = C();
    return *this;
  }

  String& operator=(C c) { return assign(1, c); }

  operator View() const noexcept { return View(__items, __count); }

  A get_allocator() const noexcept { return A(); }

  size_t size() const noexcept { return __count; }

  size_t length() const noexcept { return __count; }

  size_t max_size() const noexcept { return LONG_MAX / sizeof(C) / 2; }

  size_t capacity() const noexcept { return __items == __local ? __local_room : __room; }

  bool empty() const noexcept { return __count == 0; }

  const C* c_str() const noexcept { return __items; }

  C* data() noexcept { return __items; }

  const C* data() const noexcept { return __items; }

  C* begin() noexcept { return __items; }

  const C* begin() const noexcept { return __items; }

  C* end() noexcept { return __items + __count; }

  const C* end() const noexcept { return __items + __count; }
  REVERSIBLE()

  C& operator[](size_t index) noexcept { return __items[index]; }

  const C& operator[](size_t index) const noexcept { return __items[index]; }

  C& at(size_t index) { return __items[__checked(index)]; }

  const C& at(size_t index) const { return __items[__checked(index)]; }

  C& front() noexcept { return __items[0]; }

  const C& front() const noexcept { return __items[0]; }

  C& back() noexcept { return __items[__count - 1]; }

  const C& back() const noexcept { return __items[__count - 1]; }

  void reserve(size_t n) {
    size_t room = capacity();
    if (n <= room) return;
    if (n < 2 * room) n = 2 * room;
    C* larger = __allocate(n);
    memcpy(larger, __items, (__count + 1) * sizeof(C));
    if (__items != __local) A().deallocate(__items, room + 1);
    __items = larger;
    __room = n;
  }

  void shrink_to_fit() { String(*this).swap(*this); }

  void clear() noexcept { __items[__count = 0] = C(); }

  void resize(size_t n, C c = C()) {
    if (n > __count)
      append(n - __count, c);
    else
      __items[__count = n] = C();
  }

  void push_back(C c) {
    if (__count == (__items == __local ? __local_room : __room)) reserve(__count + 1);
    __items[__count] = c;
    __items[++__count] = C();
  }

  void pop_back() noexcept { __items[--__count] = C(); }

  void swap(String& other) noexcept {
    String old(std::move(other));
    other = std::move(*this);
    *this = std::move(old);
  }

  // The forms of a member that replaces `n` characters at `at` with some text.
#define TAKES_TEXT(name, at, n)                                                               \
  String& name(const C* text) { return __replace(at, n, text, __length(text)); }              \
  String& name(initializer_list<C> all) { return __replace(at, n, all.begin(), all.size()); } \
  template <class T, __if_view<T> = 0>                                                        \
  String& name(const T& text) {                                                               \
    return __replace(at, n, text);                                                            \
  }
#define TAKES_ANY_TEXT(name, at, n)                                                         \
  TAKES_TEXT(name, at, n)                                                                   \
  String& name(const String& text) { return __replace(at, n, text.__items, text.__count); } \
  String& name(const C* text, size_t count) { return __replace(at, n, text, count); }       \
  String& name(View text, size_t from, size_t count = npos) {                               \
    return __replace(at, n, text.__part(from, count, "basic_string::" #name ": __pos"));    \
  }                                                                                         \
  String& name(size_t count, C c) { return __repeat(at, n, count, c); }                     \
  template <class I, class = __category_of<I>>                                              \
  String& name(I first, I last) {                                                           \
    return name(String(first, last));                                                       \
  }
  TAKES_TEXT(operator=, 0, __count)
  TAKES_TEXT(operator+=, __count, 0)
  TAKES_ANY_TEXT(assign, 0, __count)
  TAKES_ANY_TEXT(append, __count, 0)

  String& assign(String&& text) noexcept { return *this = std::move(text); }

  String& operator+=(const String& text) {
    return __replace(__count, 0, text.__items, text.__count);
  }

  String& operator+=(C c) {
    push_back(c);
    return *this;
  }

  String& replace(size_t at, size_t n, View text) {
    return __replace(at, __span(at, n, "basic_string::replace: __pos"), text);
  }

  String& replace(size_t at, size_t n, View text, size_t from, size_t count = npos) {
    return replace(at, n, text.__part(from, count, "basic_string::replace: __pos"));
  }

  String& replace(size_t at, size_t n, const C* text, size_t count) {
    return replace(at, n, View(text, count));
  }

  String& replace(size_t at, size_t n, size_t count, C c) {
    return __repeat(at, __span(at, n, "basic_string::replace: __pos"), count, c);
  }

  template <class P, class... Text, __if_position<P> = 0>
  String& replace(P first, const C* last, const Text&... text) {
    return __replace(first - __items, last - first, String(text...));
  }

  String& insert(size_t at, View text) { return replace(at, 0, text); }

  String& insert(size_t at, View text, size_t from, size_t count = npos) {
    return insert(at, text.__part(from, count, "basic_string::insert: __pos"));
  }

  String& insert(size_t at, const C* text, size_t count) { return insert(at, View(text, count)); }

  String& insert(size_t at, size_t count, C c) {
    return __repeat(at, __span(at, 0, "basic_string::insert: __pos"), count, c);
  }

  template <class P, __if_position<P> = 0>
  C* insert(P at, size_t count, C c) {
    size_t index = at - __items;
    return __repeat(index, 0, count, c).__items + index;
  }

  template <class P, __if_position<P> = 0>
  C* insert(P at, C c) {
    return insert(at, 1, c);
  }

  template <class P, class I, __if_position<P> = 0, class = __category_of<I>>
  C* insert(P at, I first, I last) {
    size_t index = at - __items;
    return __replace(index, 0, String(first, last)).__items + index;
  }

  template <class P, __if_position<P> = 0>
  C* insert(P at, initializer_list<C> all) {
    return insert(at, all.begin(), all.end());
  }

  String& erase(size_t at = 0, size_t n = npos) {
    return __replace(at, __span(at, n, "basic_string::erase: __pos"), nullptr, 0);
  }

  template <class P, __if_position<P> = 0>
  C* erase(P first, const C* last) {
    __replace(first - __items, last - first, nullptr, 0);
    return (C*)first;
  }

  template <class P, __if_position<P> = 0>
  C* erase(P at) {
    return erase(at, at + 1);
  }

  String substr(size_t at = 0, size_t n = npos) const {
    return String(__items + at, __span(at, n, "basic_string::substr: __pos"));
  }

  size_t copy(C* to, size_t n, size_t at = 0) const {
    return __view().copy(to, __span(at, n, "basic_string::copy: __pos"), at);
  }

  int compare(View other) const noexcept { return __view().compare(other); }

  template <class... Other>
  int compare(size_t at, size_t n, const Other&... other) const {
    return __view().compare(at, __span(at, n, "basic_string::compare: __pos"), other...);
  }

#define SEARCHES_VIEW(name, start)                                                             \
  size_t name(View text, size_t at = start) const noexcept { return __view().name(text, at); } \
  SEARCHES_OTHER_FORMS(name, start)
  EACH_SEARCH(SEARCHES_VIEW)

  View __view() const noexcept { return View(__items, __count); }

private:
  static size_t __length(const C* text) {
    if constexpr (sizeof(C) == 1)
      return strlen((const char*)text);
    else
      return Traits::length(text);
  }

  C* __allocate(size_t room) {
    if (room > max_size()) throw length_error("basic_string::_M_create");
    return A().allocate(room + 1);
  }

  void __start(const C* text, size_t n) {
    if (n > __local_room) {
      __items = __allocate(n);
      __room = n;
    }
    if (text) memcpy(__items, text, n * sizeof(C));
    __items[__count = n] = C();
  }

  void __fill(size_t at, size_t n, C c) {
    if constexpr (sizeof(C) == 1)
      memset(__items + at, c, n);
    else {
      while (n > 0)
        __items[at + --n] = c;
    }
  }

  size_t __checked(size_t index) const {
    if (index >= __count)
      __out_of_range("basic_string::at: __n", index, " >= this->size()", __count);
    return index;
  }

  size_t __span(size_t at, size_t n, const char* subject) const {
    if (at > __count) __out_of_range(subject, at, " > this->size()", __count);
    return n < __count - at ? n : __count - at;
  }

  // Puts `count` characters in the place of `n`. With no text, they are left for the caller to set.
  String& __replace(size_t at, size_t n, const C* text, size_t count) {
    if (count > 0 && (size_t)text - (size_t)__items < __count * sizeof(C))
      return __replace(at, n, String(text, count));
    size_t total = __count - n + count;
    if (total > (__items == __local ? __local_room : __room)) reserve(total);
    if (at + n < __count)
      memmove(__items + at + count, __items + at + n, (__count - at - n) * sizeof(C));
    if (text) memcpy(__items + at, text, count * sizeof(C));
    __items[__count = total] = C();
    return *this;
  }

  String& __replace(size_t at, size_t n, View text) {
    return __replace(at, n, text.data(), text.size());
  }

  String& __repeat(size_t at, size_t n, size_t count, C c) {
    if (count > max_size() - (__count - n)) throw length_error("basic_string::_M_replace_aux");
    __replace(at, n, nullptr, count).__fill(at, count, c);
    return *this;
  }
};

#define JOINS(Left, Right, ...)                \
  template <class C>                           \
  basic_string<C> operator+(Left a, Right b) { \
    __VA_ARGS__;                               \
  }
#define APPENDS(Right)                                                                  \
  JOINS(const basic_string<C>&, Right, basic_string<C> both(a); both += b; return both) \
  JOINS(basic_string<C>&&, Right, return std::move(a += b))
APPENDS(const basic_string<C>&)
APPENDS(const C*)
APPENDS(C)
JOINS(const C*, const basic_string<C>&, basic_string<C> both(a); both += b; return both)
JOINS(C, const basic_string<C>&, basic_string<C> both(1, a); both += b; return both)

#define COMPARES_STRINGS(op)                                                      \
  template <class C>                                                              \
  bool operator op(const basic_string<C>& a, const basic_string<C>& b) noexcept { \
    return a.__view().compare(b.__view()) op 0;                                   \
  }                                                                               \
  template <class C>                                                              \
  bool operator op(const basic_string<C>& a, const C* b) {                        \
    return a.__view().compare(b) op 0;                                            \
  }                                                                               \
  template <class C>                                                              \
  bool operator op(const C* a, const basic_string<C>& b) {                        \
    return 0 op b.__view().compare(a);                                            \
  }
EACH_COMPARISON(COMPARES_STRINGS)
SWAPS(basic_string)

template <class C>
struct hash<basic_string<C>> {
  using __is_slow = void;

  size_t operator()(const basic_string<C>& text) const noexcept {
    return __hash_bytes(text.data(), text.size() * sizeof(C));
  }
};

template <class... A>
string __formatted(const char* format, A... values) {
  char text[64];
  size_t length = snprintf(text, sizeof text, format, values...);
  if (length < sizeof text) return string(text, length);
  string longer(length, ' ');
  snprintf(longer.data(), length + 1, format, values...);
  return longer;
}

inline namespace literals {
inline namespace string_literals {
string operator""s(const char* text, size_t n) { return string(text, n); }
} // namespace string_literals
} // namespace literals

} // namespace std
