// Tasks ordered by depend clauses, final tasks, task groups and task loops.
#include <omp.h>
#include <stdio.h>

#define N 5
long grid[N][N];

int main(void) {
  int x = 1, y = 0, z = 0, rows[8] = {0}, firsts[20] = {0}, last = -1;
  long sum = 0;
#pragma omp parallel
#pragma omp single
  {
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) {
        if (i == 0 || j == 0) {
#pragma omp task depend(out : grid[i][j])
          grid[i][j] = 1;
        } else {
#pragma omp task depend(in : grid[i - 1][j], grid[i][j - 1]) depend(out : grid[i][j])
          grid[i][j] = grid[i - 1][j] + grid[i][j - 1];
        }
      }
#pragma omp task depend(in : x) depend(out : y)
    y = x + 1;
#pragma omp task depend(in : x) depend(out : z)
    z = x + 2;
#pragma omp task depend(inout : x)
    x *= 10;
#pragma omp task depend(in : y, z) if (0)
    printf("undeferred %d\n", y + z);
#pragma omp taskwait depend(in : x)
    printf("x %d\n", x);

    for (int half = 0; half < 8; half += 4) {
#pragma omp task depend(out : rows[half : 4])
      for (int i = 0; i < 4; i++)
        rows[half + i] = half + i;
    }
#pragma omp taskgroup
    {
#pragma omp task depend(in : rows[0 : 4], rows[4 : 4]) final(1)
      {
        int inner = 0;
#pragma omp task shared(inner)
        inner = omp_in_final() + rows[3] + rows[7];
        printf("final %d\n", inner);
      }
    }

    int first = -1;
#pragma omp taskloop grainsize(6) firstprivate(first) lastprivate(last)
    for (int i = 0; i < 20; i++) {
      if (first < 0) first = i;
      firsts[i] = first;
      last = 2 * i;
    }
#pragma omp taskloop num_tasks(3) collapse(2) reduction(+ : sum)
    for (int i = 0; i < 4; i++)
      for (int j = 9; j > 0; j -= 3)
        sum += i * j;
#pragma omp taskgroup task_reduction(+ : y)
    for (int i = 1; i <= 4; i++) {
#pragma omp task in_reduction(+ : y)
      y += i;
    }
  }
  for (int i = 0; i < 20; i++)
    printf("%d ", firsts[i]);
  printf("\n%ld %d %ld %d %d\n", grid[N - 1][N - 1], last, sum, y, omp_in_final());
  return 0;
}
