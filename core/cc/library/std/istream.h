// Input streams.
#include <ostream>

// A stream over a string or a file, as a class with a name of its own.
#define STREAM_CLASS(Name, ...)                     \
  class Name : public __VA_ARGS__ {                 \
    using Base = __VA_ARGS__;                       \
                                                    \
  public:                                           \
    using Base::Base;                               \
  };                                                \
  template <class C, class Traits = char_traits<C>> \
  using basic_##Name = enable_if_t<__is_same(C, char), Name>

namespace std {

class iostream;

template <class C, class Traits>
class basic_istream : public ostream {
  using Stream = basic_istream;

public:
  struct sentry {
    bool __is_ready;

    explicit sentry(Stream& in, bool keeps_spaces = false)
        : __is_ready(in.__begin(!keeps_spaces)) {}

    explicit operator bool() const { return __is_ready; }
  };

  explicit basic_istream(streambuf* buffer) : ostream(buffer) {}

  // Only the want of virtual bases makes this an ostream.
  template <class S, class T>
  friend enable_if_t<__is_base_of(basic_istream, S) && !__is_base_of(iostream, S)>
  operator<<(S&, const T&) = delete;

#define READS_INTEGER(T, most)                            \
  Stream& operator>>(T& value) {                          \
    unsigned long bits;                                   \
    if (__begin(true)) {                                  \
      iostate state = __integer(bits, most, (T) - 1 < 0); \
      value = bits;                                       \
      if (state) setstate(state);                         \
    }                                                     \
    return *this;                                         \
  }
  READS_INTEGER(short, SHRT_MAX)
  READS_INTEGER(unsigned short, USHRT_MAX)
  READS_INTEGER(int, INT_MAX)
  READS_INTEGER(unsigned, UINT_MAX)
  READS_INTEGER(long, LONG_MAX)
  READS_INTEGER(unsigned long, ULONG_MAX)
  READS_INTEGER(long long, LONG_MAX)
  READS_INTEGER(unsigned long long, ULONG_MAX)

  Stream& operator>>(float& value) { return __floating(value, FLT_MAX); }

  Stream& operator>>(double& value) { return __floating(value, DBL_MAX); }

  Stream& operator>>(long double& value) { return __floating(value, 1.18973149535723176502e4932L); }

  Stream& operator>>(bool& value) {
    if (!__begin(true)) return *this;
    if (__flags & boolalpha) {
      bool is_true = __buffer->sgetc() == 't';
      const char* rest = is_true ? "true" : "false";
      for (; *rest && __buffer->sgetc() == *rest; rest++)
        __buffer->sbumpc();
      value = is_true && !*rest;
      if (*rest) setstate(failbit | __ended(__buffer->sgetc()));
    } else {
      unsigned long bits;
      iostate state = __integer(bits, LONG_MAX, true);
      value = bits;
      setstate(bits > 1 ? state | failbit : state);
    }
    return *this;
  }

  Stream& operator>>(Stream& (*manipulator)(Stream&)) { return manipulator(*this); }

  Stream& operator>>(ios& (*manipulator)(ios&)) {
    manipulator(*this);
    return *this;
  }

  Stream& operator>>(ios_base& (*manipulator)(ios_base&)) {
    manipulator(*this);
    return *this;
  }

  Stream& operator>>(streambuf* target) {
    if (__begin(false)) {
      bool is_idle = !target || __pour(__buffer, target) == 0;
      setstate((is_idle ? failbit : goodbit) | __ended(__buffer->sgetc()));
    }
    return *this;
  }

  streamsize gcount() const { return __taken; }

  int peek() {
    if (!__begin_raw()) return EOF;
    int c = __buffer->sgetc();
    if (c == EOF) setstate(eofbit);
    return c;
  }

  int get() {
    if (!__begin_raw()) return EOF;
    int c = __buffer->sbumpc();
    if (c == EOF)
      setstate(eofbit | failbit);
    else
      __taken = 1;
    return c;
  }

  Stream& get(char& c) {
    int next = get();
    if (next != EOF) c = next;
    return *this;
  }

  Stream& get(char* to, streamsize size, char stop = '\n') { return __line(to, size, stop, false); }

  Stream& getline(char* to, streamsize size, char stop = '\n') {
    return __line(to, size, stop, true);
  }

