// What CUDA adds to <math.h>, and the GPU's own arithmetic.

#include <math.h>

// The machine provides those that have no body. A mixed pair of integers is compared as unsigned.
#define EXTREMES(R, A, B) \
  BOTH R min(A, B);       \
  BOTH R max(A, B);
#define INTEGER_EXTREMES(T)                    \
  EXTREMES(T, T, T)                            \
  EXTREMES(unsigned T, unsigned T, unsigned T) \
  EXTREMES(unsigned T, T, unsigned T)          \
  EXTREMES(unsigned T, unsigned T, T)
INTEGER_EXTREMES(int)
INTEGER_EXTREMES(long)
INTEGER_EXTREMES(long long)
EXTREMES(float, float, float)
EXTREMES(double, double, double)
#undef EXTREMES
#undef INTEGER_EXTREMES

#define OTHER_EXTREMES(name)                                                      \
  BOTH double name(float a, double b) { return name((double)a, b); }              \
  BOTH double name(double a, float b) { return name(a, (double)b); }              \
  BOTH unsigned u##name(unsigned a, unsigned b) { return name(a, b); }            \
  BOTH long long ll##name(long long a, long long b) { return name(a, b); }        \
  BOTH unsigned long long ull##name(unsigned long long a, unsigned long long b) { \
    return name(a, b);                                                            \
  }
OTHER_EXTREMES(min)
OTHER_EXTREMES(max)
#undef OTHER_EXTREMES

BOTH double rsqrt(double);
BOTH float rsqrt(float);
BOTH float rsqrtf(float);
BOTH float exp10(float);

BOTH void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }

// Whole turns are taken off first, which is exact.
BOTH double sinpi(double x) {
  double whole = rint(x), sine = sin(M_PI * (x - whole));
  if (x == whole) return 0 * x;
  return fmod(whole, 2.0) == 0 ? sine : -sine;
}

BOTH double cospi(double x) {
  double part = fabs(remainder(x, 2.0));
  return part < 0.25 ? cos(M_PI * part) : sin(M_PI * (0.5 - part));
}

BOTH double rcbrt(double x) { return 1 / cbrt(x); }

BOTH double normcdf(double x) { return erfc(-x * M_SQRT1_2) / 2; }

#define IN_SINGLE(name)                                   \
  BOTH float name##f(float x) { return name((double)x); } \
  BOTH float name(float x) { return name((double)x); }
IN_SINGLE(sinpi)
IN_SINGLE(cospi)
IN_SINGLE(rcbrt)
IN_SINGLE(normcdf)
#undef IN_SINGLE

BOTH void sincospi(double x, double* sine, double* cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}

BOTH void sincospif(float x, float* sine, float* cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}

__device__ float rhypotf(float x, float y) { return 1 / hypot((double)x, (double)y); }

__device__ double norm3d(double x, double y, double z) { return hypot(hypot(x, y), z); }

__device__ float norm3df(float x, float y, float z) { return norm3d(x, y, z); }

__device__ float rnorm3df(float x, float y, float z) { return 1 / norm3d(x, y, z); }

__device__ float fdividef(float a, float b) { return a / b; }

// The fast forms are as exact here as the slow ones.
__device__ float __sinf(float), __cosf(float), __tanf(float), __expf(float), __exp10f(float),
    __logf(float), __log2f(float), __log10f(float);

__device__ float __powf(float x, float y) { return x < 0 ? NAN : powf(x, y); }

__device__ void __sincosf(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }

__device__ float __fdividef(float a, float b) { return a / b; }

__device__ float __saturatef(float x) { return fminf(fmaxf(x, 0.0f), 1.0f); }

// The library's operations are never fused.
#define ROUNDED(T, letter)                                    \
  __device__ T __##letter##add_rn(T a, T b) { return a + b; } \
  __device__ T __##letter##sub_rn(T a, T b) { return a - b; } \
  __device__ T __##letter##mul_rn(T a, T b) { return a * b; } \
  __device__ T __##letter##div_rn(T a, T b) { return a / b; } \
  __device__ T __##letter##rcp_rn(T x) { return 1 / x; }      \
  __device__ T __##letter##sqrt_rn(T x) { return sqrt(x); }
