// expect: data-race 13 15
// The second task says that it only reads x, but it writes it.
#include <omp.h>
#include <unistd.h>

int main(void) {
  int x = 0, y = 0;
#pragma omp parallel
#pragma omp single
  {
#pragma omp task depend(in : x)
    usleep(1),
        y = x;
#pragma omp task depend(in : x)
    x = 1;
  }
  return y > 1;
}
