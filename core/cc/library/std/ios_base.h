// The format and the state of a stream.
#include <bits/string.h>

namespace std {

// The only locale is "C", which the empty environment also picks.
class locale {
public:
  locale() {}

  explicit locale(const char* name) {
    if (*name && strcmp(name, "C") && strcmp(name, "POSIX")) __unsupported("std::locale(name)");
  }

  explicit locale(const string& name) : locale(name.c_str()) {}

  static const locale& classic() {
    static const locale only;
    return only;
  }

  static locale global(const locale& other) { return other; }

  string name() const { return "C"; }

  bool operator==(const locale&) const { return true; }

  bool operator!=(const locale&) const { return false; }
};

class ios_base {
public:
  using fmtflags = int;
  using iostate = int;
  using openmode = int;

  enum seekdir { beg, cur, end };

  static constexpr fmtflags boolalpha = 1, dec = 2, fixed = 4, hex = 8, internal = 16, left = 32,
                            oct = 64, right = 128, scientific = 256, showbase = 512,
                            showpoint = 1024, showpos = 2048, skipws = 4096, unitbuf = 8192,
                            uppercase = 16384, adjustfield = left | right | internal,
                            basefield = dec | oct | hex, floatfield = fixed | scientific;
  static constexpr iostate goodbit = 0, badbit = 1, eofbit = 2, failbit = 4;
  static constexpr openmode app = 1, ate = 2, binary = 4, in = 8, out = 16, trunc = 32;

  struct failure : runtime_error {
    using runtime_error::runtime_error;
  };

  struct Init {};

  ios_base(const ios_base&) = delete;
  ios_base& operator=(const ios_base&) = delete;

  virtual ~ios_base() {}

  fmtflags flags() const { return __flags; }

  fmtflags flags(fmtflags value) { return std::exchange(__flags, value); }

  fmtflags setf(fmtflags value) { return flags(__flags | value); }

  fmtflags setf(fmtflags value, fmtflags mask) { return flags((__flags & ~mask) | (value & mask)); }

  void unsetf(fmtflags mask) { __flags &= ~mask; }

  streamsize precision() const { return __precision; }

  streamsize precision(streamsize value) { return std::exchange(__precision, value); }

  streamsize width() const { return __width; }

  streamsize width(streamsize value) { return std::exchange(__width, value); }

  locale imbue(const locale& other) { return other; }

  locale getloc() const { return locale(); }

  static bool sync_with_stdio(bool = true) { return true; }

  fmtflags __flags = dec | skipws;
  iostate __state = goodbit, __exceptions = goodbit;
  streamsize __precision = 6, __width = 0;

protected:
  ios_base() {}
};

} // namespace std
