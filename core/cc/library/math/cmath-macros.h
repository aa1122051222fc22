// The macros of <math.h> that are not there in every program.

#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define HUGE_VALL 1e5000L
#define MAXFLOAT FLT_MAX
#define M_2_SQRTPI 1.12837916709551257390
#define M_PIl 3.141592653589793238462643383279502884L
#define M_El 2.718281828459045235360287471352662498L

// Declarations.
