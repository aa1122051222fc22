// Output streams. Plain output to a file changes nothing in the stream, so threads may share it.
#include <ios>

namespace std {

template <class C, class Traits>
class basic_ostream : public ios {
  using Stream = basic_ostream;
  static_assert(__is_same(C, char), "wide streams are not supported");

public:
  struct sentry {
    bool __is_ready;

    explicit sentry(Stream& out) : __is_ready(out.__prepare()) {}

    explicit operator bool() const { return __is_ready; }
  };

  explicit basic_ostream(streambuf* buffer) : ios(buffer) {}

#define WRITES_INTEGER(T, Unsigned, format)                                                   \
  Stream& operator<<(T value) {                                                               \
    if (__state || __width || __flags & (hex | oct | showpos | unitbuf) || !__buffer->__file) \
      return __integer(value, (Unsigned)value, (T) - 1 < 0);                                  \
    if (fprintf(__buffer->__file, format, value) < 0) setstate(badbit);                       \
    return *this;                                                                             \
  }
  WRITES_INTEGER(short, unsigned short, "%d")
  WRITES_INTEGER(unsigned short, unsigned short, "%d")
  WRITES_INTEGER(int, unsigned, "%d")
  WRITES_INTEGER(unsigned, unsigned, "%u")
  WRITES_INTEGER(long, unsigned long, "%ld")
  WRITES_INTEGER(unsigned long, unsigned long, "%lu")
  WRITES_INTEGER(long long, unsigned long, "%lld")
  WRITES_INTEGER(unsigned long long, unsigned long, "%llu")

  Stream& operator<<(bool value) {
    return __flags & boolalpha ? __field(value ? "true" : "false", value ? 4 : 5)
                               : *this << int(value);
  }

  Stream& operator<<(float value) { return __floating(double(value)); }

  Stream& operator<<(double value) { return __floating(value); }

  Stream& operator<<(long double value) { return __floating(value); }

  Stream& operator<<(const void* address) {
    char text[24];
    return __number(text, sprintf(text, "%#lx", (unsigned long)address));
  }

  Stream& operator<<(nullptr_t) { return __field("nullptr", 7); }

  Stream& operator<<(Stream& (*manipulator)(Stream&)) { return manipulator(*this); }

  Stream& operator<<(ios& (*manipulator)(ios&)) {
    manipulator(*this);
    return *this;
  }

  Stream& operator<<(ios_base& (*manipulator)(ios_base&)) {
    manipulator(*this);
    return *this;
  }

  Stream& operator<<(streambuf* source) {
    if (!source)
      setstate(badbit);
    else if (__prepare() && __pour(source, __buffer) == 0)
      setstate(failbit);
    return *this;
  }

  Stream& put(char c) { return write(&c, 1); }

  Stream& write(const char* bytes, streamsize n) {
    if (__state && !__prepare()) return *this;
    FILE* file = __buffer->__file;
    if ((file ? __write(file, bytes, n) : __buffer->sputn(bytes, n)) != n)
      setstate(badbit);
    else if (__flags & unitbuf)
      flush();
    return *this;
  }

  Stream& flush() {
    if (__state ? __buffer && __prepare() : true) {
      if ((__buffer->__file ? fflush(__buffer->__file) : __buffer->pubsync()) == -1)
        setstate(badbit);
    }
    return *this;
  }

  streampos tellp() { return fail() ? -1 : __buffer->pubseekoff(0, cur, out); }

  Stream& seekp(streampos at) {
    if (!fail() && __buffer->pubseekpos(at, out) == -1) setstate(failbit);
    return *this;
  }

  Stream& seekp(streamoff offset, seekdir from) {
    if (!fail() && __buffer->pubseekoff(offset, from, out) == -1) setstate(failbit);
    return *this;
  }

