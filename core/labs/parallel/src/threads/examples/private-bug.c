#include <stdio.h>
#define N 8

// square is declared outside the region, so it is shared.
// Add private(square) to the directive.
int main() {
  int table[N], square;
  #pragma omp parallel for
  for (int i = 0; i < N; i++) {
    square = i * i;
    table[i] = square + 1;
  }
  for (int i = 0; i < N; i++) printf("%d ", table[i]);
  printf("\n");
}
