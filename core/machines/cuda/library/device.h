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

__device__ int __popc(unsigned);
__device__ int __popcll(unsigned long long);
__device__ int __clz(int);
__device__ int __clzll(long long);
__device__ int __ffs(int);
__device__ int __ffsll(long long);
__device__ unsigned __brev(unsigned);
__device__ int __float_as_int(float);
__device__ unsigned __float_as_uint(float);
__device__ float __int_as_float(int);
__device__ float __uint_as_float(unsigned);
__device__ long long __double_as_longlong(double);
__device__ double __longlong_as_double(long long);

__device__ int __mul24(int a, int b) { return (a << 8 >> 8) * (b << 8 >> 8); }

__device__ unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }

__device__ unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long)a * b >> 32; }

__device__ int __float2int_rn(float x) { return rint(x); }

__device__ int __float2int_rz(float x) { return x; }

__device__ int __float2int_rd(float x) { return floor(x); }

__device__ int __float2int_ru(float x) { return ceil(x); }

__device__ float __int2float_rn(int x) { return x; }

template <class T>
__device__ T __ldg(const T* p) {
  return *p;
}

// The fast forms are as exact here as the slow ones.
__device__ float __sinf(float), __cosf(float), __tanf(float), __expf(float), __exp10f(float),
    __logf(float), __log2f(float), __log10f(float);

__device__ float __powf(float x, float y) { return x < 0 ? NAN : powf(x, y); }

__device__ void __sincosf(float x, float* s, float* c) { sincosf(x, s, c); }

__device__ float __fdividef(float a, float b) { return a / b; }

__device__ float __fadd_rn(float a, float b) { return a + b; }

__device__ float __fsub_rn(float a, float b) { return a - b; }

__device__ float __fmul_rn(float a, float b) { return a * b; }

__device__ float __fdiv_rn(float a, float b) { return a / b; }

__device__ float __frcp_rn(float x) { return 1 / x; }

__device__ float __fsqrt_rn(float x) { return sqrt(x); }

__device__ float __fmaf_rn(float a, float b, float c) { return fma(a, b, c); }

__device__ float __saturatef(float x) { return fmin(fmax(x, 0.0f), 1.0f); }
