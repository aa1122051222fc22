// Iterators that read from streams and write to them.
#include <bits/iterator.h>
#include <istream>

namespace std {

template <class T, class C = char>
class ostream_iterator {
  ostream* out;
  const char* separator;

public:
  OUTPUT_ITERATOR(ostream_iterator)

  ostream_iterator(ostream& out, const char* separator = nullptr)
      : out(&out), separator(separator) {}

  ostream_iterator& operator=(const T& value) {
    *out << value;
    if (separator) *out << separator;
    return *this;
  }
};

template <class C>
class ostreambuf_iterator {
  streambuf* buffer;
  bool has_failed = false;

public:
  OUTPUT_ITERATOR(ostreambuf_iterator)

  ostreambuf_iterator(ostream& out) : buffer(out.rdbuf()) {}

  ostreambuf_iterator(streambuf* buffer) : buffer(buffer) {}

  ostreambuf_iterator& operator=(C c) {
    has_failed = has_failed || buffer->sputc(c) == EOF;
    return *this;
  }

  bool failed() const noexcept { return has_failed; }
};

template <class T, class C = char>
class istream_iterator {
  // It is null at the end.
  istream* in = nullptr;
  T value = T();

public:
  ITERATOR_TYPES(input_iterator_tag, T, const T*, const T&);

  istream_iterator() {}

  istream_iterator(istream& in) : in(&in) { ++*this; }

  const T& operator*() const { return value; }

  const T* operator->() const { return &value; }

  istream_iterator& operator++() {
    if (in && !(*in >> value)) in = nullptr;
    return *this;
  }
  POSTFIX(istream_iterator, ++)

  bool operator==(const istream_iterator& other) const { return in == other.in; }

  bool operator!=(const istream_iterator& other) const { return in != other.in; }
};

template <class C>
class istreambuf_iterator {
  streambuf* buffer = nullptr;
  // The copy that a postfix ++ returns has its character here.
  int taken = EOF;

  int __current() const { return taken != EOF || !buffer ? taken : buffer->sgetc(); }

public:
  ITERATOR_TYPES(input_iterator_tag, C, C*, C);

  istreambuf_iterator() {}

  istreambuf_iterator(istream& in) : buffer(in.rdbuf()) {}

  istreambuf_iterator(streambuf* buffer) : buffer(buffer) {}

  C operator*() const { return __current(); }

  istreambuf_iterator& operator++() {
    buffer->sbumpc();
    taken = EOF;
    return *this;
  }

  istreambuf_iterator operator++(int) {
    istreambuf_iterator old = *this;
    old.taken = buffer->sbumpc();
    taken = EOF;
    return old;
  }

  bool equal(const istreambuf_iterator& other) const {
    return (__current() == EOF) == (other.__current() == EOF);
  }

  bool operator==(const istreambuf_iterator& other) const { return equal(other); }

  bool operator!=(const istreambuf_iterator& other) const { return !equal(other); }
};

} // namespace std
