// The classes of <atomic>, in the namespace that atomic.h opened.

#define __ORDER memory_order order = memory_order_seq_cst

template <class T>
struct __atomic_object {
  static_assert(__is_trivially_copyable(T), "std::atomic requires a trivially copyable type");
  typedef T value_type;
  static constexpr bool is_always_lock_free = __atomic_always_lock_free(sizeof(T), nullptr);
  T __value;

  __atomic_object() = default;
  __atomic_object(const __atomic_object&) = delete;

  constexpr __atomic_object(T value) noexcept : __value(value) {}

  bool is_lock_free() const volatile noexcept { return is_always_lock_free; }

  T load(__ORDER) const volatile noexcept { return __atomic_load_n(&__value, order); }

  operator T() const volatile noexcept { return __atomic_load_n(&__value, __ATOMIC_SEQ_CST); }

  void store(T value, __ORDER) volatile noexcept { __atomic_store_n(&__value, value, order); }

  T exchange(T value, __ORDER) volatile noexcept {
    return __atomic_exchange_n(&__value, value, order);
  }

#define __COMPARE(name)                                                                           \
  bool name(T& expected, T value, memory_order success, memory_order failure) volatile noexcept { \
    return __atomic_compare_exchange_n(&__value, &expected, value, false, success, failure);      \
  }                                                                                               \
  bool name(T& expected, T value, __ORDER) volatile noexcept {                                    \
    int failure = order == memory_order_release ? memory_order_relaxed : order;                   \
    return __atomic_compare_exchange_n(&__value, &expected, value, false, order, failure);        \
  }
  __COMPARE(compare_exchange_strong)
  __COMPARE(compare_exchange_weak)
#undef __COMPARE
};

#define __UPDATE(name, assignment, Operand, operand)                           \
  T fetch_##name(Operand value, __ORDER) volatile noexcept {                   \
    return __atomic_fetch_##name(&this->__value, operand, order);              \
  }                                                                            \
  T operator assignment(Operand value) volatile noexcept {                     \
    return __atomic_##name##_fetch(&this->__value, operand, __ATOMIC_SEQ_CST); \
  }

// What integers and pointers have.
template <class T, class Difference>
struct __atomic_counter : __atomic_object<T> {
  typedef Difference difference_type;

  __atomic_counter() = default;

  constexpr __atomic_counter(T value) noexcept : __atomic_object<T>(value) {}

  __UPDATE(add, +=, Difference, value* __stride<T>)
  __UPDATE(sub, -=, Difference, value* __stride<T>)

  T operator++() volatile noexcept { return *this += 1; }

  T operator--() volatile noexcept { return *this -= 1; }

  T operator++(int) volatile noexcept { return fetch_add(1); }

  T operator--(int) volatile noexcept { return fetch_sub(1); }
};

template <class T>
struct __atomic_integer : __atomic_counter<T, T> {
  __atomic_integer() = default;

  constexpr __atomic_integer(T value) noexcept : __atomic_counter<T, T>(value) {}

  __UPDATE(and, &=, T, value)
  __UPDATE(or, |=, T, value)
  __UPDATE(xor, ^=, T, value)
};

#undef __UPDATE

template <class T>
using __atomic_base = conditional_t<is_pointer<T>::value, __atomic_counter<T, ptrdiff_t>,
                                    conditional_t<is_integral<T>::value && !__is_same(T, bool),
                                                  __atomic_integer<T>, __atomic_object<T>>>;

template <class T>
struct atomic : __atomic_base<T> {
  atomic() = default;
  atomic(const atomic&) = delete;
  atomic& operator=(const atomic&) = delete;
  atomic& operator=(const atomic&) volatile = delete;

  constexpr atomic(T value) noexcept : __atomic_base<T>(value) {}

  T operator=(T value) noexcept {
    __atomic_store_n(&this->__value, value, __ATOMIC_SEQ_CST);
    return value;
  }

  T operator=(T value) volatile noexcept { return const_cast<atomic&>(*this) = value; }
};

struct atomic_flag {
  bool __value;

  atomic_flag() = default;
  atomic_flag(const atomic_flag&) = delete;
  atomic_flag& operator=(const atomic_flag&) = delete;

  constexpr atomic_flag(bool value) noexcept : __value(value) {}

  bool test_and_set(__ORDER) volatile noexcept { return __atomic_test_and_set(this, order); }

  void clear(__ORDER) volatile noexcept { __atomic_clear(this, order); }
};

#undef __ORDER

} // namespace std
