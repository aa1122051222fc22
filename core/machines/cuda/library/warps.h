// The warp's matches and reductions, which are made of shuffles, and the atomics that name a scope.

// Each lane gets every lane's value in turn, and folds them.
#define OVER_LANES(mask, value, other)                                        \
  for (unsigned rest = __ballot_sync(mask, 1) & mask; rest; rest &= rest - 1) \
    if (auto other = __shfl_sync(mask, value, __ffs(rest) - 1); true)

#define WARP_REDUCTION(T, name, start, folded)      \
  __device__ T name(unsigned mask, T value) {       \
    T result = start;                               \
    OVER_LANES(mask, value, other) result = folded; \
    return result;                                  \
  }
WARP_REDUCTION(unsigned, __reduce_add_sync, 0, result + other)
WARP_REDUCTION(int, __reduce_add_sync, 0, (unsigned)result + other)
WARP_REDUCTION(unsigned, __reduce_min_sync, value, other < result ? other : result)
WARP_REDUCTION(int, __reduce_min_sync, value, other < result ? other : result)
WARP_REDUCTION(unsigned, __reduce_max_sync, value, other > result ? other : result)
WARP_REDUCTION(int, __reduce_max_sync, value, other > result ? other : result)
WARP_REDUCTION(unsigned, __reduce_and_sync, value, result& other)
WARP_REDUCTION(unsigned, __reduce_or_sync, 0, result | other)
WARP_REDUCTION(unsigned, __reduce_xor_sync, 0, result ^ other)

template <class T>
__device__ unsigned __match_any_sync(unsigned mask, T value) {
  unsigned same = 0;
  OVER_LANES(mask, value, other) same |= other == value ? rest & -rest : 0;
  return same;
}

// Floats match by their bits.
__device__ unsigned __match_any_sync(unsigned mask, float value) {
  return __match_any_sync(mask, __float_as_int(value));
}

__device__ unsigned __match_any_sync(unsigned mask, double value) {
  return __match_any_sync(mask, __double_as_longlong(value));
}

template <class T>
__device__ unsigned __match_all_sync(unsigned mask, T value, int* all_same) {
  unsigned present = __ballot_sync(mask, 1) & mask;
  *all_same = __match_any_sync(mask, value) == present;
  return *all_same ? mask : 0;
}

#define SCOPED_ATOMIC(name, scope)                         \
  template <class T, class... Values>                      \
  __device__ T name##scope(T* address, Values... values) { \
    return name(address, (T)values...);                    \
  }
#define SCOPED_ATOMICS(name) SCOPED_ATOMIC(name, _block) SCOPED_ATOMIC(name, _system)
SCOPED_ATOMICS(atomicAdd)
SCOPED_ATOMICS(atomicSub)
SCOPED_ATOMICS(atomicExch)
SCOPED_ATOMICS(atomicMin)
SCOPED_ATOMICS(atomicMax)
SCOPED_ATOMICS(atomicInc)
SCOPED_ATOMICS(atomicDec)
SCOPED_ATOMICS(atomicAnd)
SCOPED_ATOMICS(atomicOr)
SCOPED_ATOMICS(atomicXor)
SCOPED_ATOMICS(atomicCAS)
