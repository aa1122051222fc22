// <system_error>, with the codes that threads give.

#include <stdexcept>
#include <string>

namespace std {

enum class errc {
  operation_not_permitted = EPERM,
  no_such_process = ESRCH,
  resource_unavailable_try_again = EAGAIN,
  device_or_resource_busy = EBUSY,
  invalid_argument = EINVAL,
  resource_deadlock_would_occur = EDEADLK,
  timed_out = ETIMEDOUT
};

template <class T>
struct is_error_code_enum : false_type {};

struct error_category {
  virtual ~error_category() {}

  virtual const char* name() const noexcept = 0;
  virtual string message(int code) const = 0;

  bool operator==(const error_category& other) const noexcept { return this == &other; }

  bool operator!=(const error_category& other) const noexcept { return this != &other; }
};

template <bool is_generic>
struct __errno_category : error_category {
  const char* name() const noexcept override { return is_generic ? "generic" : "system"; }

  string message(int code) const override { return strerror(code); }
};

const error_category& generic_category() noexcept {
  static const __errno_category<true> category;
  return category;
}

const error_category& system_category() noexcept {
  static const __errno_category<false> category;
  return category;
}

class error_code {
  int __value = 0;
  const error_category* __category = &system_category();

public:
  error_code() noexcept {}

  error_code(int value, const error_category& category) noexcept
      : __value(value), __category(&category) {}

  template <class Enum, class = enable_if_t<is_error_code_enum<Enum>::value>>
  error_code(Enum code) noexcept : error_code(make_error_code(code)) {}

  int value() const noexcept { return __value; }

  const error_category& category() const noexcept { return *__category; }

  string message() const { return __category->message(__value); }

  explicit operator bool() const noexcept { return __value != 0; }

  friend bool operator==(const error_code& a, const error_code& b) noexcept {
    return a.__value == b.__value && a.__category == b.__category;
  }

  friend bool operator!=(const error_code& a, const error_code& b) noexcept { return !(a == b); }

  friend bool operator==(const error_code& a, errc b) noexcept {
    bool is_errno = a.category() == generic_category() || a.category() == system_category();
    return is_errno && a.__value == (int)b;
  }

  friend bool operator!=(const error_code& a, errc b) noexcept { return !(a == b); }

  template <class Traits>
  friend basic_ostream<char, Traits>& operator<<(basic_ostream<char, Traits>& out,
                                                 const error_code& code) {
    return out << code.category().name() << ':' << code.value();
  }
};

error_code make_error_code(errc code) noexcept { return error_code((int)code, generic_category()); }

class system_error : public runtime_error {
  error_code __code;

public:
  system_error(error_code code) : runtime_error(code.message()), __code(code) {}

  system_error(error_code code, const string& what)
      : runtime_error(what + ": " + code.message()), __code(code) {}

  system_error(int value, const error_category& category)
      : system_error(error_code(value, category)) {}

  system_error(int value, const error_category& category, const string& what)
      : system_error(error_code(value, category), what) {}

  const error_code& code() const noexcept { return __code; }
};

} // namespace std
