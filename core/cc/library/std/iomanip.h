// <iomanip>.
#include <ostream>

// A manipulator that holds one value, and does `action` to a stream of either direction.
#define SETTING(name, T, action)                                             \
  struct __##name {                                                          \
    T value;                                                                 \
  };                                                                         \
  __##name name(T value) { return {value}; }                                 \
  template <class C>                                                         \
  basic_ostream<C>& operator<<(basic_ostream<C>& stream, __##name setting) { \
    action;                                                                  \
    return stream;                                                           \
  }                                                                          \
  template <class C>                                                         \
  basic_istream<C>& operator>>(basic_istream<C>& stream, __##name setting) { \
    action;                                                                  \
    return stream;                                                           \
  }

namespace std {

SETTING(setw, int, stream.__width = setting.value)
SETTING(setprecision, int, stream.__precision = setting.value)
SETTING(setfill, char, stream.__fill = setting.value)
SETTING(setiosflags, ios::fmtflags, stream.__flags |= setting.value)
SETTING(resetiosflags, ios::fmtflags, stream.__flags &= ~setting.value)
SETTING(setbase, int,
        stream.setf(setting.value == 8    ? ios::oct
                    : setting.value == 10 ? ios::dec
                    : setting.value == 16 ? ios::hex
                                          : 0,
                    ios::basefield))

template <class Text>
struct __quoted {
  Text text;
  char quote, escape;
};

__quoted<string_view> quoted(string_view text, char quote = '"', char escape = '\\') {
  return {text, quote, escape};
}

__quoted<string&> quoted(string& text, char quote = '"', char escape = '\\') {
  return {text, quote, escape};
}

template <class C, class Text>
basic_ostream<C>& operator<<(basic_ostream<C>& out, __quoted<Text> quoted) {
  string all(1, quoted.quote);
  for (char c : quoted.text) {
    if (c == quoted.quote || c == quoted.escape) all += quoted.escape;
    all += c;
  }
  return out << (all += quoted.quote);
}

template <class C>
basic_istream<C>& operator>>(basic_istream<C>& in, __quoted<string&> quoted) {
  char c;
  if (!(in >> c)) return in;
  if (c != quoted.quote) return in.putback(c) >> quoted.text;
  quoted.text.clear();
  while (in.get(c) && c != quoted.quote && (c != quoted.escape || in.get(c)))
    quoted.text += c;
  return in;
}

template <class Time>
struct __calendar_time {
  const Time* time;
  const char* format;
};

template <class Time>
__calendar_time<Time> put_time(const Time* time, const char* format) {
  return {time, format};
}

template <class C, class Time>
basic_ostream<C>& operator<<(basic_ostream<C>& out, __calendar_time<Time> when) {
  string text(32 * strlen(when.format) + 1, ' ');
  return out.write(text.data(), strftime(text.data(), text.size(), when.format, when.time));
}

} // namespace std
