// std::array, std::vector and std::string. A const one hands out the same references as any other.

// Real ones throw. With no exceptions, that ends the program.
void __throw(const char* what);

namespace std {

#define SEQUENCE(Self, T, first, count)                                 \
  typedef T value_type, &reference, *iterator;                          \
  typedef const T &const_reference, *const_iterator;                    \
  typedef __backwards<T> reverse_iterator, const_reverse_iterator;      \
  typedef size_t size_type;                                             \
  BOTH size_t size() const { return count; }                            \
  BOTH bool empty() const { return count == 0; }                        \
  BOTH T* data() const { return (T*)first; }                            \
  BOTH T* begin() const { return (T*)first; }                           \
  BOTH T* end() const { return (T*)first + count; }                     \
  const T* cbegin() const { return begin(); }                           \
  const T* cend() const { return end(); }                               \
  __backwards<T> rbegin() const { return {end()}; }                     \
  __backwards<T> rend() const { return {begin()}; }                     \
  BOTH T& operator[](size_t index) const { return ((T*)first)[index]; } \
  T& at(size_t index) const {                                           \
    if (index >= count) __throw("std::out_of_range");                   \
    return data()[index];                                               \
  }                                                                     \
  BOTH T& front() const { return *begin(); }                            \
  BOTH T& back() const { return end()[-1]; }
#define ORDERED(Self, less)                                                  \
  friend bool operator==(const Self& a, const Self& b) {                     \
    return equal(a.begin(), a.end(), b.begin(), b.end());                    \
  }                                                                          \
  friend bool operator!=(const Self& a, const Self& b) { return !(a == b); } \
  friend bool operator<(const Self& a, const Self& b) { return less; }       \
  friend bool operator>(const Self& a, const Self& b) { return b < a; }      \
  friend bool operator<=(const Self& a, const Self& b) { return !(b < a); }  \
  friend bool operator>=(const Self& a, const Self& b) { return !(a < b); }
#define BY_ELEMENTS lexicographical_compare(a.begin(), a.end(), b.begin(), b.end())

template <class T, size_t N>
struct array {
  T items[N];
  SEQUENCE(array, T, items, N)
  ORDERED(array, BY_ELEMENTS)

  void fill(const T& value) {
    for (T& item : items)
      item = value;
  }
};

template <class T>
struct vector {
  T* items = NULL;
  size_t count = 0, room = 0;
  SEQUENCE(vector, T, items, count)
  ORDERED(vector, BY_ELEMENTS)

  vector() {}

  explicit vector(size_t n) { resize(n); }

  vector(size_t n, const T& value) { resize(n, value); }

  vector(initializer_list<T> all) { assign(all.begin(), all.end()); }

  template <class U>
  vector(const U* first, const U* last) {
    assign(first, last);
  }

  template <class U>
  vector(__backwards<U> first, __backwards<U> last) {
    for (; first != last; ++first)
      push_back(*first);
  }

  vector(const vector& other) { assign(other.begin(), other.end()); }

  vector(vector&& other) { swap(other); }

  ~vector() {
    clear();
    free(items);
  }

  vector& operator=(vector other) {
    swap(other);
    return *this;
  }

  void swap(vector& other) {
    std::swap(items, other.items);
    std::swap(count, other.count);
    std::swap(room, other.room);
  }

  size_t capacity() const { return room; }

  void shrink_to_fit() {}

  void reserve(size_t n) {
    if (n >> 34) __throw(n >> 60 ? "std::length_error" : "std::bad_alloc");
    if (n > room) items = (T*)realloc(items, (room = n) * sizeof(T));
  }

  void __grow(size_t n) {
    if (n > room) reserve(n > 2 * count ? n : 2 * count);
  }

  void __shrink(size_t n) {
    __destroy(items + n, items + count);
    count = n;
  }

  void clear() { __shrink(0); }

  void resize(size_t n) {
    __grow(n);
    if (n < count) __shrink(n);
    for (T *at = end(), *stop = items + (count = n); at < stop; at++)
      __construct(at);
  }

  void resize(size_t n, T value) {
    __grow(n);
    if (n < count) __shrink(n);
    for (T *at = end(), *stop = items + (count = n); at < stop; at++)
      __construct(at, value);
  }

