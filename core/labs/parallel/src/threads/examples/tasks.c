#include <stdio.h>

// The sum of the squares from low up to high, by halves.
long squares(int low, int high) {
  long left = 0, right = 0;
  if (high - low <= 100) {
    for (int i = low; i < high; i++) left += i * i;
    return left;
  }
  #pragma omp task shared(left)
  left = squares(low, (low + high) / 2);
  #pragma omp task shared(right)
  right = squares((low + high) / 2, high);
  #pragma omp taskwait
  return left + right;
}

int main() {
  #pragma omp parallel
  #pragma omp single
  printf("%ld\n", squares(0, 800));
}
