// What all streams share: their state, their buffer, and the manipulators.
//
// Virtual bases would slow every use of a stream, so the streams form one chain:
//
//   ios_base <- ios <- ostream <- istream <- iostream
//
// istream.h keeps a program from writing to a stream that only reads.
#include <streambuf>

namespace std {

class ios : public ios_base {
public:
  using char_type = char;
  using traits_type = char_traits<char>;
  using int_type = int;
  using pos_type = streampos;
  using off_type = streamoff;

  explicit ios(streambuf* buffer) : __buffer(buffer) {
    if (!buffer) __state = badbit;
  }

  explicit operator bool() const { return !(__state & (failbit | badbit)); }

  bool operator!() const { return __state & (failbit | badbit); }

  bool good() const { return __state == goodbit; }

  bool eof() const { return __state & eofbit; }

  bool fail() const { return __state & (failbit | badbit); }

  bool bad() const { return __state & badbit; }

  iostate rdstate() const { return __state; }

  void clear(iostate state = goodbit) {
    __state = __buffer ? state : state | badbit;
    if (__state & __exceptions) throw failure("basic_ios::clear: iostream error");
  }

  void setstate(iostate state) { clear(__state | state); }

  iostate exceptions() const { return __exceptions; }

  void exceptions(iostate mask) {
    __exceptions = mask;
    clear(__state);
  }

  char fill() const { return __fill; }

  char fill(char c) { return std::exchange(__fill, c); }

  ostream* tie() const { return __tied; }

  ostream* tie(ostream* other) { return std::exchange(__tied, other); }

  streambuf* rdbuf() const { return __buffer; }

  streambuf* rdbuf(streambuf* buffer) {
    streambuf* old = std::exchange(__buffer, buffer);
    clear();
    return old;
  }

  char widen(char c) const { return c; }

  char narrow(char c, char) const { return c; }

  ios& copyfmt(const ios& other) {
    __copy_format(other);
    exceptions(other.__exceptions);
    return *this;
  }

  streambuf* __buffer;
  ostream* __tied = nullptr;
  char __fill = ' ';
  // How many characters the last unformatted input took.
  streamsize __taken = 0;

protected:
  void init(streambuf* buffer) { rdbuf(buffer); }

  void __copy_format(const ios& other) {
    __flags = other.__flags;
    __precision = other.__precision;
    __width = other.__width;
    __fill = other.__fill;
    __tied = other.__tied;
  }

  // Takes over all but the buffer.
  void __take_state(const ios& other) {
    __copy_format(other);
    __state = other.__state;
    __exceptions = other.__exceptions;
    __taken = other.__taken;
  }
};

template <class C, class Traits = char_traits<C>>
using basic_ios = enable_if_t<__is_same(C, char), ios>;
template <class C, class Traits = char_traits<C>>
using basic_streambuf = enable_if_t<__is_same(C, char), streambuf>;

#define MANIPULATOR(name, value, mask)                           \
  ios_base& name(ios_base& stream) {                             \
    stream.__flags = (stream.__flags & ~ios_base::mask) | value; \
    return stream;                                               \
  }
#define CHOICE(name, mask) MANIPULATOR(name, ios_base::name, mask)
#define SWITCH(name) \
  CHOICE(name, name) \
  MANIPULATOR(no##name, 0, name)
CHOICE(fixed, floatfield)
CHOICE(scientific, floatfield)
MANIPULATOR(hexfloat, ios_base::floatfield, floatfield)
MANIPULATOR(defaultfloat, 0, floatfield)
CHOICE(left, adjustfield)
CHOICE(right, adjustfield)
CHOICE(internal, adjustfield)
CHOICE(dec, basefield)
CHOICE(hex, basefield)
CHOICE(oct, basefield)
SWITCH(boolalpha)
SWITCH(showbase)
SWITCH(showpoint)
SWITCH(showpos)
SWITCH(skipws)
SWITCH(unitbuf)
SWITCH(uppercase)

} // namespace std