  void assign(size_t n, T value) {
    clear();
    resize(n, value);
  }

  void assign(initializer_list<T> all) { assign(all.begin(), all.end()); }

  template <class U>
  void assign(const U* first, const U* last) {
    clear();
    insert(end(), first, last);
  }

  T* __append() {
    if (count == room) __grow(count + 1);
    return items + count++;
  }

  void push_back(T value) { __construct(__append(), move(value)); }

  void pop_back() { __shrink(count - 1); }

  T& emplace_back() {
    __construct(__append());
    return back();
  }

  template <class A>
  T& emplace_back(A a) {
    __construct(__append(), move(a));
    return back();
  }

  template <class A, class B>
  T& emplace_back(A a, B b) {
    __construct(__append(), a, b);
    return back();
  }

  template <class A, class B, class C>
  T& emplace_back(A a, B b, C c) {
    __construct(__append(), a, b, c);
    return back();
  }

  template <class A, class B, class C, class D>
  T& emplace_back(A a, B b, C c, D d) {
    __construct(__append(), a, b, c, d);
    return back();
  }

  // Makes room for `n` more at `at`, and returns where that is now.
  T* __open(const T* at, size_t n) {
    size_t index = at - items;
    __grow(count + n);
    memmove(items + index + n, items + index, (count - index) * sizeof(T));
    count += n;
    return items + index;
  }

  T* insert(const T* at, T value) {
    T* gap = __open(at, 1);
    __construct(gap, move(value));
    return gap;
  }

  T* insert(const T* at, size_t n, T value) {
    T* gap = __open(at, n);
    while (n--)
      __construct(gap + n, value);
    return gap;
  }

  T* insert(const T* at, initializer_list<T> all) { return insert(at, all.begin(), all.end()); }

  template <class U>
  T* insert(const T* at, const U* first, const U* last) {
    T* gap = __open(at, last - first);
    for (T* out = gap; first != last; first++, out++)
      __construct(out, *first);
    return gap;
  }

  T* erase(const T* at) { return erase(at, at + 1); }

  T* erase(const T* first, const T* last) {
    __destroy((T*)first, (T*)last);
    memmove((T*)first, last, (end() - last) * sizeof(T));
    count -= last - first;
    return (T*)first;
  }
};

struct string {
  // The characters are always followed by a zero.
  vector<char> text;
  static const size_t npos = -1;
  SEQUENCE(string, char, text.items, text.count - 1)
  ORDERED(string, a.compare(b) < 0)

  string() : text(1) {}

  string(const char* from) : text(from, from + strlen(from) + 1) {}

  string(const char* from, size_t n) : text(from, from + n) { text.push_back(0); }

  string(const char* first, const char* last) : string(first, last - first) {}

  string(size_t n, char c) : text(n, c) { text.push_back(0); }

  string(__backwards<char> first, __backwards<char> last) : text(first, last) { text.push_back(0); }

  string(initializer_list<char> all) : string(all.begin(), all.size()) {}

  string(const string& other) : text(other.text) {}

  string& operator=(const string& other) {
    text = other.text;
    return *this;
  }

  string& operator=(char c) { return *this = string(1, c); }

  void swap(string& other) { text.swap(other.text); }

  size_t length() const { return size(); }

  const char* c_str() const { return data(); }

  void reserve(size_t n) { text.reserve(n + 1); }

  void clear() { resize(0); }

  void resize(size_t n, char c = 0) {
    text.pop_back();
    text.resize(n, c);
    text.push_back(0);
  }

  void push_back(char c) {
    *end() = c;
    text.push_back(0);
  }

  void pop_back() { resize(size() - 1); }

  size_t __span(size_t at, size_t n) const {
    if (at > size()) __throw("std::out_of_range");
    return min(n, size() - at);
  }

  string substr(size_t at = 0, size_t n = npos) const { return string(data() + at, __span(at, n)); }

  string& erase(size_t at = 0, size_t n = npos) {
    text.erase(data() + at, data() + at + __span(at, n));
    return *this;
  }

  template <class C>
  char* erase(C* first, C* last) {
    return text.erase(first, last);
  }

