// Conversions between strings and numbers.
#include <bits/string.h>

namespace std {

#define TO_STRING(T, format) \
  string to_string(T value) { return __formatted(format, value); }
TO_STRING(int, "%d")
TO_STRING(unsigned, "%u")
TO_STRING(long, "%ld")
TO_STRING(unsigned long, "%lu")
TO_STRING(long long, "%lld")
TO_STRING(unsigned long long, "%llu")
TO_STRING(float, "%f")
TO_STRING(double, "%f")
TO_STRING(long double, "%Lf")

template <class T, class Parse>
T __parsed(const char* caller, const string& text, size_t* used, Parse parse) {
  int old_error = errno;
  errno = 0;
  char* end;
  auto value = parse(text.c_str(), &end);
  bool is_too_large = errno == ERANGE || (sizeof(T) < sizeof value && T(value) != value);
  if (errno == 0) errno = old_error;
  if (end == text.c_str()) throw invalid_argument(caller);
  if (is_too_large) throw out_of_range(caller);
  if (used) *used = end - text.c_str();
  return value;
}

#define TO_INTEGER(T, name, parse)                                                               \
  T name(const string& text, size_t* used = nullptr, int base = 10) {                            \
    return __parsed<T>(#name, text, used,                                                        \
                       [base](const char* from, char** end) { return parse(from, end, base); }); \
  }
#define TO_FLOAT(T, name, parse)                                                       \
  T name(const string& text, size_t* used = nullptr) {                                 \
    return __parsed<T>(#name, text, used,                                              \
                       [](const char* from, char** end) { return parse(from, end); }); \
  }
TO_INTEGER(int, stoi, strtol)
TO_INTEGER(long, stol, strtol)
TO_INTEGER(long long, stoll, strtol)
TO_INTEGER(unsigned long, stoul, strtoul)
TO_INTEGER(unsigned long long, stoull, strtoul)
TO_FLOAT(float, stof, strtof)
TO_FLOAT(double, stod, strtod)
TO_FLOAT(long double, stold, strtold)

} // namespace std
