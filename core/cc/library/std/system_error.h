// <system_error>.
#include <errno.h>
#include <bits/string.h>

namespace std {

enum class errc {
  operation_not_permitted = EPERM,
  no_such_file_or_directory = ENOENT,
  no_such_process = ESRCH,
  interrupted = EINTR,
  io_error = EIO,
  bad_file_descriptor = EBADF,
  resource_unavailable_try_again = EAGAIN,
  not_enough_memory = ENOMEM,
  permission_denied = EACCES,
  device_or_resource_busy = EBUSY,
  file_exists = EEXIST,
  invalid_argument = EINVAL,
  argument_out_of_domain = EDOM,
  result_out_of_range = ERANGE,
  resource_deadlock_would_occur = EDEADLK,
  value_too_large = EOVERFLOW,
  not_supported = ENOTSUP,
  timed_out = ETIMEDOUT,
  operation_canceled = ECANCELED
};

class error_category {
public:
  constexpr error_category() noexcept {}

  error_category(const error_category&) = delete;

  virtual ~error_category() {}

  virtual const char* name() const noexcept = 0;
  virtual string message(int code) const = 0;

  bool operator==(const error_category& other) const noexcept { return this == &other; }

  bool operator!=(const error_category& other) const noexcept { return this != &other; }
};

template <bool IsSystem>
struct __errno_category : error_category {
  const char* name() const noexcept override { return IsSystem ? "system" : "generic"; }

  string message(int code) const override { return strerror(code); }
};

const error_category& generic_category() noexcept {
  static __errno_category<false> category;
  return category;
}

const error_category& system_category() noexcept {
  static __errno_category<true> category;
  return category;
}

template <class T>
struct is_error_code_enum : false_type {};

class error_code {
  int number;
  const error_category* kind;

public:
  error_code() noexcept : error_code(0, system_category()) {}

  error_code(int number, const error_category& kind) noexcept : number(number), kind(&kind) {}

  template <class E, __when<is_error_code_enum<E>::value> = 0>
  error_code(E code) noexcept : error_code(make_error_code(code)) {}

  void assign(int value, const error_category& category) noexcept {
    *this = error_code(value, category);
  }

  void clear() noexcept { *this = error_code(); }

  int value() const noexcept { return number; }

  const error_category& category() const noexcept { return *kind; }

  string message() const { return kind->message(number); }

  explicit operator bool() const noexcept { return number != 0; }

  friend bool operator==(const error_code& a, const error_code& b) noexcept {
    return a.number == b.number && a.kind == b.kind;
  }

  friend bool operator!=(const error_code& a, const error_code& b) noexcept { return !(a == b); }

  friend bool operator==(const error_code& a, errc b) noexcept {
    return a.number == int(b) && (*a.kind == generic_category() || *a.kind == system_category());
  }

  friend bool operator!=(const error_code& a, errc b) noexcept { return !(a == b); }

  template <class C>
  friend basic_ostream<C>& operator<<(basic_ostream<C>& out, const error_code& code) {
    return out << code.kind->name() << ':' << code.number;
  }
};

error_code make_error_code(errc code) noexcept { return error_code(int(code), generic_category()); }

class system_error : public runtime_error {
  error_code __code;

public:
  system_error(error_code code) : runtime_error(code.message()), __code(code) {}

  system_error(error_code code, const string& context)
      : runtime_error(context + ": " + code.message()), __code(code) {}

  system_error(int number, const error_category& kind) : system_error(error_code(number, kind)) {}

  system_error(int number, const error_category& kind, const string& context)
      : system_error(error_code(number, kind), context) {}

  const error_code& code() const noexcept { return __code; }
};

} // namespace std
