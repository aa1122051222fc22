// <fstream>, over the files of C.
#include <istream>

namespace std {

class filebuf : public __stdio_buffer {
  // Returns the mode for fopen, or null for a combination that has none.
  static const char* __letters(ios::openmode mode) {
    switch (mode & ~(ios::ate | ios::binary)) {
    case ios::in: return "r";
    case ios::out:
    case ios::out | ios::trunc: return "w";
    case ios::app:
    case ios::out | ios::app: return "a";
    case ios::in | ios::out: return "r+";
    case ios::in | ios::out | ios::trunc: return "w+";
    case ios::in | ios::app:
    case ios::in | ios::out | ios::app: return "a+";
    default: return nullptr;
    }
  }

public:
  filebuf() : __stdio_buffer(nullptr) {}

  filebuf(filebuf&& other) : __stdio_buffer(std::exchange(other.__file, nullptr)) {}

  filebuf& operator=(filebuf&& other) {
    close();
    __file = std::exchange(other.__file, nullptr);
    return *this;
  }

  ~filebuf() override { close(); }

  bool is_open() const { return __file; }

  filebuf* open(const string& name, ios::openmode mode) {
    if (__file || !__letters(mode)) return nullptr;
    __file = fopen(name.c_str(), __letters(mode));
    if (!__file) return nullptr;
    if (mode & (ios::ate | ios::app)) fseek(__file, 0, ios::end);
    return this;
  }

  filebuf* close() {
    return __file && fclose(std::exchange(__file, nullptr)) == 0 ? this : nullptr;
  }

protected:
  streamsize showmanyc() override {
    if (!__file) return -1;
    streampos at = ftell(__file), size = pubseekoff(0, ios::end);
    pubseekpos(at);
    return size - at;
  }
};

// `Forced` is added to every mode that the stream is given.
template <class Base, ios::openmode Default, ios::openmode Forced>
class __file_stream : public Base {
  filebuf __own_buffer;

public:
  __file_stream() : Base(&__own_buffer) {}

  explicit __file_stream(const string& name, ios::openmode mode = Default) : __file_stream() {
    open(name, mode);
  }

  explicit __file_stream(const char* name, ios::openmode mode = Default) : __file_stream() {
    open(name, mode);
  }

  __file_stream(__file_stream&& other) : __file_stream() { *this = std::move(other); }

  __file_stream& operator=(__file_stream&& other) {
    this->__take_state(other);
    __own_buffer = std::move(other.__own_buffer);
    return *this;
  }

  void swap(__file_stream& other) { std::swap(*this, other); }

  filebuf* rdbuf() const { return const_cast<filebuf*>(&__own_buffer); }

  bool is_open() const { return __own_buffer.__file; }

  void open(const string& name, ios::openmode mode = Default) {
    if (__own_buffer.open(name, mode | Forced))
      this->clear();
    else
      this->setstate(ios::failbit);
  }

  // A null name, such as a missing argument, opens nothing.
  void open(const char* name, ios::openmode mode = Default) {
    open(string(name ? name : ""), mode);
  }

  void close() {
    if (!__own_buffer.close()) this->setstate(ios::failbit);
  }
};

STREAM_CLASS(ifstream, __file_stream<istream, ios::in, ios::in>);
STREAM_CLASS(ofstream, __file_stream<ostream, ios::out, ios::out>);
STREAM_CLASS(fstream, __file_stream<iostream, ios::in | ios::out, 0>);

} // namespace std
