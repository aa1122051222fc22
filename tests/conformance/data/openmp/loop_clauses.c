// Triangular nests, linear and lastprivate variables, defaults, scans and atomic comparisons.
#include <omp.h>
#include <stdio.h>

int main(void) {
  int n = 6, i, j, owners[6][6] = {{0}}, offset = 100, out[8], sums[8], total = 0, best = 0;
#pragma omp parallel for collapse(2)
  for (i = 0; i < n; i++)
    for (j = i + 1; j < n; j++)
      owners[i][j] = 1 + omp_get_thread_num();
  for (i = 0; i < n; i++)
    for (j = 0; j < n; j++)
      printf("%d%c", owners[i][j], j == n - 1 ? '\n' : ' ');

#pragma omp parallel for linear(offset : 3)
  for (i = 0; i < 8; i++) {
    out[i] = offset;
    offset += 3;
  }
  printf("%d %d %d\n", out[0], out[7], offset);

  int kept = 5, last = 0;
#pragma omp simd private(kept) lastprivate(last) reduction(+ : total) linear(offset)
  for (i = 0; i < 8; i++) {
    kept = out[i] - 100;
    last = kept + offset++;
    total += kept;
  }
  printf("%d %d %d %d %d\n", kept, last, total, offset, i);

#pragma omp parallel default(firstprivate) shared(best)
  {
    kept += omp_get_thread_num();
#pragma omp atomic compare
    best = best < kept ? kept : best;
#pragma omp cancel parallel
#pragma omp barrier
#pragma omp masked filter(2)
    printf("masked %d\n", kept);
  }
  printf("%d %d\n", kept, best);

  total = 0;
#pragma omp parallel for reduction(inscan, + : total)
  for (i = 0; i < 8; i++) {
    total += i;
#pragma omp scan inclusive(total)
    sums[i] = total;
  }
  printf("%d %d %d\n", sums[3], sums[7], total);
#pragma omp parallel for reduction(inscan, + : total)
  for (i = 0; i < 8; i++) {
    sums[i] = total;
#pragma omp scan exclusive(total)
    total += i;
  }
  printf("%d %d %d\n", sums[3], sums[7], total);
  return 0;
}