  // Writes text, padded to the width. With `internal`, the padding follows the first `prefix`
  // bytes.
  Stream& __field(const char* text, streamsize n, streamsize prefix = 0) {
    if (__width == 0) return write(text, n);
    if (!__prepare()) return *this;
    streamsize spare = std::exchange(__width, 0) - n;
    if (spare <= 0) return write(text, n);
    fmtflags side = __flags & adjustfield;
    string padded(text, n);
    padded.insert(side == left ? n : side == internal ? prefix : 0, spare, __fill);
    return write(padded.data(), padded.size());
  }

protected:
  static streamsize __pour(streambuf* from, streambuf* to) {
    streamsize count = 0;
    for (int c = from->sgetc(); c != EOF && to->sputc(c) != EOF; c = from->snextc())
      count++;
    return count;
  }

private:
  bool __prepare() {
    if (__state & badbit) setstate(failbit);
    return __state == goodbit;
  }

  Stream& __number(const char* text, streamsize n) {
    if (__width == 0) return write(text, n);
    bool has_sign = text[0] == '-' || text[0] == '+';
    return __field(text, n, has_sign ? 1 : text[0] == '0' && (text[1] | 32) == 'x' ? 2 : 0);
  }

  Stream& __integer(long value, unsigned long bits, bool is_signed) {
    char text[32];
    fmtflags base = __flags & basefield;
    bool is_marked = __flags & showbase;
    const char* format = !is_signed ? "%lu" : __flags & showpos ? "%+ld" : "%ld";
    if (base == oct)
      format = is_marked ? "%#lo" : "%lo";
    else if (base == hex && __flags & uppercase)
      format = is_marked ? "%#lX" : "%lX";
    else if (base == hex)
      format = is_marked ? "%#lx" : "%lx";
    return __number(text, sprintf(text, format, base == oct || base == hex ? bits : value));
  }

  template <class T>
  Stream& __floating(T value) {
    char format[8], *at = format;
    fmtflags style = __flags & floatfield;
    *at++ = '%';
    if (__flags & showpos) *at++ = '+';
    if (__flags & showpoint) *at++ = '#';
    *at++ = '.';
    *at++ = '*';
    if (sizeof(T) > 8) *at++ = 'L';
    char letter = style == fixed ? 'f' : style == scientific ? 'e' : style ? 'a' : 'g';
    *at++ = __flags & uppercase && style != fixed ? letter - 32 : letter;
    *at = 0;
    // A negative precision counts as none.
    int digits = style == floatfield ? -1 : __precision;
    char text[64];
    int length = snprintf(text, sizeof text, format, digits, value);
    return __number(length < int(sizeof text) ? text : __formatted(format, digits, value).c_str(),
                    length);
  }
};

template <class C>
basic_ostream<C>& operator<<(basic_ostream<C>& out, const char* text) {
  if (!text) {
    out.setstate(ios::badbit);
    return out;
  }
  return out.__width ? out.__field(text, strlen(text)) : out.write(text, strlen(text));
}

template <class C>
basic_ostream<C>& operator<<(basic_ostream<C>& out, char c) {
  return out.__width ? out.__field(&c, 1) : out.write(&c, 1);
}

template <class C>
basic_ostream<C>& operator<<(basic_ostream<C>& out, signed char c) {
  return out << char(c);
}

template <class C>
basic_ostream<C>& operator<<(basic_ostream<C>& out, unsigned char c) {
  return out << char(c);
}

template <class C>
basic_ostream<C>& operator<<(basic_ostream<C>& out, const signed char* text) {
  return out << (const char*)text;
}

template <class C>
basic_ostream<C>& operator<<(basic_ostream<C>& out, const unsigned char* text) {
  return out << (const char*)text;
}

template <class C>
basic_ostream<C>& operator<<(basic_ostream<C>& out, const basic_string<C>& text) {
  return out.__field(text.data(), text.size());
}

template <class C>
basic_ostream<C>& operator<<(basic_ostream<C>& out, basic_string_view<C> text) {
  return out.__field(text.data(), text.size());
}

// A temporary stream can be written to as well.
template <class S, class T, __when<__is_base_of(ios_base, S)> = 0,
          class = decltype(std::declval<S&>() << std::declval<const T&>())>
S&& operator<<(S&& out, const T& value) {
  out << value;
  return std::move(out);
}

ostream& flush(ostream& out) { return out.flush(); }

ostream& endl(ostream& out) { return out.write("\n", 1).flush(); }

ostream& ends(ostream& out) { return out.put('\0'); }

} // namespace std