  template <class C>
  char* erase(C* at) {
    return text.erase(at);
  }

  string& insert(size_t at, string more) {
    text.insert(data() + at + __span(at, 0), more.begin(), more.end());
    return *this;
  }

  string& insert(size_t at, size_t n, char c) { return insert(at, string(n, c)); }

  string& replace(size_t at, size_t n, string other) { return erase(at, n).insert(at, other); }

  string& assign(const string& other) { return *this = other; }

  string& assign(size_t n, char c) { return *this = string(n, c); }

  string& append(const string& more) { return insert(size(), more); }

  string& append(size_t n, char c) { return append(string(n, c)); }

  string& append(const char* more, size_t n) { return append(string(more, n)); }

  string& operator+=(const string& more) { return append(more); }

  string& operator+=(char c) {
    push_back(c);
    return *this;
  }

  int compare(const string& other) const {
    int order = memcmp(data(), other.data(), min(size(), other.size()));
    return order ? order : (long)size() - (long)other.size();
  }

  int compare(size_t at, size_t n, const string& other) const {
    return substr(at, n).compare(other);
  }

  bool __holds(size_t at, const string& part) const {
    return at + part.size() <= size() && !memcmp(data() + at, part.data(), part.size());
  }

  size_t find(const string& part, size_t at = 0) const {
    while (at <= size() && !__holds(at, part))
      at++;
    return at > size() ? npos : at;
  }

  size_t rfind(const string& part, size_t at = npos) const {
    at = min(at, size());
    while (at != npos && !__holds(at, part))
      at--;
    return at;
  }

  size_t find(char c, size_t at = 0) const { return find(string(1, c), at); }

  size_t rfind(char c, size_t at = npos) const { return rfind(string(1, c), at); }

  size_t __scan(const string& set, bool in, size_t at, long step) const {
    for (; at < size(); at += step)
      if (!memchr(set.data(), data()[at], set.size()) != in) return at;
    return npos;
  }

#define SCAN(name, in, start, from, step)                                                         \
  size_t name(const string& set, size_t at = start) const { return __scan(set, in, from, step); } \
  size_t name(char c, size_t at = start) const { return name(string(1, c), at); }
  SCAN(find_first_of, true, 0, at, 1)
  SCAN(find_first_not_of, false, 0, at, 1)
  SCAN(find_last_of, true, npos, min(at, size() - 1), -1)
  SCAN(find_last_not_of, false, npos, min(at, size() - 1), -1)
};

string operator+(string a, const string& b) {
  a += b;
  return a;
}

string operator+(string a, char b) {
  a += b;
  return a;
}

string operator+(char a, const string& b) { return string(1, a) + b; }

#define TO_STRING(T, format)        \
  string to_string(T value) {       \
    char digits[320];               \
    sprintf(digits, format, value); \
    return digits;                  \
  }
TO_STRING(int, "%d")
TO_STRING(unsigned, "%u")
TO_STRING(long, "%ld")
TO_STRING(unsigned long, "%lu")
TO_STRING(long long, "%ld")
TO_STRING(unsigned long long, "%lu")
TO_STRING(double, "%f")
#define FROM_STRING(T, name, ...)                                                    \
  T name(const string& text, size_t* used = NULL, int base = 10) {                   \
    char* end;                                                                       \
    auto value = __VA_ARGS__;                                                        \
    if (end == text.c_str()) __throw("std::invalid_argument");                       \
    if (sizeof(T) < sizeof value && (T)value != value) __throw("std::out_of_range"); \
    if (used) *used = end - text.c_str();                                            \
    return value;                                                                    \
  }
FROM_STRING(int, stoi, strtol(text.c_str(), &end, base))
FROM_STRING(long, stol, strtol(text.c_str(), &end, base))
FROM_STRING(long long, stoll, strtol(text.c_str(), &end, base))
FROM_STRING(float, stof, strtof(text.c_str(), &end))
FROM_STRING(unsigned long, stoul, strtoul(text.c_str(), &end, base))
FROM_STRING(double, stod, strtod(text.c_str(), &end))
FROM_STRING(unsigned long long, stoull, strtoul(text.c_str(), &end, base))

} // namespace std
