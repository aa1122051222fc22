// Atomic operations: gcc's builtins, and what `_Atomic T` stands for. No other thread runs between
// the two calls that bracket an access.

enum { __LOADS, __STORES, __UPDATES };

void __runtime_begin_access(const volatile void* at, int effect, int order);
void __runtime_begin_count(const volatile void* at, int effect, int order);
void __runtime_end_access(const volatile void* at, int effect, int order);
void __runtime_fence(int order);

// A parameter of this type takes no part in deduction, so its argument is converted.
template <class T>
struct __operand_of {
  typedef T type;
};

#define __OPERAND typename __operand_of<T>::type

template <class T>
T __atomic_load_n(const volatile T* at, int order) {
  __runtime_begin_access(at, __LOADS, order);
  T value = *(T*)at;
  __runtime_end_access(at, __LOADS, order);
  return value;
}

template <class T>
void __atomic_store_n(volatile T* at, __OPERAND value, int order) {
  __runtime_begin_access(at, __STORES, order);
  *(T*)at = value;
  __runtime_end_access(at, __STORES, order);
}

template <class T>
T __atomic_exchange_n(volatile T* at, __OPERAND value, int order) {
  __runtime_begin_access(at, __UPDATES, order);
  T old = *(T*)at;
  *(T*)at = value;
  __runtime_end_access(at, __UPDATES, order);
  return old;
}

template <class T>
bool __have_same_bits(const T* a, const T* b) {
  if (sizeof(T) == sizeof(int)) return *(const int*)a == *(const int*)b;
  if (sizeof(T) == sizeof(long)) return *(const long*)a == *(const long*)b;
  return memcmp(a, b, sizeof(T)) == 0;
}

// As on x86, a weak one never fails without cause.
template <class T>
bool __atomic_compare_exchange_n(volatile T* at, __OPERAND* expected, __OPERAND value, bool,
                                 int success, int failure) {
  __runtime_begin_access(at, __LOADS, failure);
  if (__have_same_bits((T*)at, expected)) {
    *(T*)at = value;
    __runtime_end_access(at, __UPDATES, success);
    return true;
  }
  T old = *(T*)at;
  __runtime_end_access(at, __LOADS, failure);
  *expected = old;
  return false;
}

template <class T>
void __atomic_load(const volatile T* at, __OPERAND* result, int order) {
  *result = __atomic_load_n(at, order);
}

template <class T>
void __atomic_store(volatile T* at, const __OPERAND* value, int order) {
  __atomic_store_n(at, *value, order);
}

template <class T>
void __atomic_exchange(volatile T* at, const __OPERAND* value, __OPERAND* result, int order) {
  *result = __atomic_exchange_n(at, *value, order);
}

template <class T>
bool __atomic_compare_exchange(volatile T* at, __OPERAND* expected, const __OPERAND* value,
                               bool weak, int success, int failure) {
  return __atomic_compare_exchange_n(at, expected, *value, weak, success, failure);
}

// The sums are unsigned, since these wrap round. They move a pointer by bytes.
#define __UPDATE(name, result)                                                    \
  template <class T>                                                              \
  T __atomic_fetch_##name(volatile T* at, unsigned long operand, int order) {     \
    __runtime_begin_access(at, __UPDATES, order);                                 \
    unsigned long old = (unsigned long)*(T*)at;                                   \
    *(T*)at = (T)(result);                                                        \
    __runtime_end_access(at, __UPDATES, order);                                   \
    return (T)old;                                                                \
  }                                                                               \
  template <class T>                                                              \
  T __atomic_##name##_fetch(volatile T* at, unsigned long operand, int order) {   \
    unsigned long old = (unsigned long)__atomic_fetch_##name(at, operand, order); \
    return (T)(result);                                                           \
  }                                                                               \
  template <class T>                                                              \
  T __sync_fetch_and_##name(volatile T* at, unsigned long operand) {              \
    return __atomic_fetch_##name(at, operand, __ATOMIC_SEQ_CST);                  \
  }                                                                               \
  template <class T>                                                              \
  T __sync_##name##_and_fetch(volatile T* at, unsigned long operand) {            \
    return __atomic_##name##_fetch(at, operand, __ATOMIC_SEQ_CST);                \
  }
