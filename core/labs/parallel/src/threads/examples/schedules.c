#include <stdio.h>
#define N 32

// Row i costs i times as much as row 1.
// Try each schedule in the form above.
int main() {
  long row[N];
  #pragma omp parallel for schedule(runtime)
  for (int i = 0; i < N; i++) {
    long total = 0;
    for (int j = 0; j < 4 * i; j++) total += j;
    row[i] = total;
  }
  printf("last row %ld\n", row[N - 1]);
}
