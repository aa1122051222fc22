#define _GNU_SOURCE
#define NDEBUG
#include <alloca.h>
#include <assert.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <time.h>

static int *local;
static void last(void) { printf("last %d\n", *local); }
static void first(void) { puts("first"); }
static void caught(int number) { printf("signal %d\n", number); }

static int compare(const void *a, const void *b) {
  printf("%d%d ", *(const int *)a, *(const int *)b);
  return *(const int *)a - *(const int *)b;
}

static int depth(int n) {
  int *cells = (int *)alloca((n + 1) * sizeof(int));
  cells[n] = n;
  return n ? depth(n - 1) + cells[n] : 0;
}

int main(void) {
  char text[] = ",a,,b;c", again[] = ",a,,b;c", *rest, *word, buffer[32];
  for (word = strtok_r(text, ",;", &rest); word; word = strtok_r(NULL, ",;", &rest)) printf("[%s]", word);
  for (rest = again; (word = strsep(&rest, ",;"));) printf("<%s>", word);
  printf("\n%s %d %d %s\n", strndup("parallel", 3), strcasecmp("MPI", "mpi"), strncasecmp("ab", "AC", 2) < 0,
         strcasestr("OpenMP", "NM"));
  printf("%d %d %s %d\n", (int)(stpcpy(buffer, "four") - buffer), ffs(40), (char *)memmem("abcabd", 6, "bd", 2),
         (int)strnlen("abc", 2));
  const char *paths[] = {"/usr/lib/", "a", "/", "a/b//c", "/a", ""};
  for (int i = 0; i < 6; i++) printf("%s|%s ", dirname(strdup(paths[i])), basename(strdup(paths[i])));

  unsigned seed = 7;
  unsigned short parts[3] = {1, 2, 3};
  srand48(-5);
  printf("\n%d %ld", rand_r(&seed), lrand48());
  printf(" %ld %.17g", mrand48(), erand48(parts));
  printf(" %ld", nrand48(parts));
  struct drand48_data data;
  double real;
  srand48_r(9, &data);
  drand48_r(&data, &real);
  printf(" %.17g\n", real);
  for (int size = 8; size <= 256; size *= 2) {
    static int state[64];
    struct random_data generator;
    int32_t value;
    memset(&generator, 0, sizeof generator);
    initstate_r(4000000000u, (char *)state, size, &generator);
    random_r(&generator, &value);
    printf("%d ", value);
  }

  int numbers[] = {5, 3, 8, 1, 9, 2, 7};
  qsort(numbers, 7, sizeof(int), compare);
  setenv("LOCKSTEP", "1", 0);
  setenv("LOCKSTEP", "2", 0);
  printf("\n%s", getenv("LOCKSTEP"));
  unsetenv("LOCKSTEP");
  void *block;
  printf(" %d %d %ld %d\n", !getenv("LOCKSTEP"), posix_memalign(&block, 24, 8), ldiv(-7, 2).rem, depth(50));
  printf("%" PRIu8 " %" PRIX64 " %" PRIdPTR " %d %d %d\n", UINT8_MAX, UINT64_MAX, INTPTR_MIN, MAX(1, PATH_MAX),
         FLT_MAX_EXP, (int)sizeof(int_fast16_t));
  puts(setlocale(LC_ALL, "C"));
  assert(puts("never") < 0);

  struct timespec pause = {0, 200000000};
  struct rusage usage;
  struct tms ticks;
  nanosleep(&pause, NULL);
  times(&ticks);
  printf("%d %d %d\n", clock() < CLOCKS_PER_SEC / 10, getrusage(RUSAGE_SELF, &usage), timespec_get(&pause, TIME_UTC));
  signal(SIGINT, caught);
  raise(SIGINT);
  local = numbers;
  atexit(last);
  atexit(first);
  exit(0);
}
