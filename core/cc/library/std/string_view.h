// <string_view>. Strings search and compare through it too.
#include <bits/hash.h>
#include <bits/iterator_base.h>
#include <stdexcept>

// The six searches, for a view and for a string. `X` declares one, with where it starts by default.
#define EACH_SEARCH(X)    \
  X(find, 0)              \
  X(rfind, npos)          \
  X(find_first_of, 0)     \
  X(find_first_not_of, 0) \
  X(find_last_of, npos)   \
  X(find_last_not_of, npos)

namespace std {

using streamoff = long;
using streampos = long;
using streamsize = long;

template <class C>
struct char_traits {
  using char_type = C;
  using int_type = int;
  using off_type = streamoff;
  using pos_type = streampos;

  static constexpr bool eq(C a, C b) noexcept { return a == b; }

  static constexpr bool lt(C a, C b) noexcept {
    return sizeof(C) == 1 ? (unsigned char)a < (unsigned char)b : a < b;
  }

  static constexpr void assign(C& to, const C& from) noexcept { to = from; }

  static constexpr size_t length(const C* text) {
    size_t n = 0;
    while (text[n])
      n++;
    return n;
  }

  static constexpr int compare(const C* a, const C* b, size_t n) {
    for (size_t i = 0; i < n; i++)
      if (a[i] != b[i])
        return sizeof(C) == 1 ? (unsigned char)a[i] - (unsigned char)b[i] : a[i] < b[i] ? -1 : 1;
    return 0;
  }

  static constexpr const C* find(const C* text, size_t n, const C& c) {
    for (; n > 0; n--, text++)
      if (*text == c) return text;
    return nullptr;
  }

  static C* copy(C* to, const C* from, size_t n) { return (C*)memmove(to, from, n * sizeof(C)); }

  static C* move(C* to, const C* from, size_t n) { return copy(to, from, n); }

  static constexpr int eof() noexcept { return -1; }

  static constexpr int not_eof(int c) noexcept { return c == -1 ? 0 : c; }

  static constexpr C to_char_type(int c) noexcept { return C(c); }

  static constexpr int to_int_type(C c) noexcept { return sizeof(C) == 1 ? (unsigned char)c : c; }

  static constexpr bool eq_int_type(int a, int b) noexcept { return a == b; }
};

template <class C, class Traits = char_traits<C>>
class basic_string_view {
  using View = basic_string_view;
  const C* __items = nullptr;
  size_t __count = 0;

public:
  ELEMENT_TYPES(C);
  using traits_type = Traits;
  using iterator = const C*;
  using const_iterator = const C*;
  static constexpr size_t npos = -1;

  constexpr basic_string_view() noexcept {}

  constexpr basic_string_view(const C* text) : __items(text), __count(Traits::length(text)) {}

  constexpr basic_string_view(const C* text, size_t n) : __items(text), __count(n) {}

  constexpr size_t size() const noexcept { return __count; }

  constexpr size_t length() const noexcept { return __count; }

  constexpr bool empty() const noexcept { return __count == 0; }

  constexpr const C* data() const noexcept { return __items; }

  constexpr const C* begin() const noexcept { return __items; }

  constexpr const C* end() const noexcept { return __items + __count; }
  REVERSIBLE(constexpr)

  constexpr const C& operator[](size_t index) const { return __items[index]; }

  constexpr const C& at(size_t index) const {
    if (index >= __count)
      __out_of_range("basic_string_view::at: __pos", index, " >= this->size()", __count);
    return __items[index];
  }

  constexpr const C& front() const { return __items[0]; }

  constexpr const C& back() const { return __items[__count - 1]; }

  constexpr void remove_prefix(size_t n) {
    __items += n;
    __count -= n;
  }

  constexpr void remove_suffix(size_t n) { __count -= n; }

  constexpr void swap(View& other) noexcept {
    View old = *this;
    *this = other;
    other = old;
  }

