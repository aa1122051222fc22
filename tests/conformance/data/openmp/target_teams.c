// Offloading constructs, which run on the host when there is no device.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#pragma omp declare target
int scale = 3;
int scaled(int x) { return scale * x; }
#pragma omp end declare target

int main(void) {
  int n = 12, scalar = 1, mapped = 1, array[2] = {0}, teams[12], count = 0;
  int* data = malloc(n * sizeof *data);
  long sum = 0;
#pragma omp target map(tofrom : mapped)
  {
    scalar++;
    mapped++;
    array[1] = omp_is_initial_device();
  }
  printf("%d %d %d %d\n", scalar, mapped, array[1], omp_get_num_devices());

#pragma omp target data map(from : data[0 : n])
  {
#pragma omp target teams distribute parallel for num_teams(3) thread_limit(2)
    for (int i = 0; i < n; i++) {
      data[i] = scaled(i);
      teams[i] = 10 * omp_get_team_num() + omp_get_thread_num();
    }
#pragma omp target update from(data[0 : n])
#pragma omp target teams distribute parallel for simd reduction(+ : sum)
    for (int i = 0; i < n; i++)
      sum += data[i];
  }
  for (int i = 0; i < n; i++)
    printf("%d ", teams[i]);
  printf("%ld\n", sum);

#pragma omp target enter data map(to : data[:n])
#pragma omp target teams num_teams(2) reduction(+ : count)
#pragma omp distribute dist_schedule(static, 5)
  for (int i = 0; i < n; i++) {
    teams[i] = omp_get_team_num();
    count++;
  }
#pragma omp target exit data map(release : data[:n])
  for (int i = 0; i < n; i++)
    printf("%d ", teams[i]);
  printf("%d\n", count);

#pragma omp teams
  printf("team %d of %d\n", omp_get_team_num(), omp_get_num_teams());

  int last = 0;
#pragma omp target teams loop reduction(max : last)
  for (int i = 0; i < n; i++)
    last = data[i] > last ? data[i] : last;
#pragma omp parallel loop reduction(+ : count)
  for (int i = 0; i < n; i++)
    count += i;
#pragma omp target nowait depend(out : mapped) map(mapped)
  mapped = 7;
#pragma omp taskwait
  printf("%d %d %d\n", last, count, mapped);
  return 0;
}
