#include <stdio.h>
#include <omp.h>

// Change the seed, and the lines come in another order.
int main() {
  printf("before: %d thread\n", omp_get_num_threads());
  #pragma omp parallel
  {
    int me = omp_get_thread_num();
    int all = omp_get_num_threads();
    printf("hello from %d of %d\n", me, all);
  }
  printf("after: %d thread\n", omp_get_num_threads());
}
