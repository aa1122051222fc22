// The buffers under streams.
#include <bits/ios_base.h>

namespace std {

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

} // namespace std
