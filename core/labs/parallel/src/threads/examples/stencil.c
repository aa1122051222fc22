#include <stdio.h>
#define N 42

// Heat spreads along a rod. Each loop ends in a barrier.
// Add nowait to either, and there is a race.
int main() {
  double now[N] = {100}, next[N];
  #pragma omp parallel
  for (int round = 0; round < 3; round++) {
    #pragma omp for
    for (int i = 1; i < N - 1; i++)
      next[i] = (now[i - 1] + now[i + 1]) / 2;
    #pragma omp for
    for (int i = 1; i < N - 1; i++)
      now[i] = next[i];
  }
  printf("%.1f %.1f %.1f\n", now[1], now[2], now[3]);
}
