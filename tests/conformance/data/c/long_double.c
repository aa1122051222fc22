// long double: arithmetic, conversions, text and maths.
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  long double third = 1, sum = 0;
  third /= 3;
  for (int i = 1; i <= 100; i++) sum += 1.0L / i;
  printf("%zu %.22Lf %.22Lf %d\n", sizeof third, third, sum, third > (double)third);
  printf("%Le %Le %Lg\n", LDBL_MAX, LDBL_MIN, LDBL_EPSILON);
  unsigned long widest = -1;
  long double exact = widest;
  printf("%.0Lf %lu %d %g\n", exact, (unsigned long)(exact - 1), (int)-sum, (float)sum);

  const char *texts[] = {"0.1", "-1e400", "1e-4940", "0x1.8", "2.5", "0.5", "9.9999999", "0", "-inf", "nan", "15.97"};
  for (int i = 0; i < 11; i++) {
    long double x = strtold(texts[i], NULL), y;
    sscanf(texts[i], "%Lf", &y);
    printf("%.25Lg %Le %.0Le %La %.0La %#Lg %.0Lf %+012.3Lf\n", x, y, x, x, x, x, x, x);
  }

  long double x = sum / 7;
  printf("%La %La %La %La %La\n", sqrtl(x), floorl(-x), roundl(sum), fmodl(sum, x), fabsl(-x));
  printf("%.17Lg %.17Lg %.17Lg %.17Lg\n", expl(x), logl(x), powl(x, sum), cbrtl(x));
  printf("%.17Lg %.17Lg %.17Lg %.17Lg\n", sinl(sum), cosl(1000 * sum), tanl(x), acosl(x - x - 1));
  printf("%.17Lg %.17Lg %.17Lg %.0Lf\n", atan2l(x, -sum), tanhl(x), hypotl(x, sum), powl(x - x + 3, 40));
  return 0;
}
