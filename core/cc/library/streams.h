// One class is every kind of stream: a standard one, or one over a string.

namespace std {

struct __Setting {
  char kind;
  int value;
};

__Setting setw(int n) { return {'w', n}; }

__Setting setprecision(int n) { return {'p', n}; }

__Setting setfill(char c) { return {'f', c}; }

__Setting setiosflags(int flags) { return {'+', flags}; }

__Setting resetiosflags(int flags) { return {'-', flags}; }

struct ios {
  typedef int fmtflags;

  enum {
    boolalpha = 1,
    dec = 2,
    fixed = 4,
    hex = 8,
    internal = 16,
    left = 32,
    oct = 64,
    right = 128,
    scientific = 256,
    showbase = 512,
    showpoint = 1024,
    showpos = 2048,
    uppercase = 16384,
    adjustfield = 176,
    basefield = 74,
    floatfield = 260
  };

  FILE* file = NULL;
  string text;
  size_t position = 0;
  int style = dec, digits = 6, field = 0;
  char padding = ' ';
  bool failed = false, ended = false;

  ios() {}

  explicit ios(FILE* file) : file(file) {}

  explicit ios(const string& text) : text(text) {}

  static bool sync_with_stdio(bool = true) { return true; }

  void tie(ios*) {}

  string str() const { return text; }

  void str(const string& value) {
    text = value;
    position = 0;
  }

  int flags() const { return style; }

  int flags(int value) {
    swap(style, value);
    return value;
  }

  int setf(int value, int mask = 0) { return flags(style & ~mask | value); }

  void unsetf(int mask) { style &= ~mask; }

  long precision() const { return digits; }

  long precision(int value) {
    swap(digits, value);
    return value;
  }

  long width(int value) {
    swap(field, value);
    return value;
  }

  char fill(char value) {
    swap(padding, value);
    return value;
  }

  bool fail() const { return failed; }

  bool eof() const { return ended; }

  bool good() const { return !failed && !ended; }

  void clear() { failed = ended = false; }

  explicit operator bool() const { return !failed; }

  ios& flush() { return *this; }

  ios& write(const char* bytes, size_t n) {
    if (file)
      __write(file, bytes, n);
    else
      text.append(bytes, n);
    return *this;
  }

  ios& put(char c) { return write(&c, 1); }

  ios& __padded(const char* bytes, long n) {
    long spare = field - n;
    field = 0;
    if (style & internal && n && (*bytes == '-' || *bytes == '+')) put(*bytes++), n--;
    if (!(style & left))
      for (; spare > 0; spare--)
        put(padding);
    write(bytes, n);
    for (; spare > 0; spare--)
      put(padding);
    return *this;
  }

  template <class T>
  ios& __number(T value, const char* size, char form, bool marked) {
    char format[12], digits_of[480];
    sprintf(format, "%%%s%s%s%c", style & showpos ? "+" : "", marked ? "#" : "", size,
            style & uppercase && form > 'd' && form != 'u' && form != 'o' && form != 'f' ? form - 32
                                                                                         : form);
    return __padded(digits_of, *size == '.' ? sprintf(digits_of, format, min(digits, 150), value)
                                            : sprintf(digits_of, format, value));
  }

#define WHOLE(T, size, form)                                                                  \
  ios& operator<<(T value) {                                                                  \
    return __number(value, size,                                                              \
                    style & hex   ? 'x'                                                       \
                    : style & oct ? 'o'                                                       \
                                  : form,                                                     \
                    style & showbase && style & (hex | oct));                                 \
  }                                                                                           \
  ios& operator>>(T& value) {                                                                 \
    string digits = __token("+-", style & hex ? "0123456789abcdefABCDEFx" : "0123456789");    \
    return __parsed(value, digits,                                                            \
                    (T)(form == 'd' ? strtol(digits.c_str(), NULL, style & hex ? 16 : 10)     \
                                    : strtoul(digits.c_str(), NULL, style & hex ? 16 : 10))); \
  }
  WHOLE(int, "", 'd')
  WHOLE(unsigned, "", 'u')
  WHOLE(short, "h", 'd')
  WHOLE(unsigned short, "h", 'u')
  WHOLE(long, "l", 'd')
  WHOLE(unsigned long, "l", 'u')
  WHOLE(long long, "l", 'd')
  WHOLE(unsigned long long, "l", 'u')

  ios& operator<<(double value) {
    return __number(value, ".*",
                    style & fixed        ? 'f'
                    : style & scientific ? 'e'
                                         : 'g',
                    style & showpoint);
  }

  ios& operator<<(bool value) {
    return style & boolalpha ? *this << (value ? "true" : "false") : *this << (int)value;
  }