  constexpr View __part(size_t at, size_t n, const char* subject,
                        const char* relation = " > this->size()") const {
    if (at > __count) __out_of_range(subject, at, relation, __count);
    return View(__items + at, n < __count - at ? n : __count - at);
  }

  constexpr View substr(size_t at = 0, size_t n = npos) const {
    return __part(at, n, "basic_string_view::substr: __pos", " > __size");
  }

  size_t copy(C* to, size_t n, size_t at = 0) const {
    View part = __part(at, n, "basic_string_view::copy: __pos", " > __size");
    Traits::copy(to, part.__items, part.__count);
    return part.__count;
  }

  constexpr int compare(View other) const noexcept {
    int order =
        Traits::compare(__items, other.__items, __count < other.__count ? __count : other.__count);
    return order ? order : int(__count - other.__count);
  }

  constexpr int compare(size_t at, size_t n, View other) const {
    return substr(at, n).compare(other);
  }

  constexpr int compare(size_t at, size_t n, View other, size_t from, size_t count) const {
    return compare(at, n, other.substr(from, count));
  }

  constexpr int compare(size_t at, size_t n, const C* other, size_t count) const {
    return compare(at, n, View(other, count));
  }

  constexpr size_t find(View part, size_t at = 0) const noexcept { return __search(part, at, 1); }

  constexpr size_t rfind(View part, size_t at = npos) const noexcept {
    return __search(part, std::min(at, __count - part.__count), -1);
  }

  constexpr size_t find_first_of(View set, size_t at = 0) const noexcept {
    return __scan(set, true, at, 1);
  }

  constexpr size_t find_first_not_of(View set, size_t at = 0) const noexcept {
    return __scan(set, false, at, 1);
  }

  constexpr size_t find_last_of(View set, size_t at = npos) const noexcept {
    return __scan(set, true, std::min(at, __count - 1), -1);
  }

  constexpr size_t find_last_not_of(View set, size_t at = npos) const noexcept {
    return __scan(set, false, std::min(at, __count - 1), -1);
  }

#define SEARCHES_OTHER_FORMS(name, start)                                                        \
  constexpr size_t name(C c, size_t at = start) const noexcept { return name(View(&c, 1), at); } \
  constexpr size_t name(const C* text, size_t at, size_t n) const noexcept {                     \
    return name(View(text, n), at);                                                              \
  }
  EACH_SEARCH(SEARCHES_OTHER_FORMS)

#define COMPARES_VIEWS(op) \
  friend constexpr bool operator op(View a, View b) noexcept { return a.compare(b) op 0; }
  EACH_COMPARISON(COMPARES_VIEWS)

private:
  // A step back from 0 wraps round, which ends these loops too.
  constexpr size_t __search(View part, size_t at, long step) const {
    if (part.__count > __count) return npos;
    for (size_t last = __count - part.__count; at <= last; at += step) {
      size_t matched = 0;
      while (matched < part.__count && __items[at + matched] == part.__items[matched])
        matched++;
      if (matched == part.__count) return at;
    }
    return npos;
  }

  constexpr size_t __scan(View set, bool is_wanted, size_t at, long step) const {
    for (; at < __count; at += step)
      if (bool(Traits::find(set.__items, set.__count, __items[at])) == is_wanted) return at;
    return npos;
  }

  static_assert(__is_same(Traits, char_traits<C>), "other character traits are not supported");
};

using string_view = basic_string_view<char>;

template <class C>
struct hash<basic_string_view<C>> {
  using __is_slow = void;

  size_t operator()(basic_string_view<C> text) const noexcept {
    return __hash_bytes(text.data(), text.size() * sizeof(C));
  }
};

inline namespace literals {
inline namespace string_view_literals {
constexpr string_view operator""sv(const char* text, size_t n) noexcept {
  return string_view(text, n);
}
} // namespace string_view_literals
} // namespace literals

} // namespace std
