// <any>.
#include <utility>

namespace std {

struct bad_any_cast : bad_cast {
  const char* what() const noexcept override { return "bad any_cast"; }
};

class any {
  struct Content {
    virtual ~Content() {}

    virtual Content* clone() const = 0;
    virtual const type_info& type() const = 0;
  };

  template <class T>
  struct Holder final : Content {
    T value;

    template <class... A>
    Holder(in_place_t, A&&... arguments) : value(std::forward<A>(arguments)...) {}

    Content* clone() const override { return new Holder(in_place, value); }

    const type_info& type() const override { return typeid(T); }
  };

  Content* __content = nullptr;

public:
  any() noexcept {}

  any(const any& other) : __content(other.__content ? other.__content->clone() : nullptr) {}

  any(any&& other) noexcept { swap(other); }

  template <class T, __when<!__is_same(decay_t<T>, any)> = 0>
  any(T&& value) {
    emplace<T>(std::forward<T>(value));
  }

  template <class T, class... A>
  explicit any(in_place_type_t<T>, A&&... arguments) {
    emplace<T>(std::forward<A>(arguments)...);
  }

  ~any() { delete __content; }

  any& operator=(any other) noexcept {
    swap(other);
    return *this;
  }

  template <class T, class... A>
  decay_t<T>& emplace(A&&... arguments) {
    reset();
    auto* holder = new Holder<decay_t<T>>(in_place, std::forward<A>(arguments)...);
    __content = holder;
    return holder->value;
  }

  void reset() noexcept { delete std::exchange(__content, nullptr); }

  void swap(any& other) noexcept { std::swap(__content, other.__content); }

  bool has_value() const noexcept { return __content; }

  const type_info& type() const noexcept { return __content ? __content->type() : typeid(void); }

  template <class T>
  T* __find() const {
    return type() == typeid(T)
               ? __builtin_addressof(static_cast<Holder<remove_cv_t<T>>*>(__content)->value)
               : nullptr;
  }

  template <class T>
  T& __get() const {
    T* found = __find<T>();
    if (!found) throw bad_any_cast();
    return *found;
  }
};

template <class T, class... A>
any make_any(A&&... arguments) {
  return any(in_place_type<T>, std::forward<A>(arguments)...);
}

template <class T>
T* any_cast(any* from) noexcept {
  return from ? from->__find<T>() : nullptr;
}

template <class T>
const T* any_cast(const any* from) noexcept {
  return from ? from->__find<T>() : nullptr;
}

template <class T>
T any_cast(any& from) {
  return static_cast<T>(from.__get<__bare<T>>());
}

template <class T>
T any_cast(const any& from) {
  return static_cast<T>(from.__get<const __bare<T>>());
}

template <class T>
T any_cast(any&& from) {
  return static_cast<T>(std::move(from.__get<__bare<T>>()));
}

} // namespace std
