// CUDA's types, and what kernels call.

#define VECTORS(name, T, pair, quad)                               \
  struct name##1 { T x; };                                         \
  struct alignas(pair) name##2 { T x, y; };                        \
  struct name##3 { T x, y, z; };                                   \
  struct alignas(quad) name##4 { T x, y, z, w; };                  \
  BOTH name##1 make_##name##1(T x) { return {x}; }                 \
  BOTH name##2 make_##name##2(T x, T y) { return {x, y}; }         \
  BOTH name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  BOTH name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
VECTORS(char, signed char, 2, 4)
VECTORS(uchar, unsigned char, 2, 4)
VECTORS(short, short, 4, 8)
VECTORS(ushort, unsigned short, 4, 8)
VECTORS(int, int, 8, 16)
VECTORS(uint, unsigned, 8, 16)
VECTORS(longlong, long long, 16, 16)
VECTORS(ulonglong, unsigned long long, 16, 16)
VECTORS(float, float, 8, 16)
VECTORS(double, double, 16, 16)

struct dim3 {
  unsigned x, y, z;

  BOTH dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}

  BOTH dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}

  BOTH operator uint3() const { return {x, y, z}; }
};

const int warpSize = 32;

__device__ void __syncthreads();
__device__ int __syncthreads_count(int);
__device__ int __syncthreads_and(int);
__device__ int __syncthreads_or(int);
__device__ void __syncwarp(unsigned mask = 0xffffffff);
__device__ void __threadfence();
__device__ void __threadfence_block();
__device__ void __threadfence_system();
__device__ unsigned __activemask();
__device__ unsigned __ballot_sync(unsigned mask, int);
__device__ int __any_sync(unsigned mask, int);
__device__ int __all_sync(unsigned mask, int);

__device__ unsigned __ballot(int p) { return __ballot_sync(__activemask(), p); }

__device__ int __any(int p) { return __any_sync(__activemask(), p); }

__device__ int __all(int p) { return __all_sync(__activemask(), p); }

__device__ long long clock64();

__device__ void __nanosleep(unsigned) {}

__device__ void __trap() { __assert_fail("__trap()"); }

#define SHUFFLE(T, name)                                                      \
  __device__ T name##_sync(unsigned mask, T value, int lane, int width = 32); \
  __device__ T name(T value, int lane, int width = 32) {                      \
    return name##_sync(__activemask(), value, lane, width);                   \
  }
#define SHUFFLES(T)       \
  SHUFFLE(T, __shfl)      \
  SHUFFLE(T, __shfl_up)   \
  SHUFFLE(T, __shfl_down) \
  SHUFFLE(T, __shfl_xor)
SHUFFLES(int)
SHUFFLES(unsigned)
SHUFFLES(long)
SHUFFLES(unsigned long)
SHUFFLES(long long)
SHUFFLES(unsigned long long)
SHUFFLES(float)
SHUFFLES(double)

#define ATOMIC(T, name) __device__ T atomic##name(T*, T);
#define ATOMICS(T) \
  ATOMIC(T, Add)   \
  ATOMIC(T, Exch)  \
  ATOMIC(T, Min)   \
  ATOMIC(T, Max)   \
  ATOMIC(T, And)   \
  ATOMIC(T, Or)    \
  ATOMIC(T, Xor)   \
  __device__ T atomicCAS(T*, T, T);
ATOMICS(int)
ATOMICS(unsigned)
ATOMICS(unsigned long long)
ATOMIC(int, Sub)
ATOMIC(unsigned, Sub)
ATOMIC(unsigned, Inc)
ATOMIC(unsigned, Dec)
ATOMIC(long long, Min)
ATOMIC(long long, Max)
ATOMIC(float, Add)
ATOMIC(float, Exch)
ATOMIC(double, Add)

template <class T>
__device__ T __ldg(const T* p) {
  return *p;
}