  Stream& ignore(streamsize n = 1, int stop = EOF) {
    if (!__begin_raw()) return *this;
    while (__taken < n) {
      int c = __buffer->sbumpc();
      if (c == EOF) {
        setstate(eofbit);
        break;
      }
      __taken++;
      if (c == stop) break;
    }
    return *this;
  }

  Stream& read(char* to, streamsize n) {
    if (__begin_raw() && (__taken = __buffer->sgetn(to, n)) != n) setstate(eofbit | failbit);
    return *this;
  }

  streamsize readsome(char* to, streamsize n) {
    if (__begin_raw()) {
      streamsize ready = __buffer->in_avail();
      if (ready < 0)
        setstate(eofbit);
      else
        __taken = __buffer->sgetn(to, std::min(n, ready));
    }
    return __taken;
  }

  Stream& putback(char c) {
    __state &= ~eofbit;
    if (__begin_raw() && __buffer->sputbackc(c) == EOF) setstate(badbit);
    return *this;
  }

  Stream& unget() {
    __state &= ~eofbit;
    if (__begin_raw() && __buffer->sungetc() == EOF) setstate(badbit);
    return *this;
  }

  int sync() { return __begin(false) ? 0 : -1; }

  streampos tellg() { return __begin(false) ? __buffer->pubseekoff(0, cur, in) : -1; }

  Stream& seekg(streampos at) {
    __state &= ~eofbit;
    if (__begin(false) && __buffer->pubseekpos(at, in) == -1) setstate(failbit);
    return *this;
  }

  Stream& seekg(streamoff offset, seekdir from) {
    __state &= ~eofbit;
    if (__begin(false) && __buffer->pubseekoff(offset, from, in) == -1) setstate(failbit);
    return *this;
  }

  // Returns whether there may be something to read.
  bool __begin(bool is_formatted) {
    if (__state) {
      setstate(failbit);
      return false;
    }
    if (is_formatted && __flags & skipws && __skip_spaces()) setstate(eofbit | failbit);
    return __state == goodbit;
  }

  iostate __skip_spaces() {
    int c;
    do
      c = __buffer->sbumpc();
    while (c == ' ' || (c >= '\t' && c <= '\r'));
    return __stop_at(c);
  }

  // Gives back the character that ended something, and returns eofbit if there was none.
  iostate __stop_at(int c) {
    if (c == EOF) return eofbit;
    if (__buffer->__file)
      ungetc(c, __buffer->__file);
    else
      __buffer->sputbackc(c);
    return goodbit;
  }

  // Reads up to a space, and at most `most` characters.
  void __word(string& word, size_t most) {
    word.clear();
    iostate state = goodbit;
    for (; most > 0; most--) {
      int c = __buffer->sbumpc();
      if (c == EOF || c == ' ' || (c >= '\t' && c <= '\r')) {
        state = __stop_at(c);
        break;
      }
      word.push_back(c);
    }
    __width = 0;
    setstate(word.empty() ? state | failbit : state);
  }

private:
  static iostate __ended(int c) { return c == EOF ? eofbit : goodbit; }

  bool __begin_raw() {
    __taken = 0;
    return __begin(false);
  }

  Stream& __line(char* to, streamsize size, unsigned char stop, bool takes_stop) {
    if (size > 0) *to = 0;
    if (!__begin_raw()) return *this;
    int c = __buffer->sbumpc();
    for (; c != EOF && c != stop && __taken + 1 < size; c = __buffer->sbumpc())
      to[__taken++] = c;
    if (size > 0) to[__taken] = 0;
    iostate state = goodbit;
    if (takes_stop && c == stop)
      __taken++;
    else
      state = __stop_at(c) | (takes_stop && c != EOF ? failbit : goodbit);
    setstate(__taken == 0 ? state | failbit : state);
    return *this;
  }