  ios& operator<<(char c) { return __padded(&c, 1); }

  ios& operator<<(signed char c) { return *this << (char)c; }

  ios& operator<<(unsigned char c) { return *this << (char)c; }

  ios& operator<<(const char* value) { return __padded(value, strlen(value)); }

  ios& operator<<(const string& value) { return __padded(value.data(), value.size()); }

  ios& operator<<(const void* pointer) {
    return pointer ? __number(pointer, "", 'p', false) : *this << 0;
  }

  ios& operator<<(ios& (*manipulator)(ios&)) { return manipulator(*this); }

  ios& operator>>(ios& (*manipulator)(ios&)) { return manipulator(*this); }

  ios& operator<<(__Setting s) {
    if (s.kind == 'w') field = s.value;
    if (s.kind == 'p') digits = s.value;
    if (s.kind == 'f') padding = s.value;
    if (s.kind == '+') style |= s.value;
    if (s.kind == '-') style &= ~s.value;
    return *this;
  }

  int peek() {
    int c = failed                   ? EOF
            : file                   ? __peek()
            : position < text.size() ? (unsigned char)text[position]
                                     : EOF;
    ended |= c == EOF && !failed;
    return c;
  }

  int get() {
    int c = peek();
    if (c == EOF)
      failed = true;
    else if (file)
      getchar();
    else
      position++;
    return c;
  }

  ios& get(char& c) {
    int next = get();
    if (next != EOF) c = next;
    return *this;
  }

  ios& ignore(long n = 1, int stop = EOF) {
    while (n-- > 0 && peek() != EOF && get() != stop) {
    }
    return *this;
  }

  ios& __skip() {
    while (isspace(peek()))
      get();
    return *this;
  }

  bool __among(const char* set) { return peek() > 0 && strchr(set, peek()); }

  string __token(const char* signs, const char* body) {
    string token;
    failed |= __skip().peek() == EOF;
    while (__among(body) ||
           __among(signs) && (token.empty() || body[0] == '.' && tolower(token.back()) == 'e'))
      token += get();
    return token;
  }

  template <class T>
  ios& __parsed(T& value, const string& token, T parsed) {
    if (!failed) value = parsed;
    failed |= token.find_first_not_of("+-.eE") == string::npos;
    return *this;
  }

  ios& operator>>(double& value) {
    string token = __token("+-", ".0123456789eE");
    return __parsed(value, token, atof(token.c_str()));
  }

  ios& operator>>(float& value) {
    string token = __token("+-", ".0123456789eE");
    return __parsed(value, token, strtof(token.c_str(), NULL));
  }

  ios& operator>>(bool& value) {
    int n = value;
    *this >> n;
    value = n;
    return *this;
  }

  ios& operator>>(char& c) { return __skip().get(c); }

  ios& operator>>(string& word) {
    failed |= __skip().peek() == EOF;
    if (!failed) word.clear();
    while (peek() != EOF && !isspace(peek()))
      word += get();
    return *this;
  }

  ios& operator>>(char* buffer) {
    string word;
    if (*this >> word) strcpy(buffer, word.c_str());
    return *this;
  }
};

typedef ios ios_base, ostream, istream, iostream, stringstream, ostringstream, istringstream;
typedef long streamsize;
ios cin(stdin), cout(stdout), cerr(stderr), clog(stderr);

ios& getline(ios& in, string& line, char stop = '\n') {
  if (in.good()) line.clear();
  in.failed |= in.peek() == EOF;
  while (in.peek() != EOF && in.peek() != stop)
    line += in.get();
  return in.peek() == stop ? in.ignore() : in;
}

ios& endl(ios& out) { return out.put('\n'); }

ios& flush(ios& out) { return out; }

ios& ws(ios& in) { return in.__skip(); }

#define STYLE(name, set, mask) \
  ios& name(ios& s) {          \
    s.setf(set, ios::mask);    \
    return s;                  \
  }
#define CHOICE(name, mask) STYLE(name, ios::name, mask)
#define SWITCH(name) \
  CHOICE(name, name) \
  STYLE(no##name, 0, name)
CHOICE(fixed, floatfield)
CHOICE(scientific, floatfield)
STYLE(defaultfloat, 0, floatfield)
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
SWITCH(uppercase)

template <class T>
struct ostream_iterator {
  ios& out;
  const char* separator;

  ostream_iterator(ios& out, const char* separator = "") : out(out), separator(separator) {}

  void operator=(const T& value) { out << value << separator; }

  ostream_iterator& operator*() { return *this; }

  ostream_iterator& operator++() { return *this; }
};

} // namespace std
