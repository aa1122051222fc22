// The sign of a NaN, as an x86 and glibc make it.
#include <math.h>
#include <stdio.h>

int main(void) {
  double zero = 0, two = 2, made = zero / zero, given = NAN;
  float small = 0;
  printf("%f %f %G %+f\n", made, -made, small / small, given);
  printf("%f %f %f %f\n", made + 1, 1 - given, given * 2, 1 / zero - 1 / zero);
  printf("%f %f %f %f\n", sqrt(-two), log(-two), pow(-two, 0.5), fmod(two, zero));
  printf("%f %f %f %f\n", acos(two), asinf(two), log10(-two), sin(1 / zero));
  printf("%f %f %f %f\n", exp(made), exp(given), fabs(made), (double)(float)made);
  printf("%.9g %.9g %.9g %.9g\n", sinhf(0.3f + small), atanhf(0.7f + small), expm1f(1.1f + small), atanf(3 + small));
  return 0;
}
