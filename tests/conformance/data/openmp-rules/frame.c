#include <omp.h>
struct point {
  int x, y;
};
int g, t;
#pragma omp threadprivate(t)
int f(int n) { return n; }
int main(void) {
  int a = 0, b = 1, n = 4, i = 0, j = 0, v[8] = {0}, *p = v;
  const int k = 2;
  float x = 1;
  struct point s = {0, 0};
  CASE
  return 0;
}
