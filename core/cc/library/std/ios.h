// What all streams share: the state and format, the manipulators, and the buffer underneath.
//
// There are no virtual base classes here, so the streams form one chain:
//
//   ios_base <- ios <- ostream <- istream <- iostream
//
// istream.h keeps a program from writing to a stream that only reads.
#include <bits/string.h>

namespace std {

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

  static bool sync_with_stdio(bool = true) { return true; }

  fmtflags __flags = dec | skipws;
  iostate __state = goodbit, __exceptions = goodbit;
  streamsize __precision = 6, __width = 0;

protected:
  ios_base() {}
};

class streambuf {
public:
  using char_type = char;
  using traits_type = char_traits<char>;
  using int_type = int;
  using pos_type = streampos;
  using off_type = streamoff;
  // The file that this buffer merely passes everything on to, if any. Streams then use it directly.
  FILE* __file = nullptr;

  virtual ~streambuf() {}

  streambuf* pubsetbuf(char* buffer, streamsize n) { return setbuf(buffer, n); }

  streampos pubseekoff(streamoff offset, ios_base::seekdir from,
                       int which = ios_base::in | ios_base::out) {
    return seekoff(offset, from, which);
  }

  streampos pubseekpos(streampos at, int which = ios_base::in | ios_base::out) {
    return seekpos(at, which);
  }

  int pubsync() { return sync(); }

  streamsize in_avail() { return __get < __get_end ? __get_end - __get : showmanyc(); }

  int sgetc() { return __get < __get_end ? (unsigned char)*__get : underflow(); }

  int sbumpc() {
    return __get < __get_end ? (unsigned char)*__get++ : __file ? fgetc(__file) : uflow();
  }

  int snextc() { return sbumpc() == EOF ? EOF : sgetc(); }

  streamsize sgetn(char* to, streamsize n) { return xsgetn(to, n); }

  int sputbackc(char c) {
    return __get > __get_start && __get[-1] == c ? (unsigned char)*--__get
                                                 : pbackfail((unsigned char)c);
  }

  int sungetc() { return __get > __get_start ? (unsigned char)*--__get : pbackfail(); }

  int sputc(char c) {
    return __put < __put_end ? (unsigned char)(*__put++ = c) : overflow((unsigned char)c);
  }

  streamsize sputn(const char* from, streamsize n) { return xsputn(from, n); }

protected:
  streambuf() {}

  char* eback() const { return __get_start; }

  char* gptr() const { return __get; }

  char* egptr() const { return __get_end; }

  void gbump(int n) { __get += n; }

  void setg(char* start, char* at, char* end) {
    __get_start = start;
    __get = at;
    __get_end = end;
  }

  char* pbase() const { return __put_start; }

  char* pptr() const { return __put; }

  char* epptr() const { return __put_end; }

  void pbump(int n) { __put += n; }

  void setp(char* start, char* end) {
    __put_start = __put = start;
    __put_end = end;
  }

  virtual streambuf* setbuf(char*, streamsize) { return this; }

  virtual streampos seekoff(streamoff, ios_base::seekdir, int = ios_base::in | ios_base::out) {
    return -1;
  }

  virtual streampos seekpos(streampos, int = ios_base::in | ios_base::out) { return -1; }

  virtual int sync() { return 0; }

  virtual streamsize showmanyc() { return 0; }

  virtual int underflow() { return EOF; }

  virtual int uflow() { return underflow() == EOF ? EOF : (unsigned char)*__get++; }

  virtual int pbackfail(int = EOF) { return EOF; }

  virtual int overflow(int = EOF) { return EOF; }

  virtual streamsize xsgetn(char* to, streamsize n) {
    streamsize done = 0;
    for (int c; done < n && (c = sbumpc()) != EOF;)
      to[done++] = c;
    return done;
  }

  virtual streamsize xsputn(const char* from, streamsize n) {
    streamsize done = 0;
    while (done < n && sputc(from[done]) != EOF)
      done++;
    return done;
  }

private:
  char *__get_start = nullptr, *__get = nullptr, *__get_end = nullptr;
  char *__put_start = nullptr, *__put = nullptr, *__put_end = nullptr;
};

// A buffer over a file of C's. It holds nothing back, so streams and printf stay in order.
class __stdio_buffer : public streambuf {
public:
  explicit __stdio_buffer(FILE* file) { __file = file; }

protected:
  streampos seekoff(streamoff offset, ios_base::seekdir from, int) override {
    return __file && fseek(__file, offset, from) == 0 ? ftell(__file) : -1;
  }

  streampos seekpos(streampos at, int which) override { return seekoff(at, ios_base::beg, which); }

  int sync() override { return __file ? fflush(__file) : 0; }

  int underflow() override { return __file ? __peek_stream(__file) : EOF; }

  int pbackfail(int c) override {
    if (!__file) return EOF;
    if (c != EOF) return ungetc(c, __file);
    return fseek(__file, -1, ios_base::cur) == 0 ? underflow() : EOF;
  }

  int overflow(int c) override { return __file ? fputc(c, __file) : EOF; }

  streamsize xsgetn(char* to, streamsize n) override {
    return __file ? fread(to, 1, n, __file) : 0;
  }

  streamsize xsputn(const char* from, streamsize n) override {
    return __file ? fwrite(from, 1, n, __file) : 0;
  }
};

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