__UPDATE(add, old + operand)
__UPDATE(sub, old - operand)
__UPDATE(and, (old & operand))
__UPDATE(or, old | operand)
__UPDATE(xor, old ^ operand)
__UPDATE(nand, ~(old& operand))
#undef __UPDATE

bool __atomic_test_and_set(volatile void* at, int order) {
  return __atomic_exchange_n((volatile char*)at, 1, order);
}

void __atomic_clear(volatile void* at, int order) {
  __atomic_store_n((volatile char*)at, 0, order);
}

void __atomic_thread_fence(int order) { __runtime_fence(order); }

void __atomic_signal_fence(int) {}

constexpr bool __atomic_always_lock_free(size_t size, const volatile void*) {
  return size == 1 || size == 2 || size == 4 || size == 8;
}

bool __atomic_is_lock_free(size_t size, const volatile void* at) {
  return __atomic_always_lock_free(size, at);
}

template <class T>
T __sync_val_compare_and_swap(volatile T* at, __OPERAND expected, __OPERAND value) {
  __runtime_begin_access(at, __LOADS, __ATOMIC_SEQ_CST);
  T old = *(T*)at;
  if (old == expected) *(T*)at = value;
  __runtime_end_access(at, old == expected ? __UPDATES : __LOADS, __ATOMIC_SEQ_CST);
  return old;
}

template <class T>
bool __sync_bool_compare_and_swap(volatile T* at, __OPERAND expected, __OPERAND value) {
  return __sync_val_compare_and_swap(at, expected, value) == expected;
}

template <class T>
T __sync_lock_test_and_set(volatile T* at, __OPERAND value) {
  return __atomic_exchange_n(at, value, __ATOMIC_ACQUIRE);
}

template <class T>
void __sync_lock_release(volatile T* at) {
  __atomic_store_n(at, T(), __ATOMIC_RELEASE);
}

void __sync_synchronize() { __runtime_fence(__ATOMIC_SEQ_CST); }

// Changes the count of a shared_ptr, and returns the old one. Only letting go orders anything: the
// last owner must come after the others.
long __shared_count_add(long* count, long more) {
  int order = more < 0 ? __ATOMIC_ACQ_REL : __ATOMIC_RELAXED;
  __runtime_begin_count(count, __UPDATES, order);
  long old = *count;
  *count = old + more;
  __runtime_end_access(count, __UPDATES, order);
  return old;
}

// C's `_Atomic T`. Its operators are all sequentially consistent.
template <class T>
struct __atomic {
  T __value;

  __atomic() = default;

  constexpr __atomic(T value) : __value(value) {}

  operator T() const volatile { return __atomic_load_n(&__value, __ATOMIC_SEQ_CST); }

  T operator->() const volatile { return __atomic_load_n(&__value, __ATOMIC_SEQ_CST); }

  T operator=(T value) volatile {
    __atomic_store_n(&__value, value, __ATOMIC_SEQ_CST);
    return value;
  }

#define __COMPOUND(assignment)                                     \
  template <class U>                                               \
  T operator assignment(U written) volatile {                      \
    auto operand = +written;                                       \
    __runtime_begin_access(&__value, __UPDATES, __ATOMIC_SEQ_CST); \
    T result = *(T*)&__value assignment operand;                   \
    __runtime_end_access(&__value, __UPDATES, __ATOMIC_SEQ_CST);   \
    return result;                                                 \
  }
  __COMPOUND(+=)
  __COMPOUND(-=)
  __COMPOUND(*=)
  __COMPOUND(/=)
  __COMPOUND(%=)
  __COMPOUND(&=)
  __COMPOUND(|=)
  __COMPOUND(^=)
  __COMPOUND(<<=)
  __COMPOUND(>>=)
#undef __COMPOUND

  T operator++() volatile { return *this += 1; }

  T operator--() volatile { return *this -= 1; }

  T operator++(int) volatile { return __add_later(1); }

  T operator--(int) volatile { return __add_later(-1); }

  T __add_later(int more) volatile {
    __runtime_begin_access(&__value, __UPDATES, __ATOMIC_SEQ_CST);
    T old = *(T*)&__value;
    *(T*)&__value = old + more;
    __runtime_end_access(&__value, __UPDATES, __ATOMIC_SEQ_CST);
    return old;
  }
};