  // A number that does not fit fails, and gives the nearest that does.
  iostate __integer(unsigned long& value, unsigned long most, bool is_signed) {
    fmtflags style = __flags & basefield;
    unsigned base = style == hex ? 16 : style == oct ? 8 : 10;
    int c = __buffer->sbumpc();
    bool is_negative = c == '-', has_digits = false, is_too_large = false;
    if (c == '-' || c == '+') c = __buffer->sbumpc();
    if (c == '0' && (style == hex || style == 0)) {
      c = __buffer->sbumpc();
      has_digits = (c | 32) != 'x';
      if (!has_digits) c = __buffer->sbumpc();
      if (style == 0) base = has_digits ? 8 : 16;
    }
    if (is_negative && is_signed) most++;
    unsigned long total = 0;
    for (;; c = __buffer->sbumpc()) {
      unsigned digit = c <= '9' ? c - '0' : (c | 32) >= 'a' ? (c | 32) - 'a' + 10 : base;
      if (digit >= base) break;
      has_digits = true;
      is_too_large |= total > (most - digit) / base;
      total = total * base + digit;
    }
    value = is_too_large ? most : is_negative ? -total : total;
    return __stop_at(c) | (has_digits && !is_too_large ? goodbit : failbit);
  }

  template <class T>
  Stream& __floating(T& value, T most) {
    if (!__begin(true)) return *this;
    string text;
    bool has_digits = false, has_point = false, has_exponent = false, takes_sign = true;
    int c;
    for (;; text.push_back(c)) {
      c = __buffer->sbumpc();
      bool is_sign = takes_sign && (c == '+' || c == '-');
      takes_sign = false;
      if (c >= '0' && c <= '9')
        has_digits = true;
      else if (c == '.' && !has_point && !has_exponent)
        has_point = true;
      else if ((c | 32) == 'e' && has_digits && !has_exponent)
        has_exponent = takes_sign = true;
      else if (!is_sign)
        break;
    }
    iostate state = __stop_at(c);
    char* stop;
    if constexpr (sizeof(T) == 4)
      value = strtof(text.c_str(), &stop);
    else if constexpr (sizeof(T) == 8)
      value = strtod(text.c_str(), &stop);
    else
      value = strtold(text.c_str(), &stop);
    if (text.empty() || *stop) {
      value = 0;
      state |= failbit;
    } else if (value > most || value < -most) {
      value = value > 0 ? most : -most;
      state |= failbit;
    }
    if (state) setstate(state);
    return *this;
  }
};

class iostream : public istream {
public:
  explicit iostream(streambuf* buffer) : istream(buffer) {}
};

template <class C, class Traits = char_traits<C>>
using basic_iostream = enable_if_t<__is_same(C, char), iostream>;

template <class C>
basic_istream<C>& operator>>(basic_istream<C>& in, char& c) {
  if (!in.__begin(true)) return in;
  int next = in.__buffer->sbumpc();
  if (next == EOF)
    in.setstate(ios::eofbit | ios::failbit);
  else
    c = next;
  return in;
}

template <class C>
basic_istream<C>& operator>>(basic_istream<C>& in, signed char& c) {
  return in >> (char&)c;
}

template <class C>
basic_istream<C>& operator>>(basic_istream<C>& in, unsigned char& c) {
  return in >> (char&)c;
}

template <class C>
basic_istream<C>& operator>>(basic_istream<C>& in, basic_string<C>& word) {
  if (in.__begin(true)) in.__word(word, in.__width > 0 ? in.__width : -1);
  return in;
}

template <class C>
basic_istream<C>& operator>>(basic_istream<C>& in, char* to) {
  string word;
  if (in.__begin(true)) {
    in.__word(word, in.__width > 0 ? in.__width - 1 : -1);
    memcpy(to, word.c_str(), word.size() + 1);
  }
  return in;
}

// A temporary stream can be read from as well.
template <class S, class T, __when<__is_base_of(ios_base, S)> = 0,
          class = decltype(std::declval<S&>() >> std::declval<T>())>
S&& operator>>(S&& in, T&& value) {
  in >> std::forward<T>(value);
  return std::move(in);
}

template <class C>
basic_istream<C>& getline(basic_istream<C>& in, basic_string<C>& line, C stop = '\n') {
  if (!in.__begin(false)) return in;
  line.clear();
  int c;
  while ((c = in.__buffer->sbumpc()) != EOF && c != (unsigned char)stop)
    line.push_back(c);
  if (c == EOF) in.setstate(line.empty() ? ios::eofbit | ios::failbit : ios::eofbit);
  return in;
}

template <class C>
basic_istream<C>& getline(basic_istream<C>&& in, basic_string<C>& line, C stop = '\n') {
  return std::getline(in, line, stop);
}

istream& ws(istream& in) {
  if (in.__begin(false)) in.setstate(in.__skip_spaces());
  return in;
}

} // namespace std
