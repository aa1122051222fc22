// <stdexcept>. It does not need <string>, so containers can throw without it.
#include <bits/traits.h>
#include <iosfwd>

namespace std {

// An exception that owns a copy of its text.
class __explained : public exception {
  char* text;

  static char* __copy(const char* from) {
    size_t size = strlen(from) + 1;
    return (char*)memcpy(malloc(size), from, size);
  }

public:
  explicit __explained(const char* from) : text(__copy(from)) {}

  __explained(const __explained& other) noexcept : text(__copy(other.text)) {}

  __explained& operator=(const __explained& other) noexcept {
    char* old = text;
    text = __copy(other.text);
    free(old);
    return *this;
  }

  ~__explained() override { free(text); }

  const char* what() const noexcept override { return text; }
};

#define EXPLAINED_ERROR(Name, Base)                                                               \
  struct Name : Base {                                                                            \
    explicit Name(const char* text) : Base(text) {}                                               \
    template <class C = char>                                                                     \
    explicit Name(const basic_string<typename __identity<C>::type>& text) : Base(text.c_str()) {} \
  }
EXPLAINED_ERROR(logic_error, __explained);
EXPLAINED_ERROR(domain_error, logic_error);
EXPLAINED_ERROR(invalid_argument, logic_error);
EXPLAINED_ERROR(length_error, logic_error);
EXPLAINED_ERROR(out_of_range, logic_error);
EXPLAINED_ERROR(runtime_error, __explained);
EXPLAINED_ERROR(range_error, runtime_error);
EXPLAINED_ERROR(overflow_error, runtime_error);
EXPLAINED_ERROR(underflow_error, runtime_error);

#define PLAIN_ERROR(Name, text)                                 \
  struct Name : exception {                                     \
    const char* what() const noexcept override { return text; } \
  }

// Throws out_of_range, in the words of gcc's library.
[[noreturn]] void __out_of_range(const char* subject, size_t index, const char* relation,
                                 size_t size) {
  char text[160];
  snprintf(text, sizeof text, "%s (which is %lu)%s (which is %lu)", subject, index, relation, size);
  throw out_of_range(text);
}

} // namespace std