ROUNDED(float, f)
ROUNDED(double, d)
#undef ROUNDED

__device__ float __frsqrt_rn(float x) { return rsqrtf(x); }

__device__ float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }

__device__ double __fma_rn(double a, double b, double c) { return fma(a, b, c); }

#define CONVERSIONS(F, I, word)                              \
  __device__ I __##F##2##word##_rn(F x) { return rint(x); }  \
  __device__ I __##F##2##word##_rz(F x) { return x; }        \
  __device__ I __##F##2##word##_rd(F x) { return floor(x); } \
  __device__ I __##F##2##word##_ru(F x) { return ceil(x); }  \
  __device__ F __##word##2##F##_rn(I x) { return x; }
#define ALL_CONVERSIONS(F)       \
  CONVERSIONS(F, int, int)       \
  CONVERSIONS(F, unsigned, uint) \
  CONVERSIONS(F, long long, ll)  \
  CONVERSIONS(F, unsigned long long, ull)
ALL_CONVERSIONS(float)
ALL_CONVERSIONS(double)
#undef CONVERSIONS
#undef ALL_CONVERSIONS

__device__ float __double2float_rn(double x) { return x; }

__device__ int __float_as_int(float);
__device__ unsigned __float_as_uint(float);
__device__ float __int_as_float(int);
__device__ float __uint_as_float(unsigned);
__device__ long long __double_as_longlong(double);
__device__ double __longlong_as_double(long long);

__device__ int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }

__device__ int __double2loint(double x) { return __double_as_longlong(x); }

__device__ double __hiloint2double(int high, int low) {
  return __longlong_as_double((unsigned long)high << 32 | (unsigned)low);
}

__device__ int __popc(unsigned);
__device__ int __popcll(unsigned long long);
__device__ int __clz(int);
__device__ int __clzll(long long);
__device__ int __ffs(int);
__device__ int __ffsll(long long);
__device__ unsigned __brev(unsigned);
__device__ unsigned long long __brevll(unsigned long long);

__device__ int __mul24(int a, int b) { return (a << 8 >> 8) * (b << 8 >> 8); }

__device__ unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }

__device__ int __mulhi(int a, int b) { return (long)a * b >> 32; }

__device__ unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long)a * b >> 32; }

__device__ unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  unsigned long a0 = (unsigned)a, a1 = a >> 32, b0 = (unsigned)b, b1 = b >> 32;
  unsigned long middle = a1 * b0 + (a0 * b0 >> 32);
  return a1 * b1 + (middle >> 32) + ((a0 * b1 + (unsigned)middle) >> 32);
}

__device__ long long __mul64hi(long long a, long long b) {
  return __umul64hi(a, b) - (a >> 63 & b) - (b >> 63 & a);
}

__device__ unsigned __sad(int a, int b, unsigned more) { return more + max(a, b) - min(a, b); }

__device__ unsigned __usad(unsigned a, unsigned b, unsigned more) {
  return more + max(a, b) - min(a, b);
}

__device__ int __hadd(int a, int b) { return ((long)a + b) >> 1; }

__device__ int __rhadd(int a, int b) { return ((long)a + b + 1) >> 1; }

__device__ unsigned __funnelshift_l(unsigned low, unsigned high, unsigned count) {
  return ((unsigned long)high << 32 | low) << (count & 31) >> 32;
}

__device__ unsigned __funnelshift_r(unsigned low, unsigned high, unsigned count) {
  return ((unsigned long)high << 32 | low) >> (count & 31);
}

__device__ unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  unsigned long bytes = (unsigned long)high << 32 | low;
  unsigned result = 0;
  for (int i = 0; i < 4; i++)
    result |= (bytes >> 8 * (selectors >> 4 * i & 7) & 0xff) << 8 * i;
  return result;
}
