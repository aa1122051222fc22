// <sstream>.
#include <istream>

namespace std {

class stringbuf : public streambuf {
  string text;
  size_t __write_at = 0;
  ios::openmode __mode;

  // The text may have moved or grown, so the area that is read is set again.
  void __read_from(size_t at) {
    setg(text.data(), text.data() + at, text.data() + (__mode & ios::in ? text.size() : 0));
  }

public:
  explicit stringbuf(ios::openmode mode = ios::in | ios::out) : __mode(mode) { __read_from(0); }

  explicit stringbuf(const string& start, ios::openmode mode = ios::in | ios::out) : __mode(mode) {
    str(start);
  }

  stringbuf(stringbuf&& other) { *this = std::move(other); }

  stringbuf& operator=(stringbuf&& other) {
    size_t at = other.gptr() - other.eback();
    text = std::move(other.text);
    __write_at = other.__write_at;
    __mode = other.__mode;
    __read_from(at);
    other.str(string());
    return *this;
  }

  string str() const { return text; }

  void str(const string& start) {
    text = start;
    __write_at = __mode & (ios::ate | ios::app) ? text.size() : 0;
    __read_from(0);
  }

protected:
  streamsize showmanyc() override { return __mode & ios::in ? 0 : -1; }

  int pbackfail(int c) override {
    if (gptr() == eback() || !(__mode & ios::out)) return EOF;
    gbump(-1);
    *gptr() = c;
    return c;
  }

  int overflow(int c) override {
    char byte = c;
    return c == EOF ? 0 : stringbuf::xsputn(&byte, 1) ? c : EOF;
  }

  streamsize xsputn(const char* from, streamsize n) override {
    if (!(__mode & ios::out)) return 0;
    size_t at = gptr() - eback();
    if (__write_at == text.size())
      text.append(from, n);
    else
      text.replace(__write_at, n, from, n);
    __write_at += n;
    __read_from(at);
    return n;
  }

  streampos seekoff(streamoff offset, ios::seekdir from, int which) override {
    bool reads = which & __mode & ios::in, writes = which & __mode & ios::out;
    if ((!reads && !writes) || (reads && writes && from == ios::cur)) return -1;
    if (from == ios::cur) offset += reads ? gptr() - eback() : __write_at;
    if (from == ios::end) offset += text.size();
    if (size_t(offset) > text.size()) return -1;
    if (reads) __read_from(offset);
    if (writes) __write_at = offset;
    return offset;
  }

  streampos seekpos(streampos at, int which) override { return seekoff(at, ios::beg, which); }
};

// `Forced` is added to every mode that the stream is given.
template <class Base, ios::openmode Default, ios::openmode Forced>
class __string_stream : public Base {
  stringbuf buffer;

public:
  __string_stream() : __string_stream(Default) {}

  explicit __string_stream(ios::openmode mode) : Base(&buffer), buffer(mode | Forced) {}

  explicit __string_stream(const string& start, ios::openmode mode = Default)
      : Base(&buffer), buffer(start, mode | Forced) {}

  __string_stream(__string_stream&& other) : __string_stream() { *this = std::move(other); }

  __string_stream& operator=(__string_stream&& other) {
    this->__take_state(other);
    buffer = std::move(other.buffer);
    return *this;
  }

  void swap(__string_stream& other) { std::swap(*this, other); }

  stringbuf* rdbuf() const { return const_cast<stringbuf*>(&buffer); }

  string str() const { return buffer.str(); }

  void str(const string& start) { buffer.str(start); }
};

STREAM_CLASS(istringstream, __string_stream<istream, ios::in, ios::in>);
STREAM_CLASS(ostringstream, __string_stream<ostream, ios::out, ios::out>);
STREAM_CLASS(stringstream, __string_stream<iostream, ios::in | ios::out, 0>);

} // namespace std
