// What <stdatomic.h> and <atomic> have in common. Each defines __ATOMIC as its class template,
// whose one member is __value, and reads this in its own namespace.

enum memory_order {
  memory_order_relaxed,
  memory_order_consume,
  memory_order_acquire,
  memory_order_release,
  memory_order_acq_rel,
  memory_order_seq_cst
};

typedef __ATOMIC<bool> atomic_bool;
typedef __ATOMIC<char> atomic_char;
typedef __ATOMIC<signed char> atomic_schar, atomic_int8_t, atomic_int_least8_t, atomic_int_fast8_t;
typedef __ATOMIC<unsigned char> atomic_uchar, atomic_uint8_t, atomic_uint_least8_t,
    atomic_uint_fast8_t;
typedef __ATOMIC<short> atomic_short, atomic_int16_t, atomic_int_least16_t;
typedef __ATOMIC<unsigned short> atomic_ushort, atomic_uint16_t, atomic_uint_least16_t;
typedef __ATOMIC<int> atomic_int, atomic_int32_t, atomic_int_least32_t;
typedef __ATOMIC<unsigned> atomic_uint, atomic_uint32_t, atomic_uint_least32_t;
typedef __ATOMIC<long> atomic_long, atomic_int64_t, atomic_int_least64_t, atomic_int_fast16_t,
    atomic_int_fast32_t, atomic_int_fast64_t, atomic_intptr_t, atomic_ptrdiff_t, atomic_intmax_t;
typedef __ATOMIC<unsigned long> atomic_ulong, atomic_uint64_t, atomic_uint_least64_t,
    atomic_uint_fast16_t, atomic_uint_fast32_t, atomic_uint_fast64_t, atomic_uintptr_t,
    atomic_size_t, atomic_uintmax_t;
typedef __ATOMIC<long long> atomic_llong;
typedef __ATOMIC<unsigned long long> atomic_ullong;

// This one is a plain store.
template <class T>
void atomic_init(volatile __ATOMIC<T>* object, __OPERAND value) {
  *(T*)&object->__value = value;
}

template <class T>
bool atomic_is_lock_free(const volatile __ATOMIC<T>* object) {
  return __atomic_is_lock_free(sizeof(T), object);
}

template <class T>
T atomic_load_explicit(const volatile __ATOMIC<T>* object, memory_order order) {
  return __atomic_load_n(&object->__value, order);
}

template <class T>
T atomic_load(const volatile __ATOMIC<T>* object) {
  return __atomic_load_n(&object->__value, __ATOMIC_SEQ_CST);
}

#define __WRITE(Result, name, builtin, Operand, operand)                                    \
  template <class T>                                                                        \
  Result name##_explicit(volatile __ATOMIC<T>* object, Operand value, memory_order order) { \
    return builtin(&object->__value, operand, order);                                       \
  }                                                                                         \
  template <class T>                                                                        \
  Result name(volatile __ATOMIC<T>* object, Operand value) {                                \
    return builtin(&object->__value, operand, __ATOMIC_SEQ_CST);                            \
  }
__WRITE(void, atomic_store, __atomic_store_n, __OPERAND, value)
__WRITE(T, atomic_exchange, __atomic_exchange_n, __OPERAND, value)
__WRITE(T, atomic_fetch_add, __atomic_fetch_add, unsigned long, __STRIDE(value))
__WRITE(T, atomic_fetch_sub, __atomic_fetch_sub, unsigned long, __STRIDE(value))
__WRITE(T, atomic_fetch_and, __atomic_fetch_and, unsigned long, value)
__WRITE(T, atomic_fetch_or, __atomic_fetch_or, unsigned long, value)
__WRITE(T, atomic_fetch_xor, __atomic_fetch_xor, unsigned long, value)
#undef __WRITE

#define __COMPARE(name)                                                                            \
  template <class T>                                                                               \
  bool name##_explicit(volatile __ATOMIC<T>* object, __OPERAND* expected, __OPERAND value,         \
                       memory_order success, memory_order failure) {                               \
    return __atomic_compare_exchange_n(&object->__value, expected, value, false, success,          \
                                       failure);                                                   \
  }                                                                                                \
  template <class T>                                                                               \
  bool name(volatile __ATOMIC<T>* object, __OPERAND* expected, __OPERAND value) {                  \
    return __atomic_compare_exchange_n(&object->__value, expected, value, false, __ATOMIC_SEQ_CST, \
                                       __ATOMIC_SEQ_CST);                                          \
  }
__COMPARE(atomic_compare_exchange_strong)
__COMPARE(atomic_compare_exchange_weak)
#undef __COMPARE

struct atomic_flag;

bool atomic_flag_test_and_set_explicit(volatile atomic_flag* flag, memory_order order) {
  return __atomic_test_and_set(flag, order);
}

bool atomic_flag_test_and_set(volatile atomic_flag* flag) {
  return __atomic_test_and_set(flag, __ATOMIC_SEQ_CST);
}

void atomic_flag_clear_explicit(volatile atomic_flag* flag, memory_order order) {
  __atomic_clear(flag, order);
}

void atomic_flag_clear(volatile atomic_flag* flag) { __atomic_clear(flag, __ATOMIC_SEQ_CST); }

void atomic_thread_fence(memory_order order) { __runtime_fence(order); }

void atomic_signal_fence(memory_order) {}

template <class T>
T kill_dependency(T value) {
  return value;
}

#undef __ATOMIC
#undef __STRIDE
