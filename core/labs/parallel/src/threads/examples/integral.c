#include <stdio.h>
#include <omp.h>

// The area under 4 / (1 + x * x) from 0 to 1 is pi.
int main() {
  const int n = 400;
  double width = 1.0 / n, sum = 0;
  #pragma omp parallel for reduction(+:sum)
  for (int i = 0; i < n; i++) {
    double x = (i + 0.5) * width;
    sum += 4 / (1 + x * x);
  }
  printf("pi is about %.6f\n", sum * width);
}
