// What gcc -O0 and an x86 make of undefined arithmetic. Each marked line draws one warning.
#include <limits.h>
#include <math.h>
#include <stdio.h>

int main(void) {
  int most = INT_MAX, least = INT_MIN, one = 1;
  long widest = LONG_MAX, half = 3037000499;
  printf("%d %d %d %ld\n", most - one, least + most, -most, half * half);
  printf("%d %d %u %d\n", one << 31, -one << 4, most + 1u, least / 2);
  printf("%d\n", most + one); // undefined
  printf("%d\n", least - one); // undefined
  printf("%d\n", most * 3); // undefined
  printf("%d\n", -least); // undefined
  printf("%ld\n", widest + one); // undefined
  printf("%ld\n", (half + 1) * (half + 1)); // undefined
  int hash = 7;
  for (int i = 0; i < 1000; i++) hash = hash * 31 + i; // undefined
  printf("%d\n", hash);

  int counts[] = {32, 33, 64, 70, -1};
  for (int i = 0; i < 5; i++) {
    int by = counts[i];
    printf("%d %d %u ", one << by, least >> by, UINT_MAX >> by); // undefined
    printf("%ld %ld\n", (long)one << by, widest >> by); // undefined
  }
  printf("%d %d\n", 1 << 32, (int)1e20); // undefined

  double edges[] = {-2147483648.9, 2147483647.9, -0.9, 255.9, -0x1p63};
  printf("%d %d %u %d %ld\n", (int)edges[0], (int)edges[1], (unsigned)edges[2], (unsigned char)edges[3], (long)edges[4]);
  double values[] = {-1.5, 300.7, 70000, 3e9, -3e9, 1e19, -1e19, 1e20, INFINITY, NAN};
  for (int i = 0; i < 10; i++) {
    double x = values[i];
    float y = x;
    printf("%d %u %ld %lu ", (int)x, (unsigned)x, (long)x, (unsigned long)x); // undefined
    printf("%d %u %ld %lu ", (int)y, (unsigned)y, (long)y, (unsigned long)y); // undefined
    printf("%d %d %d %d\n", (short)x, (unsigned short)x, (char)y, (unsigned char)y); // undefined
  }
  return 0;
}
